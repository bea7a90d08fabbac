"""This module counts the matches that each person has played and won at one table."""

from collections.abc import Collection

from msgspec.structs import replace

from cardtable.online.messages import Standing
from cardtable.online.table_store import DealtHand, TableRoster

_MOST_PEOPLE = 12
"""Beyond so many people, those whose last match lies furthest back are forgotten."""


def with_match(roster: TableRoster, last: DealtHand, winners: Collection[int]) -> TableRoster:
    """Return the roster with the match that this hand has ended in its standings.

    No match counts twice, and none counts for someone who left it to a computer.
    """
    if not winners or last.match <= roster.last_counted:
        return roster
    standings = dict(roster.standings)
    for each in roster.members:
        if not (each.left and each.seat in last.stood_in):
            before = standings.pop(each.key, Standing(each.name, 0, 0))
            won = before.won + (each.seat in winners)
            standings[each.key] = Standing(each.name, won, before.played + 1)
    standings = dict([*standings.items()][-_MOST_PEOPLE:])
    return replace(roster, standings=standings, last_counted=last.match)


def ranked(roster: TableRoster) -> list[Standing]:
    """Return the standings under the people's present names, with the most wins first."""
    names = {each.key: each.name for each in roster.members}
    named = [replace(e, name=names.get(key, e.name)) for key, e in roster.standings.items()]
    return sorted(named, key=lambda each: (-each.won, each.played))
