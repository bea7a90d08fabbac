"""The ideas that the coach teaches about choosing a row in Coiffeur. The cards have Schieber's.

A row of the score sheet gives a contract and a factor, and each team plays it once. Each idea gets
a poor and a better move, and returns its advice if the position fits, or else None. The coach gives
it only if the review's rollouts show one of the causes in its decorator. The fact "written" is the
lead that this hand scores, and "left_open" the change in the value of the unplayed rows.
"""

from cardtable.engine.idea import idea
from cardtable.engine.verdict import MoveValue
from cardtable.games.jass.coiffeur.computer.cards import as_partnership
from cardtable.games.jass.coiffeur.rules.moves import CALLED, PASS, ROW
from cardtable.games.jass.coiffeur.rules.state import View
from cardtable.games.jass.partnership.coach.ideas import CARD_PLAY
from cardtable.games.jass.partnership.coach.pair import JassPair
from cardtable.games.jass.telling.words import call_name
from cardtable.language import N_, LazyText

CLEARLY_MORE = 20
"""A gap of so many points on the sheet is large enough to mention."""


class CoiffeurPair(JassPair):
    """Holds a poor and a better move. `rows` has the rows that they choose, or -1."""

    def __init__(self, view: View, poor: MoveValue, better: MoveValue) -> None:
        super().__init__(as_partnership(view), poor, better)
        self.rows = int(ROW[poor.move]), int(ROW[better.move])

    def name(self, move: int) -> object:
        if move < PASS:
            return super().name(move)
        return lambda viewer: f"{call_name(viewer, CALLED[move])} ×{ROW[move] + 1}"


def _writes_more(p: CoiffeurPair) -> LazyText | None:
    less, more = map(round, p.facts("written"))
    text = N_("This hand then moves the score about *{points} points* further your way.")
    return p.say(text, points=more - less) if more - less >= CLEARLY_MORE else None


def _leaves_more(p: CoiffeurPair) -> LazyText | None:
    text = N_("With the rows that stay open, that is worth about *{points} points* more in all.")
    points = p.gain("left_open") + p.gain("written")
    borne_out = min(p.gain("left_open"), points) >= CLEARLY_MORE
    return p.say(text, points=round(points)) if borne_out else None


@idea("take-your-row", N_("Take a row that fits"), _writes_more)
def take_your_row(p: CoiffeurPair) -> LazyText | None:
    text = N_(
        "Your hand takes about *{points} card points* in {better}. A better one for that row may "
        "never come."
    )
    passed = p.calling and p.rows[0] < 0 <= p.rows[1]
    return p.say(text, points=round(p.facts("card_points")[1])) if passed else None


@idea("wait-for-a-hand", N_("Wait for a better hand"), _leaves_more)
def wait_for_a_hand(p: CoiffeurPair) -> LazyText | None:
    text = N_(
        "In {poor} your hand takes only about *{points} card points*, and the row comes but once: "
        "pass."
    )
    should_pass = p.calling and p.rows[1] < 0 <= p.rows[0]
    return p.say(text, points=round(p.facts("card_points")[0])) if should_pass else None


@idea("save-the-high-rows", N_("Save the high rows"), _leaves_more)
def save_the_high_rows(p: CoiffeurPair) -> LazyText | None:
    text = N_(
        "*{poor} counts for more*, so keep it for a hand that suits it better. Use up {better} "
        "instead."
    )
    return p.say(text) if p.calling and p.rows[0] > p.rows[1] >= 0 else None


@idea("fit-the-row", N_("Fit the row to your hand"), _writes_more, _leaves_more)
def fit_the_row(p: CoiffeurPair) -> LazyText | None:
    if not p.calling or min(p.rows) < 0:
        return None
    less, more = map(round, p.facts("card_points"))
    if more >= less + 5:
        text = N_(
            "Your hand takes about *{more} card points* in {better}, and only {less} in {poor}."
        )
    elif p.rows[1] > p.rows[0]:
        text = N_(
            "With about *{more} card points*, your hand is good enough for the higher factor of "
            "{better}."
        )
    else:
        return None
    return p.say(text, less=less, more=more)


IDEAS = take_your_row, wait_for_a_hand, save_the_high_rows, fit_the_row, *CARD_PLAY
