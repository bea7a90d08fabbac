"""Who sits where before a match. Each function returns the changed roster, or refuses."""

import hashlib
import secrets

from msgspec.structs import replace

from cardtable.engine.errors import SetupError
from cardtable.engine.game import AnyGame
from cardtable.language import N_
from cardtable.online.ledger import Member, Roster
from cardtable.online.messages import CLIENT_TOO_OLD, Hello, RefusalError, Rules
from cardtable.storage.settings import LONGEST_NAME, Setup
from cardtable.tables.match import COMPUTER_NAMES
from cardtable.tables.portraits import FOR_PEOPLE


def key_of(token: str) -> str:
    """What the server keeps in place of a token, so that its file gives no seat away."""
    return hashlib.sha256(token.encode()).hexdigest()


def _free_seats(roster: Roster) -> list[int]:
    taken = {member.seat for member in roster.members}
    return [seat for seat in range(roster.rules.setup.make_game().players) if seat not in taken]


def names(roster: Roster) -> list[str]:
    """By seat, with computers in the empty ones."""
    by_seat = {member.seat: member.name for member in roster.members}
    spare = (name for name in COMPUTER_NAMES if name not in by_seat.values())
    by_seat |= dict(zip(_free_seats(roster), spare, strict=False))
    return [by_seat[seat] for seat in sorted(by_seat)]


def _shows(generation: int | None, game: AnyGame) -> bool:
    return generation is None or generation >= game.generation


def require_generation(roster: Roster, generation: int | None) -> None:
    """Refuses a client that is too old for the table."""
    if not _shows(generation, roster.rules.setup.make_game()):
        raise RefusalError("version", CLIENT_TOO_OLD)


def _with_generation(roster: Roster, key: str, generation: int | None) -> Roster:
    members = [
        replace(each, generation=generation) if each.key == key else each for each in roster.members
    ]
    return replace(roster, members=members)


def returned(roster: Roster, hello: Hello, key: str) -> Roster:
    """With that member back, perhaps in another version. One who plays every table stays so."""
    if any(each.key == key and each.generation is None for each in roster.members):
        return roster
    require_generation(roster, hello.generation)
    return _with_generation(roster, key, hello.generation)


def joined(roster: Roster, hello: Hello, key: str) -> Roster:
    """With a newcomer in the first free seat. The name is tidied, and numbered if it is taken."""
    if not (free := _free_seats(roster)):
        raise RefusalError("table_full", N_("Every seat at this table is taken."))
    words = "".join(filter(str.isprintable, hello.name)).split()
    name = " ".join(words)[:LONGEST_NAME] or "Player"
    taken = {member.name for member in roster.members}
    numbered = (f"{name[: LONGEST_NAME - 2]} {number}" for number in range(2, 9))
    name = next(each for each in (name, *numbered) if each not in taken)
    portrait = hello.portrait if hello.portrait in FOR_PEOPLE else 0
    member = Member(name, key, free[0], portrait, hello.generation)
    return replace(roster, members=[*roster.members, member])


def without(roster: Roster, key: str) -> Roster:
    """With that member's seat free."""
    return replace(roster, members=[member for member in roster.members if member.key != key])


def _seated(roster: Roster, seats: list[int]) -> Roster:
    pairs = zip(roster.members, seats, strict=False)
    return replace(roster, members=[replace(member, seat=seat) for member, seat in pairs])


def configured(roster: Roster, rules: Rules, host: str | None = None) -> Roster:
    """Under the rules that the member with the key `host` asks for, less those too old for them.

    If someone's seat is gone, all are seated anew as they arrived.
    """
    try:
        game = rules.setup.make_game()
    except SetupError as error:
        raise RefusalError("setup", str(error)) from error
    for member in roster.members:
        if not _shows(member.generation, game):
            # Whoever asks for a table knows it, whatever their hello suggested.
            asked = member.key == host
            key = member.key
            roster = _with_generation(roster, key, None) if asked else without(roster, key)
    if len(roster.members) > game.players:
        raise RefusalError("setup", N_("More people are here than that table has seats."))
    roster = replace(roster, rules=Rules.of(Setup.of(game).changed(level=rules.level)))
    fits = all(member.seat < game.players for member in roster.members)
    return roster if fits else _seated(roster, list(range(game.players)))


def moved(roster: Roster, key: str, seat: int) -> Roster:
    """With that member in another seat, which must be free."""
    if seat not in _free_seats(roster):
        raise RefusalError("not_now", N_("That seat is not free."))
    return _seated(roster, [seat if each.key == key else each.seat for each in roster.members])


def drawn(roster: Roster) -> Roster:
    """With everyone's seat drawn by lot."""
    seats = range(roster.rules.setup.make_game().players)
    return _seated(roster, secrets.SystemRandom().sample(seats, len(seats)))
