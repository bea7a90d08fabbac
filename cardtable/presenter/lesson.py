"""This module has all that the coach's screen says about one faulty move, as plain values.

A lesson is two or three steps and a conclusion. The window and the pages draw it beside four tabs:
the position, all moves, the unseen cards, and how the hand goes on. A ply is a move's index in the
record, and a chapter is a trick or a turn.
"""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from cardtable.coach import continuations, wording
from cardtable.coach.lessons import plain
from cardtable.coach.review_queue import Coach
from cardtable.engine.lesson import Lesson, Span, spans
from cardtable.engine.telling import AnyTeller
from cardtable.engine.verdict import MoveValue
from cardtable.games import review_model_of
from cardtable.language import N_
from cardtable.tables.match import Match

TABS = {
    "position": N_("Position"),
    "moves": N_("All moves"),
    "unseen": N_("Unseen cards"),
    "lines": N_("How it goes on"),
}
CHANCES_KEY = N_("The chances are what you could tell at this point. A tick marks the truth.")
PLAYED_ON = N_("Hard plays every seat, with the cards as they lay.")
_THIS_TIME = {
    -1: (
        N_("The better move was unlucky this time"),
        N_("It is right on average, but does worse as the cards really lay."),
    ),
    0: (
        N_("The better move changes nothing this time"),
        N_("As the cards really lay, both moves come to the same."),
    ),
    1: (
        N_("The better move pays off this time too"),
        N_("It is right on average, and as the cards really lay."),
    ),
}
"""These are a title and a text, by the sign of what the better move gains on the real cards."""


class Evidence(NamedTuple):
    """Holds a `CardGroup` with its label translated."""

    cards: Sequence[int]
    label: str
    seats: Sequence[int]
    ringed: Collection[int]


class ShownStep(NamedTuple):
    """Holds a lesson's step in the viewer's language."""

    spans: list[Span]
    evidence: list[Evidence]
    seat: int | None
    tag: str
    chapters: set[int]
    """These are the numbers of the tricks or turns that are its evidence."""


class Deduction(NamedTuple):
    """Holds a lesson's steps and conclusion in the viewer's language."""

    steps: list[ShownStep]
    advice: str
    reason: str


def deduction(lesson: Lesson, teller: AnyTeller, pictures: Sequence[Any]) -> Deduction:
    """Translate a lesson for the teller's viewer. `pictures` has the table at each earlier ply."""
    viewer, steps = teller.viewer, []
    for step in lesson.steps:
        evidence = [
            Evidence(
                cards, plain(viewer, each.label) if each.label else "", each.seats, each.ringed
            )
            for each in step.evidence
            if (cards := list(each.cards))
        ]
        tag = plain(viewer, step.tag) if step.tag else ""
        chapters = {teller.chapter(pictures[ply])[0] for ply in step.moves}
        steps.append(ShownStep(spans(viewer, step.text), evidence, step.seat, tag, chapters))
    return Deduction(steps, plain(viewer, lesson.advice), plain(viewer, lesson.reason))


class Line(NamedTuple):
    """Holds a move, the tricks or turns that follow it on the real cards, and the final score."""

    word: str
    """This is "Played" or "Better"."""
    move: int
    name: str
    stills: Sequence[continuations.Still]
    score: str
    summary: str
    result: float
    """This is higher the better the hand ends for the viewer."""


class Chance(NamedTuple):
    """Holds how likely a seat was to hold a card, and whether it did."""

    per_cent: int
    held: bool


class LessonPresenter:
    """Holds the lesson on the move at `ply`, which is one of the coach's `faults`.

    Making one takes a moment, since the hand is played to its end after both moves.
    """

    def __init__(self, coach: Coach, teller: AnyTeller, ply: int) -> None:
        self.coach, self.teller, self.ply = coach, teller, ply
        self.view, self.verdict = coach.review.decisions[ply][0], coach.review.verdicts[ply]
        self.match = Match.at(teller.game, coach.hand.record).rewound(ply)
        viewer, chosen, best = teller.viewer, self.verdict.chosen, self.verdict.best
        pictures = continuations.told(self.match, teller).pictures
        self.picture, lesson = pictures[ply], coach.lesson(ply)
        self.heading = (
            f"{viewer.say(wording.grade_name(chosen))} · {teller.chapter(self.picture)[1]}"
        )
        self.title = wording.title_of(teller, lesson, best.move, self.picture)
        self.cost, self.cost_name = wording.cost_of(teller, chosen), viewer.say("Cost")
        self.multiplier = review_model_of(teller.game).unit(self.view)
        """The moves' values leave this factor out, while the scores of the `lines` include it."""
        self.deduction = deduction(lesson, teller, pictures) if lesson else None
        self.first = coach.first_tellings.get(ply, ply)
        """This is the ply at which the hand first has this lesson."""
        self.note = ""
        """This stands in place of the steps, if there are none."""
        if not self.deduction:
            self.note = viewer.say(
                "The other move does better on average, but for no simple reason."
            )
        elif self.first != ply:
            self.deduction = self.deduction._replace(steps=[])
            where = teller.chapter(pictures[self.first])[1]
            self.note = viewer.say(
                "The same lesson as before ({where}), from the same clues.", where=where
            )
        ends = continuations.played_on(self.match, [chosen.move, best.move])
        self.lines = [
            *map(self._line, (viewer.say("Played"), viewer.say("Better")), (chosen, best), ends)
        ]

    def _line(self, word: str, option: MoveValue, end: Match) -> Line:
        teller, game = self.teller, self.teller.game
        stills, pictures = continuations.told(end, teller)
        scores, side = game.score(end.states[-1])[0].tolist(), game.sides[self.coach.hand.seat]
        if game.in_teams:
            score, result = f"{scores[side]} : {scores[1 - side]}", scores[side] - scores[1 - side]
        else:
            score = "" if game.wins_are_shares else str(scores[side])
            result = float(review_model_of(game).result(self.view, end.states[-1])[0])
        name = teller.move_name(option.move, self.picture)
        later = [still for still in stills if still.ply > self.ply]
        return Line(word, option.move, name, later, score, teller.heading(pictures[-1]), result)

    @property
    def measure(self) -> str:
        """Return what the moves' values measure."""
        name, viewer = self.teller.measure_name(self.view), self.teller.viewer
        if self.multiplier == 1:
            return name
        return viewer.say("{measure}, before the ×{factor}", measure=name, factor=self.multiplier)

    @property
    def lines_key(self) -> str:
        """Return how the `lines` come about, and how their scores are counted."""
        viewer = self.teller.viewer
        counted = viewer.say("The scores include the ×{factor}.", factor=self.multiplier)
        return " ".join([viewer.say(PLAYED_ON)] + [counted] * (self.multiplier > 1))

    @property
    def steps(self) -> list[ShownStep]:
        """Return the steps to show. A repeated lesson has none, and nor has a move without one."""
        return self.deduction.steps if self.deduction else []

    @property
    def tags(self) -> dict[int, str]:
        """Return the few words that stand beside each seat. The latest step has the last word."""
        return {step.seat: step.tag for step in self.steps if step.tag and step.seat is not None}

    @property
    def clues(self) -> set[int]:
        """Return the numbers of the tricks or turns on which the steps rest."""
        return {chapter for step in self.steps for chapter in step.chapters}

    @property
    def this_time(self) -> tuple[str, str]:
        """Return a title and a sentence on how the better move does on the real cards."""
        played, better = (line.result for line in self.lines)
        title, text = _THIS_TIME[(better > played) - (better < played)]
        return self.teller.viewer.say(title), self.teller.viewer.say(text)

    @property
    def plies(self) -> list[int]:
        """Return the plies to leaf through: this one, and those with a lesson of their own."""
        return sorted({self.ply, *self.coach.first_tellings.values()})

    def neighbour(self, steps: int) -> int:
        """Return the ply that lies so many lessons on, from the last to the first again."""
        plies = self.plies
        return plies[(plies.index(self.ply) + steps) % len(plies)]

    @property
    def is_last(self) -> bool:
        """Tell whether no lesson follows."""
        return self.ply == self.plies[-1]

    def unseen(self) -> tuple[list[int], dict[int, list[Chance]]]:
        """Return the other seats that hold cards, and by card the chance of each to hold it."""
        chances, viewer = self.verdict.whereabouts, self.teller.viewer
        truth = review_model_of(self.teller.game).holders(self.match.states[-1])[0]
        seats = [seat for seat in map(viewer.seat_at, range(1, len(chances))) if truth[seat].any()]
        return seats, {
            card: [Chance(round(100 * chances[s][card]), bool(truth[s, card])) for s in seats]
            for card in range(len(chances[0]))
            if any(chances[seat][card] or truth[seat, card] for seat in seats)
        }
