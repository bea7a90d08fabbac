"""This module has Schieber's own stage, goals, quizzes and aids for the steps of its course.

A meld is a run or four of a rank, and Stöck is the king and queen of trumps in one hand.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from msgspec.structs import replace

from cardtable.engine.course import LEARNER, Answer, Attempt
from cardtable.engine.record import Record
from cardtable.engine.viewer import Viewer
from cardtable.games.jass.cards import CONTRACTS, JACK, KING, NINE, QUEEN
from cardtable.games.jass.course import phrases
from cardtable.games.jass.course.display import Line, Listing, Scene
from cardtable.games.jass.course.quizzes import numbers
from cardtable.games.jass.course.stage import RIGHT, JassStage
from cardtable.games.jass.partnership import melds
from cardtable.games.jass.partnership.state import Sum, View
from cardtable.games.jass.schieber.game import Schieber
from cardtable.games.jass.schieber.telling.slate import chalked
from cardtable.games.jass.telling import words
from cardtable.games.jass.telling.drill import numbers_around
from cardtable.language import LazyText


@dataclass(frozen=True, eq=False, kw_only=True)
class Deal(JassStage):
    """Holds a written position of Schieber. Melds and Stöck count only if they are asked for."""

    rules: str = "schieber-simple"
    pushed: bool = False
    melds: bool = False
    stoeck: bool = False
    totals: Sequence[int] = (0, 0)
    needed: int = 0
    """If this is not 0, the learner's side is so many points short of the target."""

    game_type = Schieber

    def fields(self) -> dict[str, Any]:
        options = {name: False for name in ("melds", "stoeck") if not getattr(self, name)}
        return {"rules": self.rules, "options": options, "totals": list(self.totals)}

    def opening(self) -> list[str]:
        return ["push"] * self.pushed + [self.contract] * bool(self.contract)

    def adjusted(self, record: Record, state: Any) -> Record:
        if not self.needed:
            return record
        ours = int(state.target[0] - state.score[0, LEARNER]) - self.needed
        return replace(record, totals=[ours, self.totals[1]])

    @property
    def watched(self) -> int:
        return (
            super().watched
            if self.played
            else int(self.pushed) + bool(self.pushed and self.contract)
        )


def scores_stoeck(a: Attempt, rivals: Sequence[Attempt]) -> LazyText | None:
    """Ask the last player of a trick for the card with which Stöck is scored."""
    if a.after.stoeck_seat[0] == LEARNER:
        return None
    card = phrases.card(a.move, int(a.view.contract[0]))
    return LazyText(
        "The {card} is no part of Stöck, which is the King and {queen} of trumps.",
        card=card,
        queen=phrases.rank(QUEEN),
    )


def reaches_the_target(a: Attempt, rivals: Sequence[Attempt]) -> LazyText | None:
    """Ask the last player of a trick to win the whole match with it."""
    total = int(a.after.totals[0, LEARNER] + a.after.score[0, LEARNER])
    if total >= (target := int(a.after.target[0])):
        return None
    return LazyText(
        "That brings your side to {total}, short of {target}.", total=total, target=target
    )


def points_of_the_side(view: View) -> list[Answer]:
    """Ask for the learner's side's points in a finished hand, given the opponents'."""
    ours, theirs = view.card_points[0].tolist()
    working = LazyText(
        "Your side has the rest: {all} − {theirs}.", all=ours + theirs, theirs=theirs
    )
    return numbers(ours, numbers_around(ours), working)


def worth_of_the_match(view: View) -> list[Answer]:
    """Ask what a hand counts in which the learner's side has taken every trick."""
    points, written = int(view.card_points[0, LEARNER]), int(view.score[0, LEARNER])
    working = LazyText(
        "You have all {points} points of the hand, and {bonus} for the Match.",
        points=points,
        bonus=written - points,
    )
    return numbers(written, [written - points, points, 2 * points], working)


def worth_of_the_meld(view: View) -> list[Answer]:
    """Ask what the learner's best meld counts."""
    best, trump = melds.melds_in(int(view.hand[0]), schieber=True)[0], int(view.contract[0])
    named = lambda viewer: ", ".join(words.card_name(viewer, card, trump) for card in best.cards)
    working = LazyText("Look this up in the list: {cards}.", cards=named)
    return numbers(best.points, [20, 50, 100, 200], working)


def _team_name(team: int, viewer: Viewer) -> str:
    return words.teams(viewer)[team]


def whose_melds_count(view: View) -> list[Answer]:
    """Ask which side has scored its melds, after the first trick."""
    best = int(view.announced[0].argmax())
    fault = LazyText(
        "Melds aren’t added up to decide that: {name} has the best single one, with {points}.",
        name=phrases.name(best),
        points=int(view.announced[0, best]),
    )
    return [
        Answer(partial(_team_name, team), None if view.sums[0, team, Sum.MELDS] else fault)
        for team in (LEARNER, RIGHT)
    ]


def chalked_total(view: View) -> list[Answer]:
    """Ask what the strokes on the learner's half of the slate come to."""
    total = int(view.totals[0, LEARNER])
    working = LazyText(
        "Count the strokes on the left half: {hundreds} × 100, {fifties} × 50 and {twenties} × 20.",
        **chalked([total])._asdict(),
    )
    return numbers(total, [total - 100, total - 30, total + 50], working)


def meld_values(scene: Scene) -> Listing:
    """Return the aid that lists what the melds count."""
    viewer = scene.teller.viewer
    lines = [
        Line(viewer.say("{count} in a row", count=length), str(melds.run_points(length)))
        for length in (3, 4, 5)
    ]
    fours = {
        KING: viewer.say("Four of a kind"),
        NINE: viewer.say("Four nines"),
        JACK: viewer.say("Four {jacks}", **words.plurals(viewer)),
    }
    lines += [Line(name, str(melds.four_points(rank, True))) for rank, name in fours.items()]
    return Listing(viewer.say("Melds"), lines)


def strokes(scene: Scene) -> Listing:
    """Return the aid that says what a stroke counts on each line of the slate."""
    viewer = scene.teller.viewer
    lines = [
        Line(viewer.say("Top line"), "100"),
        Line(viewer.say("Slanted line"), "50"),
        Line(viewer.say("Bottom line"), "20"),
    ]
    return Listing(viewer.say("One stroke"), lines, slate=True)


def multipliers(scene: Scene) -> Listing:
    """Return the aid that lists each contract's multiplier."""
    viewer, times = scene.teller.viewer, scene.teller.game.rules.multipliers
    lines = [
        Line(words.contract_name(viewer, call), f"×{times[call]}", words.sign(viewer, call))
        for call in sorted(range(len(CONTRACTS)), key=times.__getitem__)
        if times[call]
    ]
    return Listing(viewer.say("The calls"), lines)


def standing(scene: Scene) -> Listing:
    """Return the aid with both sides' totals and the target."""
    viewer = scene.teller.viewer
    lines = [Line(name, str(scene.p.total(team))) for team, name in words.teams(viewer).items()]
    target = Line(viewer.say("Target"), str(scene.teller.game.target))
    return Listing(viewer.say("Points"), [*lines, target])
