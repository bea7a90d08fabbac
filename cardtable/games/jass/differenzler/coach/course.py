"""The course that teaches Differenzler, the Jass without teams, to someone who knows Schieber.

In a deal, hearts are trump and the player on the right leads, unless it says otherwise.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from cardtable.engine.course import LEARNER, Answer, Attempt, Chapter, Step
from cardtable.engine.record import Record
from cardtable.games.jass import cards
from cardtable.games.jass.course import goals, phrases
from cardtable.games.jass.course.display import Line, Listing, Scene, Taught, trump_ladder
from cardtable.games.jass.course.quizzes import numbers
from cardtable.games.jass.course.stage import JassStage
from cardtable.games.jass.differenzler.game import Differenzler
from cardtable.games.jass.differenzler.rules.moves import MOVE_NAMES, PREDICT
from cardtable.games.jass.differenzler.rules.state import View
from cardtable.games.jass.differenzler.telling import sheet
from cardtable.language import N_, LazyText

_PART = N_("Differenzler, for those who know Schieber")
_BY_THUMB = N_("Predict twice your trumps’ points, plus 11 for each other Ace.")
_OTHERS_PREDICT = MOVE_NAMES[PREDICT + 40]


def _account(scene: Scene) -> Listing:
    """Return the aid with the learner's prediction, and the points taken so far."""
    viewer, p = scene.teller.viewer, scene.p
    figures = zip(sheet.LINES, (p.prediction(LEARNER), p.card_points(LEARNER)), strict=False)
    lines = [Line(viewer.say(name), str(points)) for name, points in figures]
    return Listing(viewer.say("Your points"), lines)


@dataclass(frozen=True, eq=False, kw_only=True)
class Deal(JassStage):
    """Holds a written position of Differenzler."""

    needed: int | None = None
    """The learner's prediction is so much above the points taken, or None if it is yet to come."""

    game_type = Differenzler

    def fields(self) -> dict[str, Any]:
        return {"rules": "secret", "options": {}, "trump": self.contract}

    def opening(self) -> list[str]:
        return [] if self.needed is None else [_OTHERS_PREDICT] * 4

    def adjusted(self, record: Record, state: Any) -> Record:
        moves = list(record.moves)
        if self.needed is not None:
            points = int(state.card_points[0, LEARNER]) + self.needed
            moves[(LEARNER - self.lead) % 4] = MOVE_NAMES[PREDICT + points]
        return record.with_moves(moves)

    def words(self, view: View) -> Mapping[str, object]:
        return {**super().words(view), "predicted": int(view.prediction[0])}


def _difference(view: View) -> list[Answer]:
    predicted, taken = int(view.prediction[0]), int(view.card_points[0, LEARNER])
    working = LazyText(
        "Taking too many points is as bad as taking too few: how far is {taken} from {predicted}?",
        taken=taken,
        predicted=predicted,
    )
    return numbers(int(view.score[0, LEARNER]), [0, predicted, taken], working)


def _rule_of_thumb(a: Attempt, rivals: Sequence[Attempt]) -> LazyText | None:
    trump, hand = int(a.view.contract[0]), cards.cards_in(int(a.view.hand[0]))
    trumps = sum(cards.points(card, trump) for card in goals.held(a.view, trump))
    aces = sum(cards.rank_of(card) == cards.ACE and cards.suit_of(card) != trump for card in hand)
    if a.move - PREDICT == 2 * trumps + 11 * aces:
        return None
    return LazyText(
        "Count your trumps twice, and the other Aces: 2 × {trumps} + {aces} × 11.",
        trumps=trumps,
        aces=aces,
    )


def _hits_the_prediction(a: Attempt, rivals: Sequence[Attempt]) -> LazyText | None:
    miss = int(a.after.card_points[0, LEARNER] - a.after.prediction[0])
    words = {
        "card": phrases.card(a.move, int(a.view.contract[0])),
        "points": phrases.points(abs(miss)),
    }
    if miss > 0:
        return LazyText("Your {card} takes the trick, and puts you {points} over.", **words)
    return LazyText("With the {card} you stay {points} short.", **words) if miss else None


def _to_predict(hand: str, *offered: int) -> Deal:
    buttons = ",".join(MOVE_NAMES[PREDICT + points] for points in offered)
    return Deal(hand, lead=LEARNER, buttons=buttons, aid=trump_ladder, taught=Taught.POINTS)


_in_play = partial(Deal, aid=_account, taught=Taught.POINTS)

_PREDICTING = (
    Step(
        N_(
            "In Differenzler everyone plays alone and *predicts* their points, and the "
            "*difference* counts against them."
        ),
        N_("You predicted {predicted} and took {ours}. What counts against you?"),
        _in_play("", "S10 S7 SK SA", needed=-12),
        N_("After the last hand, the lowest total wins."),
        quiz=_difference,
    ),
    Step(
        N_(
            "The trump is drawn by lot, and a good first guess is twice your trumps’ points, plus "
            "11 for each other Ace."
        ),
        _BY_THUMB,
        _to_predict("S8 SA H7 HJ C6 C9 CQ D7 D10", 20, 31, 40, 51),
        N_("Twice 20 for the Puur, and 11 for the Ace."),
        [_rule_of_thumb],
    ),
    Step(
        N_(
            "Weak cards are no bad luck here: predicting nothing and taking nothing is a perfect "
            "hand."
        ),
        _BY_THUMB,
        _to_predict("S7 S8 H6 C6 C9 CJ D7 D8 DQ", 0, 5, 20, 40),
        N_("Your only trump counts nothing, and you have no Ace."),
        [_rule_of_thumb],
    ),
)
_STEERING = (
    Step(
        N_("While you play, keep comparing the points that you have taken with your prediction."),
        N_("You need 14 more points. Take exactly those."),
        _in_play("SJ SK SA", "S10 S6 S7", needed=14),
        N_("The 10 and your King make 14."),
        [_hits_the_prediction],
    ),
    Step(
        N_("Once you have enough, *duck*: stay under the strongest card on the table."),
        N_("You have reached your prediction. Take no more points."),
        _in_play("CJ CK CA", "C9 C7 CQ", needed=0),
        N_("The trick goes to someone else, and your points stay as they are."),
        [_hits_the_prediction],
    ),
    Step(
        N_("Unlike in Schieber, you may undertrump whenever you can’t follow suit."),
        N_("Take no more points, and get rid of your strongest card."),
        _in_play("S6 H9 C7", "DA D7 HJ", needed=0),
        N_("The Nell would have taken a trick later, with at least its own 14 points."),
        [_hits_the_prediction, goals.strongest],
    ),
)
_WHOLE_HAND = Step(
    N_(
        "In a whole hand you set your prediction on a dial, and the others’ stay secret until "
        "the end."
    ),
    N_("Predict your points, and play all nine tricks."),
    _to_predict("S6 SA H8 H9 HK C7 C8 D6 DJ"),
    N_("You can play Differenzler! Start a game from the menu."),
    whole_hand=True,
)

COURSE = (
    Chapter("count-your-trumps", N_("Predict your points"), _PART, _PREDICTING),
    Chapter("duck-in-time", N_("Duck in time"), _PART, _STEERING),
    Chapter("first-hand", N_("A whole hand"), _PART, [_WHOLE_HAND]),
)
