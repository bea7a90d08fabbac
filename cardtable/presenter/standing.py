"""This module words a stored match's score for a list or a menu."""

from cardtable.engine.telling import AnyTeller
from cardtable.storage.rows import StoredMatch
from cardtable.storage.store import Store
from cardtable.tables.match import Match


def standing(teller: AnyTeller, store: Store, match: StoredMatch) -> str:
    """Return the match's score, without an open hand's points if the person counts those alone."""
    hand = store.latest_hand_of(match.id) if teller.hides_points and match.won is None else None
    if hand and hand.score is None:
        dealt = Match.at(teller.game, hand.record.with_moves([]))
        return teller.standing(dealt.progress(match.seat).totals)
    return teller.standing(match.totals)
