"""The ideas that the coach teaches in Differenzler, where a seat must take the points it predicted.

Each idea gets a poor and a better move, and returns its advice if the position fits, or else None.
The coach gives it only if the review's rollouts show one of the causes in its decorator. IDEAS is
the order in which they are tried. `p.gain` is by how much the better move raises a fact's mean. In
a sentence, {more} belongs to the better move and {less} to the poor one.
"""

from cardtable.engine.idea import Pair, idea
from cardtable.engine.verdict import MoveValue
from cardtable.games.jass.cards import strength
from cardtable.games.jass.differenzler.rules.moves import PREDICT
from cardtable.games.jass.differenzler.rules.state import View
from cardtable.games.jass.telling.words import card_name
from cardtable.language import N_, LazyText


class DifferenzlerPair(Pair):
    """Holds a poor and a better move.

    `need` is what the seat still lacks, and negative if it is over.
    """

    def __init__(self, view: View, poor: MoveValue, better: MoveValue) -> None:
        super().__init__(poor, better)
        self.poor, self.better, self.trump = poor.move, better.move, int(view.contract[0])
        self.predicting = poor.move >= PREDICT
        self.need = int(view.prediction[0] - view.card_points[0, view.seat[0]])

    def words(self) -> dict[str, object]:
        def name(move: int) -> object:
            return move - PREDICT if self.predicting else lambda v: card_name(v, move, self.trump)

        return {"poor": name(self.poor), "better": name(self.better), "need": self.need}

    def power(self, card: int) -> int:
        """Return a rough rank of how likely the card is to take points."""
        return strength(card, self.trump) + 9 * (card // 9 == self.trump)


def _ends_over(p: DifferenzlerPair) -> LazyText | None:
    text = N_("You then end above your prediction in *{more}%* of deals, instead of {less}%.")
    return p.say(text, **p.chances("over")) if p.gain("over") <= -0.08 else None


def _ends_under(p: DifferenzlerPair) -> LazyText | None:
    text = N_("You then fall short of your prediction in *{more}%* of deals, instead of {less}%.")
    return p.say(text, **p.chances("under")) if p.gain("under") <= -0.08 else None


def _takes_fewer(p: DifferenzlerPair) -> LazyText | None:
    text = N_("You then take about *{points} points* fewer.")
    points = -p.gain("card_points")
    return p.say(text, points=round(points)) if points >= 2 and p.facts("over")[0] > 0.4 else None


def _takes_more(p: DifferenzlerPair) -> LazyText | None:
    text = N_("You then take about *{points} points* more.")
    points = p.gain("card_points")
    return p.say(text, points=round(points)) if points >= 2 and p.facts("under")[0] > 0.4 else None


@idea("dont-overbid", N_("Predict what you can be sure of"), _ends_under)
def dont_overbid(p: DifferenzlerPair) -> LazyText | None:
    text = N_(
        "Your cards can’t be relied on for *{poor} points*. About *{better}* is what you can "
        "steer to."
    )
    return p.say(text) if p.predicting and p.poor > p.better else None


@idea("count-your-trumps", N_("Count the tricks you can’t avoid"), _ends_over)
def count_your_trumps(p: DifferenzlerPair) -> LazyText | None:
    text = N_(
        "Your cards take more than *{poor} points* even if you hold back. Predict about *{better}*."
    )
    return p.say(text) if p.predicting and p.poor < p.better else None


@idea("duck-in-time", N_("Duck in time"), _ends_over, _takes_fewer)
def duck_in_time(p: DifferenzlerPair) -> LazyText | None:
    if p.predicting or not p.gain("trick") <= -0.25:
        return None
    if p.need <= 0:
        text = N_(
            "*You need no more points*, and the {poor} takes this trick in {less}% of deals. Play "
            "the {better}."
        )
    else:
        text = N_(
            "You lack *only {need}*, and the {poor} takes this trick in {less}% of deals. Play "
            "the {better}."
        )
    return p.say(text, **p.chances("trick"))


@idea("take-points-in-time", N_("Take your points in time"), _ends_under, _takes_more)
def take_points_in_time(p: DifferenzlerPair) -> LazyText | None:
    text = N_("You still *lack {need}*, and the {better} takes this trick in {more}% of deals.")
    fits = not p.predicting and p.need > 0 and p.gain("trick") >= 0.2
    return p.say(text, **p.chances("trick")) if fits else None


@idea("shed-high-cards", N_("Shed your dangerous cards"), _ends_over, _takes_fewer)
def shed_high_cards(p: DifferenzlerPair) -> LazyText | None:
    text = N_("Kept, *the {better} may win you a trick* that you don’t want. Get rid of it now.")
    return p.say(text) if not p.predicting and p.power(p.better) > p.power(p.poor) else None


@idea("keep-what-you-need", N_("Keep the cards that you need"), _ends_under, _takes_more)
def keep_what_you_need(p: DifferenzlerPair) -> LazyText | None:
    text = N_("You still *lack {need}*, and the {poor} can take points later. Play the {better}.")
    fits = not p.predicting and p.need > 0 and p.power(p.poor) > p.power(p.better)
    return p.say(text) if fits else None


IDEAS = (
    dont_overbid,
    count_your_trumps,
    duck_in_time,
    take_points_in_time,
    shed_high_cards,
    keep_what_you_need,
)
