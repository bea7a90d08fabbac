"""This module defines the protocol: each WebSocket message is a JSON object with a "type"."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

import msgspec
import numpy as np

from cardtable.engine.errors import CardtableError, SetupError
from cardtable.engine.game import SeatView
from cardtable.engine.record import Record
from cardtable.games import DEFAULT_GAME
from cardtable.language import N_, _
from cardtable.storage.settings import Setup

VERSION = 3
"""A window sends this in its hello. Raise it when an older window could not show every table."""
BOT_VERSION = 1
"""Other programs send this. They need no knowledge of a game, since each step lists its moves."""
PORT = 23107

Level = Literal["easy", "medium", "hard", "master"]
Phrase = Literal["hello", "luck", "well", "thanks", "sorry", "moment", "game", "bye"]
PHRASES: dict[Phrase, str] = {
    "hello": N_("Hello!"),
    "luck": N_("Good luck!"),
    "well": N_("Well played!"),
    "thanks": N_("Thanks!"),
    "sorry": N_("Sorry!"),
    "moment": N_("One moment."),
    "game": N_("Good game!"),
    "bye": N_("Goodbye!"),
}
Fault = Literal[
    "version",
    "unreadable",
    "unknown_table",
    "too_many_guesses",
    "too_fast",
    "server_full",
    "table_full",
    "replaced",
    "not_host",
    "not_now",
    "setup",
    "stale",
    "not_your_turn",
    "illegal",
    "storage",
]
NO_SUCH_TABLE = N_("There is no such table or seat. Check the invitation: it may have expired.")
BEGUN = N_("The match at this table has already begun.")
FULL = N_("Every seat at this table is taken.")
SERVER_FAULT = N_("The server has run into a fault, and keeps trying.")


class RefusalError(CardtableError):
    """A request was refused. Its `fault` is for programs, and its reason for people."""

    def __init__(self, fault: Fault, reason: str) -> None:
        super().__init__(reason)
        self.fault: Fault = fault


class TechnicalRefusalError(RefusalError):
    """A request was refused, with a reason that is meant only for the author of a program."""


def sentence_for(error: CardtableError) -> str:
    """Return what to tell a player about an error, in their language and without technical text."""
    if isinstance(error, RefusalError) and not isinstance(error, TechnicalRefusalError):
        return _(str(error))
    if isinstance(error, SetupError) or getattr(error, "fault", "") == "setup":
        return _("The game can’t be played with these rules.")
    return _("That is not possible just now.")


class Rules(msgspec.Struct, frozen=True):
    """A table's set-up, without what a client may not choose: a seed, or a player's file."""

    game: str = DEFAULT_GAME
    rules: str | None = None
    players: int | None = None
    options: dict[str, Any] = {}
    level: Level = "hard"

    @classmethod
    def of(cls, setup: Setup) -> "Rules":
        """Return a set-up's rules, without its seed and partner. Its level must be a `Level`."""
        return msgspec.convert(msgspec.to_builtins(setup), cls)

    @property
    def setup(self) -> Setup:
        """Return these rules as a set-up. It has no seed, so that nobody can predict a deal."""
        return Setup(self.game, self.rules, self.players, self.options, self.level)


class Message(msgspec.Struct, frozen=True, tag=str.lower):
    """The base class of all messages. A message's "type" is its class's name in lower case."""


class Hello(Message, frozen=True):
    """A client's first message asks for a seat at a `table`, or else for a new table."""

    version: int
    name: str = ""
    table: str | None = None
    token: str | None = None
    seen: int = 0
    """This is the last state that the client has received."""
    take_over: bool = True
    """If False, a client in a lobby gets a new seat when the token's seat is connected."""
    portrait: int = 0
    """This is the portrait that the person would like."""
    wait: bool = False
    """If True, a client that finds the match begun waits for the next hand."""


class Introduce(Message, frozen=True):
    """The sender asks for another name and portrait, in the lobby."""

    name: str
    portrait: int = 0


class Configure(Message, frozen=True):
    """The host chooses the game, its rules and the computers' level, before the match."""

    rules: Rules


class Sit(Message, frozen=True):
    """The sender asks for a free seat, in the lobby."""

    seat: Annotated[int, msgspec.Meta(ge=0)]


class Draw(Message, frozen=True):
    """The host has the seats drawn by lot."""


class Partner(Message, frozen=True):
    """The host chooses the person in that seat as a partner, in the lobby."""

    seat: int


class Free(Message, frozen=True):
    """The host frees the seat, or the place in line, of the absent person with that name."""

    name: str


class Start(Message, frozen=True):
    """The host begins the match, with computers in the empty seats."""


class Lobby(Message, frozen=True):
    """The host takes the table back to its lobby, which ends a match that is under way."""


class Back(Message, frozen=True):
    """The sender has missed turns, and now plays again."""


class Move(Message, frozen=True):
    """The sender plays a `legal` move. It quotes the Step's `state`, so it can't count twice."""

    state: int
    move: str


class Ready(Message, frozen=True):
    """The sender has seen the result at that `state`, and wants the next deal."""

    state: int


class Assist(Message, frozen=True):
    """The sender, who plays alone against the computers, has had help in this hand."""


class TakeBack(Message, frozen=True, tag="take_back"):
    """The sender, who plays alone against the computers, goes back to their last choice."""


class Say(Message, frozen=True):
    """The sender says one of the fixed phrases, which everyone reads in their own language."""

    phrase: Phrase


class Leave(Message, frozen=True):
    """The sender gives up a seat in the lobby. During a match, a computer stands in at once."""


class Welcome(Message, frozen=True):
    """The server accepts a Hello. With the `token`, the client can return to its seat."""

    table: str
    token: str
    wait: float
    """After so many seconds without a connection, a computer stands in."""
    state: int = 0
    """This is the table's latest state, or 0 if no hand is dealt."""
    pages: str = ""
    """This is the server's public address, or empty if browsers use the client's own."""


class Seat(msgspec.Struct, frozen=True):
    """One place in a Seating. Someone who is "away" holds it, but is not connected."""

    name: str
    who: Literal["person", "away", "computer"]
    portrait: int = 0
    idle: bool = False
    """This is set for someone who is connected, but "away" for having missed turns."""
    left: bool = False
    """This is set for someone who is "away" for having given the seat up, or lost it to `Free`."""


class Standing(msgspec.Struct, frozen=True):
    """One person's count of the matches that they have finished at a table."""

    name: str
    won: int
    played: int


class Seating(Message, frozen=True):
    """The server sends this whenever the rules or the people change.

    `you` and `host` are seats, or NOBODY.
    """

    rules: Rules
    seats: list[Seat]
    you: int
    host: int
    playing: bool
    waiting: list[str] = []
    """These are the names of the latecomers, who have no seat yet."""
    waiting_away: list[str] = []
    """These latecomers keep their place in line, but are not connected."""
    seatless: bool = False
    """This is set for a latecomer whose seat was taken back, and who waits for another."""
    standings: list[Standing] = []
    """These count the table's matches before the present one, with the most wins first."""


class Step(Message, frozen=True):
    """The server shows the hand after `ply` moves, as far as the receiver may know it.

    `past` is set on the steps that let a client catch up after its Hello.
    """

    state: int
    match: int
    hand: int
    ply: int
    past: bool
    legal: list[str]
    view: dict[str, Any]
    record: Record | None
    """This is None until the hand is over."""
    match_winners: list[int]
    known: dict[str, Any] = {}
    """This is the view in plain words, for other people's programs."""
    is_choice: bool = False
    """This is set if the receiver has, or had, more than one legal move at this ply."""
    stood_in: list[int] = []
    """At these plies of the hand so far, a computer has moved for the receiver."""
    assisted: bool = False
    """This is set once the hand has had a hint or a take-back."""


class Missed(Message, frozen=True):
    """The server reports a hand that ended while the client was away, or before it had a seat."""

    match: int
    hand: int
    record: Record
    taken_later: list[int] = []
    """These are the seats whose present holders sat down only after this hand."""
    stood_in: list[int] = []
    assisted: bool = False
    """`stood_in` and `assisted` are as in the hand's last Step."""

    @property
    def own_plies(self) -> set[int]:
        """Return the plies at which no computer moved for the receiver, and they had no help."""
        return set() if self.assisted else {*range(len(self.record.moves))} - {*self.stood_in}


class PlayedForYou(Message, frozen=True, tag="played_for_you"):
    """The server tells a person who is back what a computer has played for them."""

    moves: list[str]
    """These moves were made in the present hand."""
    earlier_hands: int
    """A computer also moved for them in so many of the match's earlier hands."""


class Progress(Message, frozen=True):
    """The server tells a latecomer how far the hand has come, as a `text` for each language."""

    text: dict[str, str]


class Accepted(Message, frozen=True):
    """The move that answered this `state` is stored. Only the mover is told."""

    state: int


class Said(Message, frozen=True):
    """The server passes a seat's phrase on to everyone at the table."""

    seat: int
    phrase: Phrase


class Clock(Message, frozen=True):
    """A computer moves for that `seat` in so many `seconds`. For NOBODY, the next deal comes then.

    The clock runs until the next Clock or a new Step. `seconds` of None stop it.
    """

    seat: int
    seconds: float | None
    ready: list[int] = []
    """These seats want the next deal."""


class StoodIn(Message, frozen=True, tag="stood_in"):
    """A computer has moved for that seat's person. Of several moves in a row, the first is told."""

    seat: int


class Refused(Message, frozen=True):
    """A request had no effect. The `reason` is in English, for the client to translate."""

    fault: Fault
    reason: str


LobbyRequest = Introduce | Configure | Sit | Draw | Partner | Start
PlayRequest = Move | Ready | Assist | TakeBack
ClientMessage = Hello | LobbyRequest | PlayRequest | Lobby | Free | Back | Say | Leave
PlayNews = Step | Missed | Accepted | Clock | StoodIn | PlayedForYou | Progress
ServerMessage = Welcome | Seating | PlayNews | Said | Refused


def encode(message: Message) -> str:
    """Encode a message as the text of one WebSocket message."""
    return msgspec.json.encode(message).decode()


def view_fields(view: SeatView) -> dict[str, Any]:
    """Return the arrays of a one-row view as lists, without `legal`, which a Step sends by name."""
    return {name: array[0].tolist() for name, array in vars(view).items() if name != "legal"}


def view_from(step: Step, like: SeatView, move_names: Sequence[str]) -> SeatView:
    """Rebuild a Step's view. `like` is any view of the game, and gives the types and shapes."""
    fields = step.view | {"legal": [name in step.legal for name in move_names]}
    arrays = {n: np.array(fields[n], a.dtype).reshape(a.shape) for n, a in vars(like).items()}
    return type(like)(**arrays).freeze()
