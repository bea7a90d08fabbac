"""One puzzle as the person sees it: the position, the trick played out, and then the lesson.

A client shows a `PuzzleTable` through a `TablePresenter`, like any table. Once the table
`is_played_out`, it shows the `Outcome` beside the lesson of its `coach`.
"""

from dataclasses import replace as with_fields
from typing import Any

from msgspec.structs import replace

from cardtable.coach import lessons, wording
from cardtable.coach.continuations import Still, told
from cardtable.coach.review_queue import Coach
from cardtable.engine.errors import IllegalMoveError
from cardtable.engine.game import SeatView
from cardtable.engine.telling import AnyTeller, Update
from cardtable.engine.viewer import Viewer
from cardtable.games import game_of, player_for, teller_of
from cardtable.language import N_, _
from cardtable.players.base import decide
from cardtable.players.roster import DEFAULT_LEVEL
from cardtable.presenter.lesson import LessonPresenter
from cardtable.presenter.sittings import Sitting
from cardtable.presenter.table import TablePresenter
from cardtable.tables.match import Match

_SEED = 0


class PuzzleTable:
    """Implements `Table` for a sitting's task. It takes one move, and `hard` finishes the trick."""

    def __init__(self, sitting: Sitting) -> None:
        assert sitting.task
        self.sitting, (self.hand, self.verdict) = sitting, sitting.task
        self.game, self.seat, self.names = (
            game_of(self.hand.record),
            self.hand.seat,
            [*self.hand.names],
        )
        self.asked = Match.at(self.game, self.hand.record, self.hand.number or 0)
        self.match = self.asked
        self.notices: list[str] = []
        self.move: int | None = None
        """This is the person's answer, once they have given one."""
        self.counts = not sitting.is_answered
        """This is false if the task is being tried again."""
        self._unread = self.asked.updates(self.seat, past=True)

    @property
    def is_solved(self) -> bool:
        """Tell whether the answer is a move that is known to lose little."""
        return self.move is not None and self.verdict.option(self.move).sound

    def poll(self) -> list[Update[SeatView]]:
        updates, self._unread = self._unread, []
        return updates

    def submit(self, move: int) -> None:
        if self.move is not None:
            raise IllegalMoveError(_("It is not your turn."))
        self.match, self.move = self._played_out(self.asked.after(move)), move
        self._unread = self.match.updates(self.seat, self.asked.ply + 1)
        self.sitting.answer(self.is_solved)

    def _played_out(self, match: Match) -> Match:
        """Play on until the trick or turn is complete, or the person would have to move again."""
        teller = teller_of(self.game, Viewer(names=self.names, me=self.seat))
        picture = told(self.asked, teller).pictures[-1]
        while not match.hand_over and match.turn != self.seat:
            beats = teller.beats(picture, *match.updates(self.seat, match.ply))
            if any(teller.highlight(beat.picture) for beat in beats):
                break
            picture, hard = beats[-1].picture, player_for(DEFAULT_LEVEL, self.game)
            match = match.after(decide(hard, match.view(match.turn), _SEED))
        return match

    def go_on(self) -> None:
        """Do nothing, since the sitting has the next puzzle."""

    def close(self) -> None:
        """Do nothing, since no computer runs on."""


class PuzzlePresenter:
    """Presents a puzzle's table. A client asks it after each `advance` of the table's presenter."""

    def __init__(self, table: PuzzleTable, presenter: TablePresenter) -> None:
        self.table, self._presenter = table, presenter
        stills = told(table.asked, presenter.teller).stills
        self.earlier_tricks: list[Still] = [s for s in stills if s.highlight.raised is not None]
        """These are the tricks that a player would remember."""
        presenter.on_move = self.answer

    def answer(self, move: int) -> None:
        """Make the person's move. They get no further turn."""
        self._presenter.submit(move)
        self._presenter.watching = True
        self._presenter.poll()

    @property
    def caption(self) -> list[str]:
        """Return the parts of the line above the table."""
        viewer = self._presenter.teller.viewer
        return [viewer.say("Find a good move"), *self.table.sitting.caption(viewer)]

    @property
    def is_played_out(self) -> bool:
        """Tell whether the answer and all that follows it have been shown."""
        shown = self._presenter
        at_rest = bool(shown.result) or not (shown.lags or shown.pause_ends)
        return self.table.move is not None and at_rest


class Outcome:
    """Holds what is said after an answer, and the review from which its lesson comes.

    The lesson is against the person's move if that is wrong and has one. Otherwise it is against
    the move that the puzzle was made for.
    """

    def __init__(self, table: PuzzleTable) -> None:
        assert table.move is not None
        self.table, self.move, self.ply = table, table.move, table.asked.ply
        game, view, verdict = table.game, table.asked.view(table.seat), table.verdict
        own = verdict.option(self.move)
        if own.sound and not own.loss and lessons.lesson(game, view, verdict.chosen, own):
            # Of moves that are equally good, the lesson names the person's.
            verdict = replace(verdict, options=sorted(verdict.options, key=lambda o: o is not own))
        elif lessons.lesson_of(game, view, against_own := replace(verdict, played=self.move)):
            verdict = against_own
        self.verdict = verdict
        record = table.asked.after(verdict.chosen.move).record
        self.coach = Coach(None, with_fields(table.hand, record=record), only=self.ply)
        self.coach.review.verdicts = {self.ply: verdict}

    def reword(self, lesson: LessonPresenter) -> None:
        """Make the coach's lesson speak of this answer, and not of a hand that was played."""
        teller, viewer = lesson.teller, lesson.teller.viewer
        praise = N_("Well played") if self.table.is_solved else N_("There is a better move")
        lesson.heading = f"{viewer.say(praise)} · {teller.chapter(lesson.picture)[1]}"
        lesson.verdict = replace(self.verdict, played=self.move)
        words = viewer.say("Worse"), viewer.say("Better")
        lesson.lines = [
            line._replace(word=viewer.say("Played") if line.move == self.move else word)
            for line, word in zip(lesson.lines, words, strict=True)
        ]

    def remark(self, teller: AnyTeller, picture: Any) -> str:
        """Return a sentence on the person's move if the lesson names two others, or else ""."""
        own, viewer = self.verdict.option(self.move), teller.viewer
        if own in (self.verdict.chosen, self.verdict.best):
            return ""
        name = teller.move_name(self.move, picture)
        if own.sound:
            return viewer.say("Your move is good too: {move}.", move=name)
        cost = "" if own.unclear else wording.cost(teller, own)
        return f"{viewer.say('Your move: {move}.', move=name)} {cost}".strip()

    def standing(self, viewer: Viewer) -> str:
        """Return how the sitting stands, and how hard the puzzle is thought to be."""
        sitting = self.table.sitting
        first = (
            sitting.standing(viewer)
            if self.table.counts
            else viewer.say("Only the first try counts")
        )
        return " · ".join(filter(None, (first, sitting.difficulty(viewer))))

    def onward(self, viewer: Viewer) -> str:
        """Return the label of the button that leads on."""
        return viewer.say("Next puzzle") if self.table.sitting.has_more else viewer.say("Done")
