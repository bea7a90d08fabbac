"""This module shows a stored hand's replay and review, and its match's report, at `hand-ID`.

Without a `show` in its query, the address leads back to the hand's match in History.
"""

from collections.abc import Sequence
from functools import cached_property

from cardtable.coach.hand import PastHand
from cardtable.coach.match_review import MatchHand, has_report
from cardtable.language import N_
from cardtable.storage.rows import StoredHand
from cardtable.storage.settings import Setup
from cardtable.tables.local import LocalTable
from cardtable.tables.match import Match
from cardtable.web import pages
from cardtable.web.app.app import App, Fields, NoSuchPageError, Redirect
from cardtable.web.app.local_session import LocalSession, TableScreen
from cardtable.web.app.match import stored_id


class PastHandSession(LocalSession):
    """Holds a finished hand, at a table at which nobody plays."""

    BACK = N_("Back")

    def __init__(self, app: App, hand: StoredHand) -> None:
        match = Match.at(game := hand.match.setup.make_game(), hand.record, hand.number)
        table = LocalTable(Setup.of(game).changed(level="easy"), match, None, hand.match.seat)
        table.names = hand.match.names
        super().__init__(app, f"hand-{hand.id}", table)
        self.stored = hand
        self._keep_last(PastHand.stored(hand))

    @cached_property
    def _hands_of_report(self) -> list[MatchHand]:
        hands = self.app.store.hands_of(self.stored.match.id)
        return [MatchHand.stored(each) for each in hands] if has_report(hands) else []

    @property
    def finished_match(self) -> Sequence[MatchHand]:
        return self._hands_of_report

    @property
    def is_alone(self) -> bool:
        return not self.stored.match.online


class PastHandScreen(TableScreen):
    """Shows only the pages that look back. An unfinished hand has none, as they show all cards."""

    session: PastHandSession

    def __init__(self, app: App, argument: str) -> None:
        super().__init__(app, argument)
        hand = app.store.hand(stored_id(argument))
        if not hand or hand.score is None:
            raise NoSuchPageError
        self.session = PastHandSession(app, hand)

    def page(self, query: Fields) -> str | Redirect:
        if query.get("show") in pages.LOOKING_BACK and self.select_page(query).looks_back:
            return super().page(query)
        return Redirect(f"history-{self.session.stored.match.id}")
