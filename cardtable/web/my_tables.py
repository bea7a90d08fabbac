"""This module lists the tables at which a browser has a place, for the start page."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from cardtable.engine.viewer import Person, Viewer
from cardtable.games import teller_of
from cardtable.online.lobby import token_hash
from cardtable.online.room import Room
from cardtable.online.table_store import Member
from cardtable.web.browser import Browser


class TableSummary(NamedTuple):
    """Holds what tells one table from another. The `score` is empty until a hand is dealt."""

    code: str
    title: str
    others: list[str]
    """These are the names of the other people at the table."""
    score: str
    date: str
    has_replay: bool


def _summary(room: Room, member: Member, person: Person) -> TableSummary:
    roster, hand, score = room.roster, room.hand, ""
    teller = teller_of(roster.rules.setup.make_game(), Viewer(person, me=max(member.seat, 0)))
    if hand:
        # Only finished hands count, since one in play may have points that are still secret.
        state = room.match.states[-1 if room.match.hand_over else 0]
        score = teller.standing(teller.game.match_rule.totals(state)[0].tolist())
    return TableSummary(
        room.code,
        teller.menu_name,
        [each.name for each in roster.members if each != member],
        score,
        f"{datetime.fromtimestamp(room.last_used):%d.%m.%Y}",
        member.key in room.past_matches
        or bool(hand and (hand.final or hand.number > 1 or hand.match > roster.matches + 1)),
    )


def my_tables(rooms: Mapping[str, Room], browser: Browser) -> list[TableSummary]:
    """Return a summary of each of the browser's tables, the one visited last first."""
    visited = filter(None, map(rooms.get, dict.fromkeys(browser.choices.tables)))
    places = ((room, room.member(token_hash(browser.token(room.code)))) for room in visited)
    return [_summary(room, member, browser.person) for room, member in places if member]
