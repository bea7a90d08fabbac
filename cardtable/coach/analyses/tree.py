"""This module holds an analysis: a deal, and a tree of lines of play from it, as in chess.

A line is a whole sequence of moves from the deal, by their numbers. The first is the main line, and
each side line leaves it somewhere. Nothing here checks a move, so that a line survives while the
deal is changed; `positions.walk` finds out how far it is possible.
"""

from dataclasses import dataclass, replace
from typing import Self

from msgspec import structs

from cardtable.engine import referee
from cardtable.engine.errors import SetupError
from cardtable.engine.game import AnyGame
from cardtable.engine.record import Record
from cardtable.engine.viewer import Viewer
from cardtable.games import GAMES, game_of, teller_of
from cardtable.language import LazyText

MOST_LINES = 12
Line = tuple[int, ...]


def shared(one: Line, other: Line) -> int:
    """Count the moves with which both lines begin."""
    differing = (ply for ply, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def is_entered(draft: Record, seat: int) -> bool:
    """Tell whether the draft has the cards of that seat alone, as a hand from a real table does."""
    return [each for each, hand in enumerate(draft.hands or ()) if hand is not None] == [seat]


@dataclass(frozen=True)
class Analysis:
    """Holds the lines, and the place in them that is shown: `ply` moves along one `line`."""

    draft: Record
    """This is the deal without moves. While a person enters it, it may still lack cards."""
    seat: int = 0
    """This is the person's seat."""
    lines: tuple[Line, ...] = ((),)
    line: int = 0
    ply: int = 0

    @classmethod
    def of(cls, record: Record, seat: int, ply: int) -> Self:
        """Return an analysis whose main line is a sound record, shown after `ply` of its moves."""
        game, unknown = game_of(record), record.unknown_seats
        entry, moves, shown = GAMES[game.name].entry, list[int](), 0
        states = referee.positions(game, record)
        for index, text in enumerate(record.moves):
            turn = int(states[index].turn[0])
            if not (entry and turn in unknown and entry.unheard_move(states[index]) is not None):
                moves.append(game.read_move(text, turn))
                shown += index < ply
        hands = list(record.hands) if record.hands else None
        if entry and hands and seat in unknown and seat not in game.unknown_seats(record):
            cards = game.check_deal(record)[seat * entry.hand_size :][: entry.hand_size]
            hands[seat] = [game.move_names(seat)[card] for card in cards]
        has_melds = entry and unknown and entry(teller_of(game, Viewer())).has_melds
        melds = record.melds if has_melds else None
        rules = {"game": game.name, "rules": game.rule_set, "options": game.options}
        totals = game.match_rule.totals(states[0])[0].tolist()
        draft = structs.replace(record, **rules, totals=totals, hands=hands, melds=melds, moves=[])
        return cls(draft, seat, (tuple(moves),), 0, shown)

    @property
    def game(self) -> AnyGame:
        """Return the game under the analysis's rules."""
        return game_of(self.draft)

    @property
    def moves(self) -> Line:
        """Return all moves of the line that is shown."""
        return self.lines[self.line]

    def closest(self, line: int) -> tuple[int, int]:
        """Return the earlier line that shares most moves with this one, and how many that is."""
        counts = [shared(self.lines[line], other) for other in self.lines[:line]] or [0]
        return counts.index(max(counts)), max(counts)

    def at(self, line: int, ply: int) -> Self:
        """Return the analysis at another place, or at the nearest that there is."""
        line = min(max(line, 0), len(self.lines) - 1)
        return replace(self, line=line, ply=min(max(ply, 0), len(self.lines[line])))

    def after(self, *moves: int) -> Self:
        """Return the analysis after these moves, which follow, lengthen or start a line.

        Raise a SetupError if there is no room for another line.
        """
        path = (*self.moves[: self.ply], *moves)
        for line in (self.line, *range(len(self.lines))):
            if self.lines[line][: len(path)] == path:
                return self.at(line, len(path))
        if shared(self.moves, path) == len(self.moves):
            return self.with_line(path).at(self.line, len(path))
        if len(self.lines) == MOST_LINES:
            raise SetupError(LazyText("There is no room for another side line. Delete one first."))
        return replace(self, lines=(*self.lines, path), line=len(self.lines), ply=len(path))

    def with_line(self, moves: Line) -> Self:
        """Return the analysis with other moves in the line that is shown."""
        lines = (*self.lines[: self.line], moves, *self.lines[self.line + 1 :])
        return replace(self, lines=lines, ply=min(self.ply, len(moves)))

    def cut(self, ply: int) -> Self:
        """Return the analysis with the shown line ending at `ply`. An emptied side line goes."""
        kept, shorter = self.moves[:ply], self.with_line(self.moves[:ply])
        others = (each for line, each in enumerate(self.lines) if line != self.line)
        if self.line and any(each[: len(kept)] == kept for each in others):
            return shorter.without_line()
        return shorter

    def without_line(self) -> Self:
        """Return the analysis without the side line that is shown, at the place where it began."""
        rest = tuple(each for line, each in enumerate(self.lines) if line != self.line)
        counts = [shared(self.moves, each) for each in rest]
        return replace(self, lines=rest).at(counts.index(max(counts)), min(max(counts), self.ply))

    def promoted(self) -> Self:
        """Return the analysis with the shown line as the main one, which becomes a side line."""
        rest = (each for line, each in enumerate(self.lines) if line != self.line)
        return replace(self, lines=(self.moves, *rest), line=0)
