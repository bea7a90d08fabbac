"""This module works out what an analysis is about just now, for the parts of the board to share.

An *entered* hand comes from a real table: the person knows only their own cards, and can change
the set-up. Any other comes from a record, usually with all cards known. The *opening* is all that
comes before the first card, and a picture is the table as one seat sees it.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from cardtable.coach.analyses.positions import Position, Walk, walk
from cardtable.coach.analyses.tree import Analysis, is_entered
from cardtable.engine.entry import HandEntry
from cardtable.engine.errors import SetupError
from cardtable.engine.record import Record
from cardtable.engine.telling import AnyTeller
from cardtable.engine.viewer import Person, Viewer
from cardtable.games import GAMES, teller_of
from cardtable.tables.portraits import OF_COMPUTERS, own_portrait, portraits


class _Onlooker(Viewer):
    """Looks at the table from another player's seat, and so doesn't call that seat "you"."""

    def says(self, seat: int, of_me: str, of_other: str, **words: object) -> str:
        return self.say(of_other, name=self.names[seat], **words)


class Situation:
    """Holds one state of an analysis, worded for one person. It never changes."""

    def __init__(self, analysis: Analysis, person: Person, names: Sequence[str] = ()) -> None:
        """`names` are the players' by seat, if the hand was played here."""
        self.analysis, self.game, self.seat = analysis, analysis.game, analysis.seat
        self.is_entered = is_entered(analysis.draft, self.seat)
        self.viewer = Viewer(person, me=self.seat)
        self.teller = teller_of(self.game, self.viewer)
        kind = GAMES[self.game.name].entry
        self.entry: HandEntry | None = kind(self.teller) if kind else None
        self._introduce(names)
        self.deal: Record | None = analysis.draft
        self.missing = ""
        """This says what an entered hand still needs. Until it has that, there is no `deal`."""
        if self.entry and self.is_entered:
            try:
                self.deal = self.entry.deal(analysis.draft)
            except SetupError as error:
                self.deal, self.missing = None, str(error)
        self.walk = walk(self.deal, analysis.moves) if self.deal else Walk([], None)
        self.ply = min(analysis.ply, max(len(self.walk.positions) - 1, 0))
        """This counts the moves that are shown, which end before one that is impossible."""
        self.position = self.walk.positions[self.ply] if self.deal else None

    def _introduce(self, names: Sequence[str]) -> None:
        """Give the viewer a name and a portrait for each seat."""
        viewer, person, seats = self.viewer, self.viewer.person, range(self.game.players)
        given = [names[seat] if seat < len(names) else "" for seat in seats]
        given[self.seat] = given[self.seat] or person.name
        numbered = [f"{viewer.say('Seat')} {seat + 1}" for seat in seats]
        places = self.entry.seat_names() if self.entry else numbered
        places[self.seat] = viewer.say("You")
        viewer.names = places if self.is_entered else [given[s] or places[s] for s in seats]
        wishes = {self.seat: own_portrait(person.portrait)}
        wishes |= {s: person.friends[n] for s, n in enumerate(given) if n in person.friends}
        faces = [name or [*OF_COMPUTERS][viewer.place(s) - 1] for s, name in enumerate(given)]
        viewer.portraits = portraits(faces, wishes)

    def teller_at(self, seat: int) -> AnyTeller:
        """Return a teller that names that seat's moves, of which the person may be the target."""
        own = self.viewer
        if seat == self.seat:
            return self.teller
        names = [own.say("you") if s == self.seat else name for s, name in enumerate(own.names)]
        return teller_of(self.game, _Onlooker(own.person, names, seat, portraits=own.portraits))

    def picture_of(self, position: Position) -> Any:
        """Return the table in a position, as the person's seat sees it."""
        picture = position.picture(self.seat)
        return self.entry.as_known(picture) if self.entry and position.partial else picture

    @cached_property
    def picture(self) -> Any | None:
        """Return the table that is shown, or None while there is no deal."""
        return self.position and self.picture_of(self.position)

    def chapter_of(self, position: Position) -> tuple[int, str]:
        """Return the number and name of the position's trick or turn. The opening's is 0."""
        return self.teller.chapter(position.picture(self.seat))

    def is_opening(self, position: Position) -> bool:
        """Tell whether the next move is a call or the like, in a game that has an opening."""
        return self.entry is not None and not self.chapter_of(position)[0]

    @property
    def sets_up(self) -> bool:
        """Tell whether the board asks for the person's cards and the rules, and not for play."""
        return self.is_entered and (self.position is None or self.is_opening(self.position))

    @property
    def is_broken_here(self) -> bool:
        """Tell whether the line's next move is one that has become impossible."""
        return self.walk.refusal is not None and self.ply == len(self.walk.positions) - 1

    def cards(self, names: Sequence[str] | None) -> set[int]:
        """Return the numbers of the cards that a record's field names."""
        return {self.game.read_move(name, 0) for name in names or ()}

    @cached_property
    def played(self) -> dict[int, int]:
        """Return for each card that has been played so far the seat that played it."""
        made = zip(self.analysis.moves[: self.ply], self.walk.positions, strict=False)
        return {move: at.turn for move, at in made if self.entry and self.entry.is_card(move)}

    @cached_property
    def hands(self) -> dict[int, set[int]]:
        """Return by seat the cards that it still holds, for the seats whose cards are known."""
        dealt = enumerate(self.analysis.draft.hands or ())
        return {seat: self.cards(hand) - {*self.played} for seat, hand in dealt if hand is not None}

    def move_name(self, position: Position, move: int) -> str:
        """Return the name of a move of the seat on turn in that position."""
        if self.entry:
            return self.entry.move_name(move, position.picture(self.seat))
        return self.teller_at(position.turn).move_name(move, position.picture(position.turn))

    def refusal(self, position: Position, move: int) -> str:
        """Say why the seat on turn in that position can't make the move, or nothing if it can."""
        if not (why := position.refusal(move)):
            return ""
        entry, is_unknown = self.entry, position.turn in position.record.unknown_seats
        if entry and is_unknown and entry.is_card(move):
            shown = entry.obligation(position.state, position.picture(self.seat), move)
            return shown or self.viewer.say(why)
        return self.viewer.say(why)

    @cached_property
    def broken(self) -> str:
        """Name the line's first move that fits no deal, and say why. It is empty if all do."""
        if not self.walk.refusal:
            return ""
        last, move = self.walk.positions[-1], self.analysis.moves[len(self.walk.positions) - 1]
        if last.turn < 0:
            return self.viewer.say("The hand now ends before its last cards.")
        where, who = self.chapter_of(last)[1], self.viewer.name(last.turn)
        what = f"{where}, {who}: {self.move_name(last, move)}"
        said = self.viewer.say("{move} doesn’t fit.", move=what)
        return f"{said} {self.refusal(last, move)}"

    @cached_property
    def summary(self) -> str:
        """Say how far the analysis goes, for a list, such as "Roses ×1 · Trick 4 · 1 side line"."""
        if not self.deal:
            return self.missing
        end, sides = (
            walk(self.deal, self.analysis.lines[0]).positions[-1],
            len(self.analysis.lines) - 1,
        )
        diagram = self.entry and self.entry.diagram({}, end.picture(self.seat), end.view(self.seat))
        parts = [diagram.contract if diagram and diagram.art else "", self.chapter_of(end)[1]]
        parts += [self.viewer.counted("{count} side line", "{count} side lines", sides)] * (
            sides > 0
        )
        return " · ".join(filter(None, parts))

    @cached_property
    def valued_ply(self) -> int | None:
        """Return the ply whose moves are valued, or None.

        While a seat with unknown cards is to play one, that is the person's last choice.
        """
        if not (position := self.position) or position.turn < 0:
            return None
        if position.has_view:
            return self.ply
        earlier = () if self.is_opening(position) else reversed(range(self.ply))
        own = (ply for ply in earlier if self.walk.positions[ply].has_view)
        return next((ply for ply in own if len(self.walk.positions[ply].possible) > 1), None)
