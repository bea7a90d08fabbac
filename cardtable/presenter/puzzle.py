"""One puzzle as the person sees it: the position, the trick played out, and then the lesson.

A client shows a `PuzzleTable` through a `TablePresenter`, like any table. Once the table
`is_played_out`, it shows the `Outcome` beside the lesson of its `coach`.
"""

from dataclasses import replace as with_fields
from typing import Any, NamedTuple

from msgspec.structs import replace

from cardtable.coach import lessons, wording
from cardtable.coach.continuations import Still, open_trick, told
from cardtable.coach.review_queue import Coach
from cardtable.engine.errors import IllegalMoveError
from cardtable.engine.game import SeatView
from cardtable.engine.telling import AnyTeller, Highlight, Sound, Update
from cardtable.engine.verdict import MoveValue
from cardtable.engine.viewer import Viewer
from cardtable.games import game_of, player_for, teller_of
from cardtable.language import N_, _
from cardtable.players.base import decide
from cardtable.players.roster import DEFAULT_LEVEL
from cardtable.presenter.lesson import LessonPresenter
from cardtable.presenter.sittings import Sitting
from cardtable.presenter.table import TablePresenter
from cardtable.tables.match import Match

EARLIER_TRICKS = N_("The tricks so far")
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


class TricksSoFar(NamedTuple):
    """Holds the tricks that a player would remember at a puzzle's decision."""

    earlier: list[Still]
    open: dict[int, int]
    """These are the cards of the open trick, by seat and in the order of play."""
    picture: Any
    """This is the table at the decision."""


def by_seat(trick: Highlight) -> dict[int, int]:
    """Return a trick's cards by seat, in the order of play."""
    return {(trick.opener + turn) % len(trick.cards): card for turn, card in enumerate(trick.cards)}


def tricks_so_far(table: PuzzleTable, teller: AnyTeller) -> TricksSoFar:
    """Return the tricks up to the decision, in the language that the viewer has now."""
    stills, pictures = told(table.asked, teller)
    earlier = [each for each in stills if each.highlight.raised is not None]
    return TricksSoFar(earlier, open_trick(table.asked, teller), pictures[-1])


class PuzzlePresenter:
    """Presents a puzzle's table. A client asks it after each `advance` of the table's presenter."""

    def __init__(self, table: PuzzleTable, presenter: TablePresenter) -> None:
        self.table, self._presenter = table, presenter
        self.tricks = tricks_so_far(table, presenter.teller)
        self.has_earlier_tricks = bool(self.tricks.earlier)
        presenter.on_move = self.answer

    def answer(self, move: int) -> None:
        """Make the person's move. They get no further turn."""
        self._presenter.submit(move)
        self._presenter.watching = True
        self._presenter.poll()

    @property
    def caption(self) -> list[str]:
        """Return the parts of the line above the table."""
        teller, sitting = self._presenter.teller, self.table.sitting
        task = teller.viewer.say("Find a good move")
        return [task, *sitting.caption(teller.viewer), sitting.other_rules(teller)]

    @property
    def is_played_out(self) -> bool:
        """Tell whether the answer and all that follows it have been shown."""
        shown = self._presenter
        at_rest = bool(shown.result) or not (shown.lags or shown.pause_ends)
        return self.table.move is not None and at_rest


class Outcome:
    """Holds what is said after an answer, and the review from which its lesson comes.

    The lesson is against the person's move if that is wrong and has one. Otherwise it is against
    the move that the puzzle was made for. It is for the person's move if that is right, and the
    same idea speaks for it.
    """

    def __init__(self, table: PuzzleTable) -> None:
        assert table.move is not None
        self.table, self.move, self.ply = table, table.move, table.asked.ply
        game, view, verdict = table.game, table.asked.view(table.seat), table.verdict
        own = verdict.option(self.move)
        self._listed = replace(verdict, played=self.move)
        if own.sound and self._is_taught(own):
            verdict = replace(verdict, options=sorted(verdict.options, key=lambda o: o is not own))
            if not own.loss:
                self._listed = replace(verdict, played=self.move)
        elif lessons.lesson_of(game, view, against_own := replace(verdict, played=self.move)):
            verdict = against_own
        self.verdict = verdict
        record = table.asked.after(verdict.chosen.move).record
        self.coach = Coach(None, with_fields(table.hand, record=record), only=self.ply)
        self.coach.review.verdicts = {self.ply: verdict}

    def _is_taught(self, own: MoveValue) -> bool:
        """Tell whether the lesson can name the person's sound move in place of the best."""
        game, verdict = self.table.game, self.table.verdict
        view = self.table.asked.view(self.table.seat)
        if not (found := lessons.lesson(game, view, verdict.chosen, own)):
            return False
        usual = lessons.lesson_of(game, view, verdict)
        return not own.loss or (usual is not None and usual.idea == found.idea)

    @property
    def is_third_move(self) -> bool:
        """Tell whether the lesson is about two other moves than the person's."""
        return self.move not in (self.verdict.chosen.move, self.verdict.best.move)

    @property
    def sound(self) -> Sound:
        """Return the sound with which the lesson opens."""
        return "win" if self.table.is_solved else "refuse"

    def reword(self, lesson: LessonPresenter) -> None:
        """Make the coach's lesson speak of this answer, and not of a hand that was played."""
        teller, viewer = lesson.teller, lesson.teller.viewer
        praise = N_("Well played") if self.table.is_solved else N_("There is a better move")
        lesson.heading = f"{viewer.say(praise)} · {teller.chapter(lesson.picture)[1]}"
        lesson.verdict, better = self._listed, N_("Better")
        if self.table.is_solved:
            tempting, own = self.verdict.chosen, self.verdict.option(self.move)
            gain = replace(tempting, loss=round(tempting.loss) - round(own.loss))
            lesson.cost, lesson.cost_name = wording.cost_of(teller, gain), viewer.say("You gain")
            better = N_("Also good")
        elif self.is_third_move:
            lesson.cost_name = viewer.say("Difference")
        words = viewer.say("Worse"), viewer.say(better)
        lesson.lines = [
            line._replace(word=viewer.say("Played") if line.move == self.move else word)
            for line, word in zip(lesson.lines, words, strict=True)
        ]

    def remark(self, lesson: LessonPresenter) -> str:
        """Return a sentence on the person's move if it is a third, or else on the real cards."""
        teller, own = lesson.teller, self.verdict.option(self.move)
        viewer, (worse, better) = teller.viewer, lesson.lines
        if not self.is_third_move:
            if not own.sound or worse.result == better.result:
                return lesson.this_time[1]
            if better.result > worse.result:
                return viewer.say("As the cards really lay, your move pays off.")
            return viewer.say("Your move is right on average, but unlucky as the cards really lay.")
        name = teller.move_name(self.move, lesson.picture)
        if own.sound:
            return viewer.say("Your move is good too: {move}.", move=name)
        cost = wording.cost(teller, own) if own.faulty else wording.doubt(viewer, own)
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
