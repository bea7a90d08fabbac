"""This module has the analysis board's presenter, which the window and the pages only draw.

A client passes the person's input to its methods, calls `refresh` when the task queue has news,
and draws its properties. Input that can't be taken changes nothing, and leaves a `notice`.
"""

import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from operator import attrgetter
from typing import Any, TypeVar

from msgspec import structs

from cardtable.coach.analyses.code import analysis_code
from cardtable.coach.analyses.tasks import Ranking, TaskQueue
from cardtable.coach.analyses.tree import Analysis
from cardtable.engine.entry import Diagram, Field, Figure, HandEntry, Preview
from cardtable.engine.errors import CardtableError, RecordError, SetupError
from cardtable.engine.game import AnyGame
from cardtable.engine.record import Record, tidy
from cardtable.engine.viewer import Person, Viewer
from cardtable.games import GAMES, teller_of
from cardtable.language import N_, LazyText
from cardtable.players.roster import LEVELS
from cardtable.presenter.analysis.chapters import Chapter, chapters
from cardtable.presenter.analysis.correction import continued
from cardtable.presenter.analysis.panel import Panel, panel
from cardtable.presenter.analysis.picker import Picker, not_showable, picker, shown_cards
from cardtable.presenter.analysis.situation import Situation

TITLE = N_("Analyse")
NOT_DURING_A_HAND = N_("You can analyse once the hand with your friends is over.")
CLEARED, RESTORE = N_("Some of your entries are off the board."), N_("Bring them back")
LIVE_SECONDS = 600
"""A hand with friends counts as going on for this long after anyone was last seen at it."""
_T = TypeVar("_T")


def enterable_games() -> list[str]:
    """Return the games in which a hand from a real table can be entered."""
    return [name for name, package in GAMES.items() if package.entry]


def _entry(game: AnyGame, seat: int = 0) -> HandEntry:
    if not (kind := GAMES[game.name].entry):
        raise SetupError(LazyText("A hand of this game can only be analysed from its replay."))
    return kind(teller_of(game, Viewer(me=seat)))


def new_analysis(game: AnyGame) -> Analysis:
    """Return an analysis without any cards yet. The game must be one of `enterable_games`."""
    return Analysis(_entry(game).draft())


class AnalysisPresenter:
    """Holds one person's analysis, and what they are doing with it."""

    def __init__(
        self,
        analysis: Analysis,
        person: Person,
        tasks: TaskQueue,
        asker: Hashable = None,
        names: Sequence[str] = (),
        keep: Callable[[Analysis, bool], object] = lambda analysis, is_new: None,
    ) -> None:
        """The `tasks` know this board as `asker`, and `names` are the players' by seat.

        `keep` gets each changed analysis, and whether it should be kept beside the one before.
        """
        self.analysis, self.person, self.names = analysis, person, names
        self.tasks, self._asker, self._keep = tasks, asker, keep
        self.notice = ""
        """This says why the last input was refused."""
        self.selected: int | None = None
        """The panel talks about this move, or else about the one that matters most."""
        self.melds_of: int | None = None
        """While the picker asks for melds, this is the seat that it asks about."""
        self.playing_on: str | None = None
        """This is the level that is playing the hand to its end, if one is."""
        self.earlier: Analysis | None = None
        """This is the analysis before an input took cards off it, until another card is entered."""
        self._ranking: Ranking | None = None
        self._is_new = False
        self._cache: dict[str, tuple[object, Any]] = {}
        self.refresh()

    def _cached(self, name: str, key: object, make: Callable[[], _T]) -> _T:
        """Return what `make` gave for the same key last time, since a window asks every frame."""
        if name not in self._cache or self._cache[name][0] != key:
            self._cache[name] = key, make()
        value: _T = self._cache[name][1]
        return value

    # What is shown

    @property
    def situation(self) -> Situation:
        """Return the analysis as it stands, in the person's present language and deck."""
        person = self.person
        key = self.analysis, person.language, dict(person.preferences)
        return self._cached("situation", key, lambda: Situation(self.analysis, person, self.names))

    @property
    def code(self) -> str:
        """Return the line of text from which another cardtable opens this analysis."""
        return analysis_code(self.analysis)

    @property
    def caption(self) -> str:
        """Say which game this is, and how far it has come."""
        s = self.situation
        where = s.chapter_of(s.position)[1] if s.position else s.viewer.say("Your cards")
        return f"{s.teller.menu_name} · {where}"

    @property
    def problem(self) -> str:
        """Say why the last input was refused, or else which move of the line fits no deal."""
        return self.notice or self.situation.broken

    @property
    def _draft(self) -> Record:
        """Return the deal as it is being set up, with the main line's moves."""
        names = self.analysis.game.move_names(0)
        return self.analysis.draft.with_moves([names[move] for move in self.analysis.lines[0]])

    @property
    def fields(self) -> list[Field]:
        """Return the set-up's questions. Only an entered hand has any."""
        s = self.situation
        return s.entry.fields(self._draft) if s.entry and s.is_entered else []

    @property
    def figures(self) -> list[Figure]:
        """Return the numbers of the match's standing, which an entered hand can change."""
        s = self.situation
        return s.entry.figures(self.analysis.draft) if s.entry and s.is_entered else []

    @property
    def score(self) -> str:
        """Return the totals among the `figures`, such as "1200 : 980"."""
        totals = self.figures[: len({*self.analysis.game.sides})]
        return " : ".join(str(each.value) for each in totals)

    @property
    def chapters(self) -> list[Chapter]:
        """Return the lines of play, a trick or turn at a time."""
        return self._cached("chapters", s := self.situation, lambda: chapters(s))

    @property
    def picker(self) -> Picker | None:
        """Return the grid of cards, or None in a game that has none."""
        s = self.situation
        return self._cached("picker", (s, self.melds_of), lambda: picker(s, self.melds_of))

    @property
    def diagram(self) -> Diagram | None:
        """Return the table, or None in a game that has no picker."""
        s = self.situation
        view = s.position.view(s.seat) if s.position else None
        make = lambda: s.entry.diagram(s.hands, s.picture, view) if s.entry else None
        return self._cached("diagram", s, make)

    @property
    def blocked(self) -> set[int]:
        """Return the cards in the person's hand that the rules forbid, if they are to play one."""
        s = self.situation
        if not s.position or s.position.turn != s.seat or s.is_opening(s.position):
            return set()
        return s.hands.get(s.seat, set()) - {*s.position.possible}

    @property
    def best(self) -> int | None:
        """Return the best move in the position that is shown, once that is known."""
        shown = self.panel.rows if self.panel.ply == self.situation.ply else ()
        return next((row.move for row in shown if row.is_best), None)

    @property
    def preview(self) -> Preview | None:
        """Return what the table shows of the call that the person has selected for themselves."""
        s, shown = self.situation, self.panel
        if not (s.entry and shown.confirm and shown.seat == s.seat and shown.selected is not None):
            return None
        return s.entry.preview(shown.selected, s.hands[s.seat], s.picture)

    @property
    def panel(self) -> Panel:
        """Return the moves with their values, as of the last `refresh` or input."""
        s, ranking = self.situation, self._ranking
        key = s, ranking, ranking and (ranking.verdict, ranking.failed), self.selected
        shown = self._cached("panel", key, lambda: panel(s, ranking, self.selected))
        if self.playing_on:
            title = s.viewer.say("{level} plays on…", level=s.viewer.say(LEVELS[self.playing_on]))
            return Panel(shown.label, title)
        return shown

    @property
    def meld_seats(self) -> list[int]:
        """Return the seats whose melds can be entered now, in playing order."""
        s = self.situation
        if not (s.entry and s.is_entered and s.entry.has_melds) or s.sets_up:
            return []
        return [s.viewer.seat_at(place) for place in range(1, s.game.players)]

    @property
    def can_play_on(self) -> bool:
        """Tell whether a level can play on from here, which takes all seats' cards."""
        position = self.situation.position
        return bool(position and not position.partial and position.turn >= 0)

    @property
    def can_step(self) -> tuple[bool, bool]:
        """Tell whether there is a move before the position, and whether there is one after it."""
        s = self.situation
        return s.ply > 0, s.ply < len(s.walk.positions) - 1

    @property
    def is_waiting(self) -> bool:
        """Tell whether the task queue has more to come for what is shown."""
        ranking = self._ranking
        return bool(self.playing_on or (ranking and not (ranking.done or ranking.failed)))

    def refresh(self) -> None:
        """Ask the task queue for what the position needs, and take in a finished continuation."""
        s, self._ranking = self.situation, None
        if self.playing_on and s.position:
            task = self.tasks.continuation(self._asker, s.position, self.playing_on)
            if task.done or task.failed:
                with self._input():
                    self.analysis = self._here.after(*task.moves)
        elif s.valued_ply is None:
            self.tasks.forget(self._asker)
        else:
            self._ranking = self.tasks.ranking(self._asker, s.walk.positions[s.valued_ply])

    # Input

    @contextmanager
    def _input(self) -> Iterator[None]:
        """Take one input whole or not at all, and have the analysis kept if that has changed."""
        before, earlier, self._is_new = self.analysis, self.earlier, False
        self.notice, self.playing_on = "", None
        try:
            yield
        except CardtableError as error:
            self.analysis, self.earlier = before, earlier
            self.notice = self.situation.viewer.say(error.args[0])
        if self.analysis != before:
            self.selected = None
        if not self.meld_seats:
            self.melds_of = None
        if (self.analysis.draft, self.analysis.lines) != (before.draft, before.lines):
            self._keep(self.analysis, self._is_new)
        self.refresh()

    @property
    def _here(self) -> Analysis:
        """Return the analysis at the place that is shown."""
        return self.analysis.at(self.analysis.line, self.situation.ply)

    @property
    def _has_play(self) -> bool:
        entry = self.situation.entry
        return not entry or any(map(entry.is_card, sum(self.analysis.lines, ())))

    def _allow_restoring(self) -> None:
        """Note the analysis before an input takes cards off it, unless it is cleared already."""
        if self._has_play or not self.earlier:
            self.earlier = self.analysis

    def _restart(self, draft: Record) -> None:
        """Begin anew with a draft and its moves. An analysis that has any play is kept as it is.

        If that leads back to the `earlier` analysis's set-up, its play comes back too.
        """
        game, old, earlier = Analysis(draft).game, self.analysis, self.earlier
        moves = tuple(game.read_move(text, 0) for text in draft.moves)
        self._is_new = self._has_play
        set_up = attrgetter("game", "first", "hands")
        is_as_earlier = earlier and set_up(earlier.draft) == set_up(draft)
        if self._is_new:
            self._allow_restoring()
        elif earlier and is_as_earlier and earlier.lines[0][: len(moves)] == moves:
            self.analysis, self.earlier = earlier.at(0, len(moves)), None
            return
        self.analysis = Analysis(draft.with_moves([]), old.seat, (moves,), 0, len(moves))

    def _refuse(self, card: int, why: LazyText | str) -> SetupError:
        entry, viewer = self.situation.entry, self.situation.viewer
        assert entry
        said = why if isinstance(why, str) else viewer.say(why)
        return SetupError(f"{entry.symbol(card)[2]}: {said}")

    def _toggled(self, cards: set[int], card: int) -> list[str]:
        """Return the names of the cards with this one added or taken out. Too many raise."""
        entry = self.situation.entry
        assert entry
        if len(cards := cards ^ {card}) > entry.hand_size:
            raise self._refuse(card, LazyText("There are nine cards already. Put one back first."))
        return [self.analysis.game.move_names(0)[each] for each in sorted(cards)]

    def _pick(self, card: int) -> None:
        s, draft, seats = self.situation, self.analysis.draft, range(self.analysis.game.players)
        if (seat := self.melds_of) is not None:
            if card in not_showable(s, seat) - (shown := shown_cards(s, seat)):
                raise self._refuse(card, LazyText("That card is in another player’s hand."))
            melds, cards = draft.melds or [[] for _ in seats], self._toggled(shown, card)
            draft = structs.replace(draft, melds=[cards if e == seat else melds[e] for e in seats])
        elif s.sets_up:
            cards = self._toggled(s.hands[s.seat], card)
            draft = structs.replace(draft, hands=[cards if e == s.seat else None for e in seats])
        else:
            self._play(card)
            return
        self.analysis, self.earlier = replace(self.analysis, draft=draft), None

    def _play(self, move: int) -> None:
        s, here = self.situation, self._here
        if not (position := s.position):
            raise SetupError(s.missing)
        if why := s.refusal(position, move):
            if not (s.entry and s.entry.is_card(move)):
                raise SetupError(why)
            if move in s.played:
                why = s.viewer.say("That card has already been played.")
            elif s.is_entered and 0 <= position.turn != s.seat and move in s.hands[s.seat]:
                why = s.viewer.say("That card is in your hand.")
            raise self._refuse(move, why)
        if s.is_broken_here:  # the move replaces the impossible one, and the later ones stay
            here = here.with_line((*here.moves[: s.ply], move, *here.moves[s.ply + 1 :]))
        self.analysis = here.after(move)
        self.earlier = self.earlier if s.is_opening(position) else None

    def pick(self, card: int) -> None:
        """Take a card of the picker: add it to the cards asked for, put it back, or play it."""
        with self._input():
            self._pick(card)

    def play(self, move: int, ply: int | None = None) -> None:
        """Make a move for the seat on turn, here or after `ply` moves of the line.

        Any other than the line's next move starts a side line.
        """
        with self._input():
            if ply is not None:
                self.analysis = self.analysis.at(self.analysis.line, ply)
            self._play(move)

    def _named_move(self, text: str) -> int | None:
        """Return the move of the opening that the text names or begins, if it is just one."""
        s = self.situation
        if not (s.entry and s.position and s.is_opening(s.position)):
            return None
        typed, notation, fitting = tidy(s.entry.call_name(text)), s.game.move_names(0), []
        for move in s.position.possible:
            name = tidy(s.move_name(s.position, move))
            if typed in (notation[move], name):
                return move
            fitting += [move] * name.startswith(f"{typed} ")
        return fitting[0] if len(fitting) == 1 else None

    def _read_cards(self, entry: HandEntry, text: str) -> list[int]:
        """Return the typed cards. Where a call is due, a text without any is refused as a call."""
        s = self.situation
        try:
            return entry.read_cards(text, s.picture)
        except RecordError:
            if not (s.position and s.is_opening(s.position)):
                raise
        example = s.move_name(s.position, s.position.possible[0])
        problem = N_("“{text}” can’t be called here. Type a call of the list, such as “{example}”.")
        raise SetupError(s.viewer.say(problem, text=text.strip()[:24], example=example))

    def type(self, text: str) -> None:
        """Take a typed call, or typed cards as if they were picked in turn. None is put back."""
        with self._input():
            s = self.situation
            if (move := self._named_move(text)) is not None:
                self._play(move)
            elif s.entry:
                for card in self._read_cards(s.entry, text):
                    tiles = (
                        (tile for row in self.picker.rows for tile in row) if self.picker else ()
                    )
                    if not any(tile.card == card and tile.state == "picked" for tile in tiles):
                        self._pick(card)

    def select(self, move: int | None) -> None:
        """Have the panel talk about that move."""
        self.selected = move

    def go(self, line: int, ply: int) -> None:
        """Show the position after `ply` moves of a line, or the nearest that there is."""
        with self._input():
            self.analysis = self.analysis.at(line, ply)

    def step(self, moves: int) -> None:
        """Go so many moves on along the line, or back for a negative number."""
        self.go(self.analysis.line, self.situation.ply + moves)

    def take_back(self) -> None:
        """Take the line's last move back, or its impossible rest. Earlier, only step back."""
        s = self.situation
        with self._input():
            if s.is_broken_here:
                self._allow_restoring()
                self.analysis = self._here.cut(s.ply)
            elif s.ply and not self.can_step[1]:
                self.analysis = self._here.cut(s.ply - 1)
            elif s.position:
                self.analysis = self.analysis.at(self.analysis.line, s.ply - 1)

    def delete_line(self) -> None:
        """Delete the side line that is shown. The main line stays."""
        with self._input():
            if self.analysis.line:
                self._allow_restoring()
                self.analysis = self._here.without_line()

    def promote_line(self) -> None:
        """Make the side line that is shown the main one.

        In an entered hand that corrects a card, so the later ones are carried over.
        """
        s = self.situation
        with self._input():
            if s.is_entered and s.deal and self.analysis.line:
                self.analysis = self.analysis.with_line(continued(s))
            self.analysis = self.analysis.promoted()

    def restore(self) -> None:
        """Go back to the `earlier` analysis, if there is one."""
        with self._input():
            self.analysis, self.earlier = self.earlier or self.analysis, None

    def play_on(self, level: str) -> None:
        """Let a level play all seats from here to the end, which gives a line of its own."""
        with self._input():
            if level in LEVELS and self.can_play_on:
                self.playing_on = level

    def ask_for_melds(self, seat: int | None) -> None:
        """Have the picker ask for the melds of one of `meld_seats`, or with None stop asking."""
        s, asked = self.situation, self.melds_of
        with self._input():
            self.melds_of = seat if seat in self.meld_seats else None
            if s.entry and asked is not None and s.entry.meld_points(shown_cards(s, asked)) is None:
                text = N_("{name}: cards that are in no meld don’t count.")
                self.notice = s.viewer.say(text, name=s.viewer.name(asked))

    def answer(self, name: str, value: int) -> None:
        """Choose an option of one of the `fields`. Any other is ignored."""
        offered = [(field.name, each.value) for field in self.fields for each in field.options]
        with self._input():
            if (entry := self.situation.entry) and (name, value) in offered:
                draft = entry.answered(before := self._draft, name, value)
                if (draft.first, draft.moves) != (before.first, before.moves):
                    self._restart(draft)
                else:
                    self.analysis = replace(self.analysis, draft=draft.with_moves([]))

    def set_figures(self, texts: Sequence[str]) -> None:
        """Set the `figures` to the typed numbers, of which an empty one is 0."""
        numbers = [re.sub(r"[\s'’]", "", text).replace("−", "-") or "0" for text in texts]
        with self._input():
            if not all(re.fullmatch("-?[0-9]{1,7}", each) for each in numbers):
                raise SetupError(LazyText("Type whole numbers."))
            if (entry := self.situation.entry) and len(numbers) == len(self.figures) > 0:
                draft = entry.with_figures(self.analysis.draft, [*map(int, numbers)])
                self.analysis = replace(self.analysis, draft=draft)

    def set_rules(self, game: AnyGame) -> None:
        """Put an entered hand under other rules. In another game only its cards are kept."""
        with self._input():
            if self.situation.is_entered:
                draft = _entry(game, self.analysis.seat).draft(self.analysis.draft)
                if game.name == self.analysis.game.name:
                    self.analysis = replace(self.analysis, draft=draft)
                else:
                    self._restart(draft)

    def new_hand(self) -> None:
        """Start a hand without cards under the same rules. One that has all its cards is kept."""
        with self._input():
            is_whole = self.situation.deal is not None
            if any(self.situation.hands.values()):
                self._allow_restoring()
            self._restart(_entry(self.analysis.game, self.analysis.seat).draft())
            self._is_new |= is_whole
