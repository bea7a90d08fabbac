"""A game's course as one person takes it: the chapters, the open step, and an answer's verdict.

A right move is made and played out. A wrong one lands, and comes back with its reason.
"""

from collections.abc import Callable
from itertools import groupby
from typing import Any, Literal, NamedTuple

from cardtable.coach import course
from cardtable.engine.course import LEARNER, Chapter, Step
from cardtable.engine.telling import PACE, Sound, Turn
from cardtable.engine.viewer import Person, Viewer
from cardtable.games import GAMES, teller_of
from cardtable.language import N_, LazyText
from cardtable.presenter.table import Changes, TablePresenter
from cardtable.storage.settings import Settings, Setup
from cardtable.tables.local import LocalTable
from cardtable.tables.match import Match
from cardtable.tables.staged import StagedTable

GENTLE_LEVEL = "easy"
"""A whole hand is played against this level, which uses no network."""
SKIP, ALL_CHAPTERS, PLAY = N_("Skip step"), N_("All chapters"), N_("Let’s play")
BACK = N_("Back to the course")
_LANDED_SECONDS = 0.8
"""A wrong card lies on the table for so long before it comes back."""

Status = Literal["open", "wrong", "right"]


class Task(NamedTuple):
    """Holds the box with the task, or with the verdict on the latest answer."""

    status: Status
    label: str
    text: str
    reminder: str
    """After a wrong answer, this repeats the task."""


class Option(NamedTuple):
    """Holds an answer that is offered as a button. `key` goes to `StepPresenter.choose`."""

    key: int
    label: str
    is_move: bool
    status: Status
    hinted: bool


class ChapterRow(NamedTuple):
    """Holds a chapter's line in a list."""

    chapter: Chapter
    number: int
    title: str
    finished: bool
    steps: list[bool]
    """This says for each step whether it has been solved."""


class RulesQuestion(NamedTuple):
    """Asks which rule set the menu is to start. `answers` has each set-up by its label."""

    title: str
    text: str
    answers: dict[str, Setup]


class StepPresenter:
    """Shows one step, and judges the answers to it.

    A client calls `advance` as time passes, and draws `sentence`, `task`, `options`, and the table
    from `display` and `turn`.
    """

    def __init__(
        self, step: Step, person: Person, now: float, on_solved: Callable[[], object]
    ) -> None:
        self.step, self._on_solved, self._now = step, on_solved, now
        self._table = table = StagedTable(step.stage)
        self.viewer = Viewer(person, table.names, LEARNER, overrides=step.stage.preferences)
        self.teller = teller_of(table.game, self.viewer)
        self._position, self._view = table.match, table.match.view(LEARNER)
        self._answers = step.quiz(self._view) if step.quiz else ()
        self._offered = () if step.quiz or step.whole_hand else step.stage.offered(self._view)
        self.faults = {key: answer.fault for key, answer in enumerate(self._answers)}
        """This says for each possible answer why it is wrong, or has None if it is right."""
        if not (step.quiz or step.whole_hand):
            self.faults = course.judge(step, table.match)
        self._shown = TablePresenter(table, self.teller, now)
        self._shown.watching = bool(step.quiz or step.whole_hand or self._offered)
        self._shown.on_move, self._shown.on_refusal = self.choose, self.choose
        self._shown.may_play_forced = False
        self.solved = False
        self._tried: list[int] = []
        self._fault: LazyText | None = None
        self._hint: int | None = None
        self._landed: tuple[Any, float] | None = None
        """This is the picture with a wrong move made, and the time at which it is taken back."""
        self._sounds: list[Sound] = []

    @property
    def turn(self) -> Turn[Any] | None:
        """The learner's turn, while a move can be made on the table."""
        return None if self._landed else self._shown.turn

    @property
    def display(self) -> Any:
        """The game's own plain values for the table and for the aid beside it."""
        picture = self._landed[0] if self._landed else self._shown.picture
        return self.step.stage.display(self.teller, picture, bool(self.step.quiz), self.solved)

    @property
    def waiting(self) -> bool:
        """Whether the learner's turn on the table is yet to come, or to come back."""
        return not (self._shown.watching or self.turn)

    @property
    def table_presenter(self) -> TablePresenter:
        """The presenter of the step's table. Only the step may advance it."""
        return self._shown

    @property
    def due(self) -> float | None:
        """The time at which `advance` will have something new, if any."""
        times = self._shown.pause_ends, self._landed[1] if self._landed else 0
        return min(filter(None, times), default=None)

    @property
    def preferences(self) -> dict[str, Any]:
        """The preferences that hold in the step's whole hand: every aid, or none."""
        return {
            each.name: not self.step.as_at_a_club for each in self.teller.preferences if each.is_aid
        }

    def _say(self, text: str) -> str:
        return self.viewer.filled(self.viewer.say(text), self.step.stage.words(self._view))

    @property
    def sentence(self) -> list[tuple[str, bool]]:
        """The sentence that teaches, in pieces, each with whether it is a new term."""
        pieces = self._say(self.step.text).split("*")
        return [(piece, index % 2 == 1) for index, piece in enumerate(pieces)]

    @property
    def task(self) -> Task:
        """The task, or what has come of the latest answer."""
        return self._task(self.solved, self._fault)

    @property
    def tasks(self) -> set[Task]:
        """All that `task` can be after a legal answer, so that a client can leave room for it."""
        faults = [None, *self.faults.values()]
        return {self.task, self._task(True, None), *(self._task(False, each) for each in faults)}

    def _task(self, solved: bool, fault: LazyText | None) -> Task:
        say, task = self.viewer.say, self._say(self.step.task)
        if solved:
            return Task("right", say(N_("Well done")), self._say(self.step.praise), "")
        if fault:
            return Task("wrong", say(N_("Try again")), say(fault), task)
        return Task("open", say(N_("Your task")), task, "")

    @property
    def options(self) -> list[Option]:
        """The answers that are offered as buttons. A card is played on the table instead."""
        labels = {key: answer.label(self.viewer) for key, answer in enumerate(self._answers)}
        labels |= {move: self.teller.move_name(move, self._shown.picture) for move in self._offered}
        statuses: dict[int, Status] = dict.fromkeys(self._tried, "wrong")
        if self.solved and self._tried:
            statuses[self._tried[-1]] = "right"
        return [
            Option(key, label, bool(self._offered), statuses.get(key, "open"), key == self._hint)
            for key, label in labels.items()
        ]

    def advance(self, now: float) -> Changes:
        """Move on to what is due at that time, and return what has changed."""
        self._now, changes = now, self._shown.advance(now)
        if self._landed and now >= self._landed[1]:
            self._landed, changes.redraw = None, True
        changes.sounds += self._sounds
        self._sounds = []
        return changes

    def skip_pause(self) -> None:
        """End the current pause, or take a wrong card back at once."""
        self._landed = None
        self._shown.skip()

    def choose(self, key: int) -> None:
        """Judge a move, legal or not, or an answer to the step's question."""
        if self.solved:
            return
        self._tried.append(key)
        legal = key in self.faults
        self._fault = self.faults[key] if legal else self._table.game.refusal(self._view, key)
        if self._fault is None:
            if not self.step.quiz:
                self._shown.submit(key)
            self.finish()
            return
        self._sounds.append("refuse")
        if turn := self._shown.turn:
            turn.cancel()
            if legal:
                self._land(key)

    def _land(self, move: int) -> None:
        """Show the move being made, but nothing that would come of it."""
        after = self._position.after(move)
        beat = self.teller.beats(self._shown.picture, after.updates(LEARNER, after.ply)[0])[0]
        self._landed = beat.picture, self._now + _LANDED_SECONDS * PACE[self.viewer.person.speed]

    def hint(self) -> None:
        """Mark a right answer. The learner still has to give it."""
        self._shown.advance(self._now, at_once=True)
        self._hint = next(key for key, fault in self.faults.items() if fault is None)
        if turn := self._shown.turn:
            turn.cancel()
            turn.hint, self._landed = self._hint, None

    def whole_hand(self) -> LocalTable:
        """Return a table at which the step's deal is played to its end. It is not stored."""
        game = self._table.game
        setup = Setup.of(game).changed(level=GENTLE_LEVEL)
        return LocalTable(setup, Match.at(game, self.step.stage.record, number=0), None)

    def prepare_whole_hand(self, presenter: TablePresenter) -> None:
        """Give the presenter of the `whole_hand` the step's aids and drills."""
        presenter.teller.viewer.overrides = self.preferences
        presenter.hides_aids, presenter.asks_drills = True, self.step.as_at_a_club

    def finish(self) -> None:
        """Count the step as solved, as a client does once its whole hand is over."""
        self.solved, self._hint, self._shown.watching = True, None, True
        self._sounds.append("chime")
        self._on_solved()


def without_reason(hint: str) -> str:
    """Return only a hint's move, since the coach's reasons use words that are not taught yet."""
    return hint.partition("\n")[0]


def chapter_rows(settings: Settings, game: str, viewer: Viewer) -> list[ChapterRow]:
    """Return a row for each chapter of the game's course."""
    left = course.unfinished(settings, game)
    return [
        ChapterRow(
            chapter,
            number,
            viewer.say(chapter.title),
            chapter not in left,
            course.steps_done(settings, game, chapter),
        )
        for number, chapter in enumerate(GAMES[game].course, 1)
    ]


def parts(settings: Settings, game: str, viewer: Viewer) -> dict[str, list[ChapterRow]]:
    """Return the rows of the game's chapters, by the title of their part."""
    grouped = groupby(chapter_rows(settings, game, viewer), lambda row: row.chapter.part)
    return {viewer.say(part): list(rows) for part, rows in grouped}


class CoursePresenter:
    """Leads through one game's course, from its first open step, and keeps the progress."""

    def __init__(
        self,
        game: str,
        person: Person,
        settings: Settings,
        change: Callable[[str, Any], object],
        now: float,
    ) -> None:
        """`change` sets one of the `settings` by its name, and saves it."""
        self.game, self.chapters = game, GAMES[game].course
        self._person, self._settings, self._change = person, settings, change
        self.open((course.unfinished(settings, game) or self.chapters)[0], now)

    def open(self, chapter: Chapter, now: float, index: int | None = None) -> None:
        """Go to a step of that chapter, by default the first that has not been solved."""
        self.chapter, self._opened = chapter, now
        self.index = self.first_open(chapter) if index is None else index
        self._step: StepPresenter | None = None

    def first_open(self, chapter: Chapter) -> int:
        """Return the index of the chapter's first step that has not been solved, or else 0."""
        done = course.steps_done(self._settings, self.game, chapter)
        return 0 if all(done) else done.index(False)

    @property
    def step(self) -> StepPresenter:
        """The open step. It is staged only when it is needed, so one that fails can be left."""
        if self._step is None:
            step = self.chapter.steps[self.index]
            self._step = StepPresenter(step, self._person, self._opened, self._remember)
        return self._step

    def rules_question(self) -> RulesQuestion | None:
        """Return what to ask after a whole hand, if the menu would start another rule set."""
        taught, viewer = self.step.teller, self.step.viewer
        setup = self._settings.setup_for(self.game)
        if (usual := setup.make_game().rule_set) == taught.game.rule_set:
            return None
        name, rules = map(viewer.say, taught.rule_sets[taught.game.rule_set])
        usual_name, usual_rules = map(viewer.say, taught.rule_sets[usual])
        text = viewer.say(
            "You have just played {taught}. {taught_rules}\nThe menu is set to {usual}. "
            "{usual_rules}",
            taught=name,
            taught_rules=rules,
            usual=usual_name,
            usual_rules=usual_rules,
        )
        answers = {usual_name: setup, name: setup.under(taught.game.rule_set)}
        return RulesQuestion(viewer.say("Which game shall the menu start?"), text, answers)

    def choose_setup(self, setup: Setup) -> None:
        """Make that the set-up with which the menu starts the game."""
        self._change("setups", self._settings.setups | {self.game: setup})

    def _remember(self) -> None:
        changes = course.after_step(self._settings, self.game, self.chapter, self.index)
        for name, value in changes.items():
            self._change(name, value)

    @property
    def rows(self) -> list[ChapterRow]:
        """A row for each chapter."""
        return chapter_rows(self._settings, self.game, self.step.viewer)

    @property
    def row(self) -> ChapterRow:
        """The open chapter's row."""
        return self.rows[self.chapters.index(self.chapter)]

    @property
    def caption(self) -> str:
        """The part of the course, and the chapter's place in the whole."""
        say, count = self.step.viewer.say, len(self.chapters)
        place = say(N_("chapter {number} of {count}"), number=self.row.number, count=count)
        return f"{say(self.chapter.part)} · {place}"

    @property
    def step_label(self) -> str:
        """The step's place in its chapter."""
        number, count = self.index + 1, len(self.chapter.steps)
        return self.step.viewer.say("Step {number} of {count}", number=number, count=count)

    @property
    def next_label(self) -> str:
        """The label of the button that leads on from a solved step."""
        if self.index + 1 < len(self.chapter.steps):
            return self.step.viewer.say("Next step")
        last = self.chapter is self.chapters[-1]
        return self.step.viewer.say(N_("Done") if last else N_("Next chapter"))

    @property
    def following(self) -> tuple[Chapter, int] | None:
        """The chapter and the index of the next step, or None if this is the course's last."""
        if self.index + 1 < len(self.chapter.steps):
            return self.chapter, self.index + 1
        later = self.chapters[self.chapters.index(self.chapter) + 1 :]
        return (later[0], self.first_open(later[0])) if later else None

    def go_on(self, now: float) -> bool:
        """Go to the next step, solved or not. Return False if this was the course's last."""
        if following := self.following:
            self.open(following[0], now, following[1])
        return following is not None
