"""The course that teaches Coiffeur to someone who knows Schieber, the usual Jass.

Each team plays every row of the score sheet once, and row n counts n + 1 times.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from cardtable.engine.course import LEARNER, Attempt, Chapter, Step
from cardtable.games.jass.cards import CONTRACTS
from cardtable.games.jass.coiffeur.game import Coiffeur
from cardtable.games.jass.coiffeur.rules.moves import CALLED, ROW, ROWS
from cardtable.games.jass.coiffeur.telling import slate
from cardtable.games.jass.course import goals, quizzes
from cardtable.games.jass.course.display import Line, Listing, Scene
from cardtable.games.jass.course.stage import JassStage
from cardtable.language import N_, LazyText

_PART, _RULES = N_("Coiffeur, for those who know Schieber"), "eight"
_PLAIN_ROWS = ",".join(ROWS[_RULES][: len(CONTRACTS)])
_USUAL_POINTS = 90


def _rows(scene: Scene, count: int | None = len(CONTRACTS)) -> Listing:
    """Return the aid that lists so many of the learner's rows, by default all but the jokers."""
    viewer, lines = scene.teller.viewer, []
    for number, name in enumerate(scene.teller.game.rows[:count]):
        row, used = slate.row(viewer, name), slate.cell(scene.p, LEARNER, number) is not None
        faded = used and number != scene.p.row
        figure = viewer.say("used") if faded else f"×{number + 1}"
        lines.append(Line(row.name, figure, row.sign, faded))
    return Listing(viewer.say("Your side’s rows"), lines)


@dataclass(frozen=True, eq=False, kw_only=True)
class Deal(JassStage):
    """Holds a written position of Coiffeur."""

    used: Sequence[str] = ()
    """Both sides have played these rows."""
    passes: int = 0

    game_type = Coiffeur

    def fields(self) -> dict[str, Any]:
        column = {name: _USUAL_POINTS * (ROWS[_RULES].index(name) + 1) for name in self.used}
        return {"rules": _RULES, "options": {}, "sheet": [column, column]}

    def opening(self) -> list[str]:
        return ["pass"] * self.passes + [self.contract] * bool(self.contract)


def _highest_factor(a: Attempt, rivals: Sequence[Attempt]) -> LazyText | None:
    if ROW[a.move] == max(ROW[each.move] for each in rivals):
        return None
    return LazyText(
        "That is a good call too, but it counts only ×{factor}.", factor=ROW[a.move] + 1
    )


def _lowest_factor(a: Attempt, rivals: Sequence[Attempt]) -> LazyText | None:
    if ROW[a.move] == min(ROW[each.move] for each in rivals):
        return None
    return LazyText(
        "That wastes a row that counts ×{factor}. A cheaper one is free.", factor=ROW[a.move] + 1
    )


_to_choose = partial(Deal, contract="", lead=LEARNER, aid=_rows, buttons=_PLAIN_ROWS)
_with_jokers = partial(_to_choose, aid=partial(_rows, count=None))
_TWO_SUITS, _WEAK = "H6 C8 C9 CJ CK D7 D9 DJ DA", "S6 S10 SK H7 HQ C8 CA D7 D9"
_CALLS_WELL = goals.good_call(CALLED)

_ROWS = (
    Step(
        N_(
            "Coiffeur is Schieber without melds, in which each call is a *row* with its own "
            "*factor* for the points."
        ),
        N_("Two suits have the Puur and three more cards. Call the one that counts more."),
        _to_choose(_TWO_SUITS),
        N_("The same tricks bring four times as much in this row."),
        [_CALLS_WELL, _highest_factor],
    ),
    Step(
        N_("Your side must play every row exactly once, so a row that you have used is gone."),
        N_("Make a good call in a row that is still free."),
        _to_choose(_TWO_SUITS, used=["clubs"]),
        N_("When both sides have used all their rows, the higher total wins."),
        [_CALLS_WELL],
    ),
    Step(
        N_("Only the side that chose the row writes anything: its points times the factor."),
        N_("You chose {spades}, and your side took {ours} points. What do you write?"),
        Deal("", "DK D7 D9 DJ", contract="spades", lead=LEARNER, aid=_rows, seed=1),
        N_("The opponents write nothing, but each point that they take is one that you lack."),
        quiz=quizzes.written_for_the_hand,
    ),
    Step(
        N_(
            "Two more rows, the *jokers*, count most and let you make any call, even one that you "
            "have used."
        ),
        N_("Use the best joker for a good call."),
        _with_jokers(
            "SA H7 H9 H10 HJ HK HA CA D8",
            used=["hearts"],
            buttons=",".join(f"joker 8 {name}" for name in CONTRACTS),
        ),
        N_("Save the jokers for cards as strong as these."),
        [_CALLS_WELL],
    ),
)
_WAITING = (
    Step(
        N_(
            "If no free row suits your cards, *pass*: then the next player may choose, even an "
            "opponent."
        ),
        N_("Make a good call, or pass if you have none."),
        _with_jokers(_WEAK, buttons=f"{_PLAIN_ROWS},pass"),
        N_("Your rows stay free for better cards."),
        [_CALLS_WELL],
    ),
    Step(
        N_("If all four players pass, the first one must choose after all."),
        N_("Everyone has passed. Give up the free row that counts least."),
        _with_jokers(_WEAK, passes=4, used=["diamonds"]),
        N_("A bad hand costs little in a row with a small factor."),
        [_lowest_factor],
    ),
)
_WHOLE_HAND = Step(
    N_("In a whole hand you choose among the open rows: pick one, and then call it."),
    N_("Choose a row, and play all nine tricks."),
    _with_jokers("S7 SA H8 C6 C9 CJ CQ CA DK"),
    N_("You can play Coiffeur! Start a game from the menu."),
    whole_hand=True,
)

COURSE = (
    Chapter("fit-the-row", N_("Fit the row to your hand"), _PART, _ROWS),
    Chapter("wait-for-a-hand", N_("Wait for a better hand"), _PART, _WAITING),
    Chapter("first-hand", N_("A whole hand"), _PART, [_WHOLE_HAND]),
)
