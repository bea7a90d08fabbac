"""This module words what someone has not seen of a match: a latecomer, or a person who was away."""

from collections.abc import Sequence
from typing import Any

from cardtable.engine.viewer import Person, Viewer
from cardtable.games import teller_of
from cardtable.language import LANGUAGES
from cardtable.online import lobby
from cardtable.online import messages as m
from cardtable.online.client_state import PastMatch
from cardtable.online.table_store import DealtHand, Member, TableRoster
from cardtable.tables.match import Match
from cardtable.tables.portraits import portraits


def _as_missed(hand: DealtHand, roster: TableRoster, seat: int) -> m.Missed:
    later = [each.seat for each in roster.members if each.since >= hand.state]
    help_had = hand.stood_in.get(seat, []), hand.assisted
    return m.Missed(hand.match, hand.number, hand.record, later, *help_had)


def past_matches(hands: Sequence[DealtHand], roster: TableRoster) -> dict[str, PastMatch]:
    """Return each member's part in these finished hands by their key, if they had any."""
    ended = max((hand.match for hand in hands if hand.final), default=0)
    names, found = lobby.names(roster), {}
    faces = portraits(names, {each.seat: each.portrait for each in roster.members})
    for each in roster.members:
        if own := [_as_missed(e, roster, each.seat) for e in hands if e.state > each.since]:
            finished = [hand for hand in own if hand.match == ended]
            found[each.key] = PastMatch(roster.rules, each.seat, names, faces, own[-1], finished)
    return found


def missed_hands(
    hands: Sequence[DealtHand], roster: TableRoster, member: Member, seen: int
) -> list[m.Missed]:
    """Return the member's own hands since `seen`, and the rest of this match for the score sheet.

    The last of the table's `hands` is the one in play, and is left out.
    """
    missed = (_as_missed(hand, roster, member.seat) for hand in hands[:-1] if hand.state > seen)
    return [e for e in missed if member.seat not in e.taken_later or e.match == hands[-1].match]


def played_for(hands: Sequence[DealtHand], member: Member, since: int) -> m.PlayedForYou | None:
    """Return what a computer has played for the member in this match from that state on, if any."""
    since = max(since, member.since)

    def moves_in(hand: DealtHand) -> list[str]:
        plies = hand.stood_in.get(member.seat, [])
        return [hand.record.moves[ply] for ply in plies if hand.opening + ply >= since]

    *earlier, present = (moves_in(hand) for hand in hands if hand.match == hands[-1].match)
    count = sum(map(bool, earlier))
    return m.PlayedForYou(present, count) if present or count else None


class HandProgress:
    """Follows the hand in play, so that it can tell latecomers how far that has come."""

    def __init__(self) -> None:
        self._opening = self._next_ply = 0
        self._picture: Any = None

    def message(self, hand: DealtHand, match: Match) -> m.Progress:
        """Return the hand's number and its trick or turn, which all at the table know."""
        if hand.final:
            viewers = {code: Viewer(Person(code)) for code in LANGUAGES}
            return m.Progress({code: e.say("The match is over.") for code, e in viewers.items()})
        if hand.opening != self._opening:
            self._opening, self._next_ply, self._picture = hand.opening, 0, None
        names = [""] * match.game.players
        tellers = {code: teller_of(match.game, Viewer(Person(code), names)) for code in LANGUAGES}
        for update in match.updates(0, self._next_ply):
            self._picture = tellers["en"].beats(self._picture, update)[-1].picture
        self._next_ply, texts = match.ply + 1, {}
        for code, teller in tellers.items():
            caption = teller.caption(self._picture, match.number)
            _number, chapter = teller.chapter(self._picture)
            texts[code] = (
                caption if chapter.lower() in caption.lower() else f"{caption} · {chapter}"
            )
        return m.Progress(texts)
