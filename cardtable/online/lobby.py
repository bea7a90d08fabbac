"""This module decides who sits where. A change returns a new roster or raises a RefusalError."""

import hashlib
import re
import secrets
from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from cardtable.engine.batch import NOBODY
from cardtable.engine.errors import SetupError
from cardtable.language import N_
from cardtable.online.messages import FULL, Hello, RefusalError, Rules, TechnicalRefusalError
from cardtable.online.table_store import Member, TableRoster
from cardtable.storage.settings import LONGEST_NAME, Setup
from cardtable.tables.match import COMPUTER_NAMES
from cardtable.tables.portraits import FOR_PEOPLE

MOST_SEATLESS = 4
"""So many people may wait in line at a table whose seats are all taken."""


def token_hash(token: str) -> str:
    """Return a token's hash, which the server stores so that its file gives no seat away."""
    return hashlib.sha256(token.encode()).hexdigest()


def new_token() -> str:
    """Return a new secret of 192 random bits."""
    return secrets.token_urlsafe(24)


def _free_seats(roster: TableRoster) -> list[int]:
    taken = {member.seat for member in roster.members}
    return [seat for seat in range(roster.rules.setup.make_game().players) if seat not in taken]


def names(roster: TableRoster) -> list[str]:
    """Return the name at each seat, with computers' names in the empty ones."""
    by_seat = {member.seat: member.name for member in roster.members}
    taken = {name.casefold() for name in by_seat.values()}
    spare = (name for name in COMPUTER_NAMES if name.casefold() not in taken)
    by_seat |= dict(zip(_free_seats(roster), spare, strict=False))
    return [by_seat[seat] for seat in sorted(by_seat)]


def changed(roster: TableRoster, key: str, **changes: Any) -> TableRoster:
    """Return the roster with these fields of one member replaced."""

    def each_of(members: list[Member]) -> list[Member]:
        return [replace(each, **changes) if each.key == key else each for each in members]

    return replace(roster, members=each_of(roster.members), waiting=each_of(roster.waiting))


def _stem(name: str) -> str:
    """Return as much of a name as leaves room for a number."""
    return name[: LONGEST_NAME - 2].rstrip()


def _namesake(roster: TableRoster, name: str) -> Member | None:
    """Return the member of that name who has left, and so may be back in another browser."""
    left = (each for each in roster.members if each.left)
    return next((each for each in left if each.name.casefold() == name.casefold()), None)


def _newcomer(roster: TableRoster, name: str, portrait: int, key: str) -> Member:
    """Return a member without a seat, whose name is tidied, and numbered if it is taken."""
    # Split first, since the only space that Python calls printable is the ASCII one.
    words = ("".join(filter(str.isprintable, word)) for word in name.split())
    name = " ".join(filter(None, words))[:LONGEST_NAME].rstrip() or "Player"
    others = (each for each in (*roster.members, *roster.waiting) if each.key != key)
    taken = {each.name.casefold() for each in others if not each.left}
    numbered = (f"{_stem(name)} {number}" for number in range(2, len(taken) + 2))
    name = next(each for each in (name, *numbered) if each.casefold() not in taken)
    return Member(name, key, NOBODY, portrait if portrait in FOR_PEOPLE else 0)


def introduced(roster: TableRoster, key: str, name: str, portrait: int) -> TableRoster:
    """Return the roster with one member under another name and portrait."""
    new = _newcomer(roster, name, portrait, key)
    return changed(roster, key, name=new.name, portrait=new.portrait)


def vacancies(roster: TableRoster) -> list[int]:
    """Return the seats that latecomers can get: the computers', then those that people left.

    The computers' seats come last first, so that the remaining computers keep their names.
    """
    return [*_free_seats(roster)[::-1], *(each.seat for each in roster.members if each.left)]


def seatless(roster: TableRoster) -> list[Member]:
    """Return the latecomers at the end of the line, for whom no seat is vacant any more."""
    return roster.waiting[len(vacancies(roster)) :]


def free_places(roster: TableRoster) -> int:
    """Return how many more people can join the table."""
    return max(len(vacancies(roster)) - len(roster.waiting), 0)


def require_place(roster: TableRoster, would_wait: bool) -> None:
    """Refuse a newcomer unless there is a seat or, for one who `would_wait`, a place in line."""
    if not (free_places(roster) or (would_wait and len(seatless(roster)) < MOST_SEATLESS)):
        raise RefusalError("table_full", FULL)


def joined(roster: TableRoster, hello: Hello, key: str, late: bool) -> TableRoster:
    """Return the roster with a newcomer in the first free seat or, if `late` or full, in line."""
    require_place(roster, hello.wait)
    new = _newcomer(roster, hello.name, hello.portrait, key)
    if _namesake(roster, new.name):
        return replace(roster, waiting=[new, *roster.waiting])
    if late or not free_places(roster):
        return replace(roster, waiting=[*roster.waiting, new])
    return replace(roster, members=[*roster.members, replace(new, seat=_free_seats(roster)[0])])


def second_self_first(roster: TableRoster, leaver: Member) -> TableRoster:
    """Return the roster with whoever waits under the leaver's numbered name first, and unnumbered.

    That is the same person in another browser, whose old seat the host has freed for them.
    """
    for each in roster.waiting:
        if re.fullmatch(rf"{re.escape(_stem(leaver.name))} \d", each.name, re.IGNORECASE):
            others = [one for one in roster.waiting if one != each]
            return replace(roster, waiting=[replace(each, name=leaver.name), *others])
    return roster


def returned(roster: TableRoster, member: Member) -> TableRoster:
    """Return the roster with a member back who had left, numbered if their name is taken now."""
    roster = changed(roster, member.key, left=False)
    return introduced(roster, member.key, member.name, member.portrait)


def latecomers_seated(roster: TableRoster, present: Collection[str], state: int) -> TableRoster:
    """Return the roster with the `present` latecomers in the vacant seats, from that state on."""
    here = [each for each in roster.waiting if each.key in present and each not in seatless(roster)]
    own = {each.key: old.seat for each in here if (old := _namesake(roster, each.name))}
    spare = (seat for seat in vacancies(roster) if seat not in own.values())
    new = [replace(e, seat=own[e.key] if e.key in own else next(spare), since=state) for e in here]
    kept = [each for each in roster.members if each.seat not in {one.seat for one in new}]
    waiting = [each for each in roster.waiting if each.key not in {one.key for one in new}]
    return replace(roster, members=kept + new, waiting=waiting)


def line_seated(roster: TableRoster) -> TableRoster:
    """Return a lobby's roster with its free seats given to those who wait, present or not."""
    return latecomers_seated(roster, {each.key for each in roster.waiting}, roster.states)


def back_in_lobby(roster: TableRoster, states: int, matches: int) -> TableRoster:
    """Return the roster for a new lobby, without those who have left and with the latecomers."""
    roster = line_seated(replace(roster, states=states, matches=matches))
    return replace(roster, members=[each for each in roster.members if not each.left])


def without(roster: TableRoster, key: str) -> TableRoster:
    """Return the roster without that member, whether seated or waiting."""
    members = [each for each in roster.members if each.key != key]
    waiting = [each for each in roster.waiting if each.key != key]
    return replace(roster, members=members, waiting=waiting)


def _seated(roster: TableRoster, seats: list[int]) -> TableRoster:
    pairs = zip(roster.members, seats, strict=False)
    return replace(roster, members=[replace(member, seat=seat) for member, seat in pairs])


def configured(roster: TableRoster, rules: Rules, host: Member | None = None) -> TableRoster:
    """Return the roster under new rules.

    If someone's seat no longer exists, all are seated anew in the order of their arrival. If the
    seats are too few, those who came last wait in line, but never the `host`.
    """
    try:
        game = rules.setup.make_game()
    except SetupError as error:
        raise TechnicalRefusalError("setup", str(error)) from error
    surplus = sorted(roster.members, key=lambda each: each != host)[game.players :]
    line = [*(replace(each, seat=NOBODY) for each in surplus), *roster.waiting]
    roster = replace(roster, members=[e for e in roster.members if e not in surplus], waiting=line)
    roster = replace(roster, rules=Rules.of(Setup.of(game).changed(level=rules.level)))
    fits = all(member.seat < game.players for member in roster.members)
    return roster if fits else _seated(roster, list(range(game.players)))


def moved(roster: TableRoster, key: str, seat: int) -> TableRoster:
    """Return the roster with one member in another seat, which must be free."""
    if seat not in _free_seats(roster):
        raise RefusalError("not_now", N_("That seat is not free."))
    return _seated(roster, [seat if each.key == key else each.seat for each in roster.members])


def partnered(roster: TableRoster, member: Member, seat: int) -> TableRoster:
    """Return the roster with the person in that seat as the member's partner.

    Whoever sat in the partner's seat gets theirs.
    """
    sides, seats = roster.rules.setup.make_game().sides, [each.seat for each in roster.members]
    mates = [s for s, side in enumerate(sides) if side == sides[member.seat] and s != member.seat]
    if not mates or seat not in seats or seat == member.seat:
        raise TechnicalRefusalError("not_now", "That seat has nobody who could be your partner.")
    swapped = {seat: mates[0], mates[0]: seat}
    return _seated(roster, [swapped.get(each, each) for each in seats])


def drawn(roster: TableRoster) -> TableRoster:
    """Return the roster with everyone's seat drawn by lot."""
    seats = range(roster.rules.setup.make_game().players)
    return _seated(roster, secrets.SystemRandom().sample(seats, len(seats)))
