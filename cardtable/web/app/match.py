"""This module shows a stored match against the computers, at the address `match-ID`."""

from collections.abc import Mapping, Sequence

from cardtable.coach.hand import PastHand
from cardtable.coach.match_review import MatchHand, has_report
from cardtable.engine.errors import SetupError
from cardtable.language import _
from cardtable.presenter import levels
from cardtable.presenter.history import ONLY_ON_THE_DESKTOP
from cardtable.storage.settings import Setup
from cardtable.tables.local import LocalTable
from cardtable.web import pages
from cardtable.web.app.app import App, Download, Fields, NoSuchPageError, Redirect
from cardtable.web.app.local_session import ComputerSession, TableScreen
from cardtable.web.table_session import guide_pointers


def stored_id(argument: str) -> int:
    """Return the id of a match or a hand in an address, or raise if it is none."""
    if not (argument.isascii() and argument.isdecimal() and len(argument) < 19):
        raise NoSuchPageError
    return int(argument)


def address_of(table: LocalTable) -> str:
    """Return the address of a stored table."""
    return f"match-{table.match_id}"


def new_match(app: App, setup: Setup) -> Redirect:
    """Store a new match, and lead to its table."""
    return Redirect(address_of(LocalTable.new(setup, app.store)))


class MatchSession(ComputerSession):
    """Adds help, drills, the guide, and the review of each hand and of the whole match."""

    def __init__(self, app: App, code: str, table: LocalTable) -> None:
        super().__init__(app, code, table)
        self.presenter.asks_drills = app.settings.drills
        self.presenter.guide = app.profile.guide(table.game.name, guide_pointers(self.offers_help))
        self._finished_match: list[MatchHand] = []
        self.other_level: levels.Suggestion | None = None
        """This is offered with the match's result, after a clear run of wins or losses."""
        hands = app.store.hands_of(table.match_id or 0, last=2)
        if finished := [each for each in hands if each.score is not None]:
            self._keep_last(PastHand.stored(finished[-1]))

    @property
    def finished_match(self) -> Sequence[MatchHand]:
        return self._finished_match

    @property
    def offers_help(self) -> bool:
        return self.app.settings.hints

    def take_request(self, form: Mapping[str, str]) -> None:
        if "ready" in form:
            self.presenter.poll()

    def flush(self, at_once: bool = False) -> None:
        super().flush(at_once)
        table, result = self.table, self.presenter.result
        if result and result.record == table.match.record:
            self._keep_last(PastHand.at(table, result.record, self.presenter.number))
            if result.match_winners and not (self._finished_match or table.day):
                self._finish_match()

    def _finish_match(self) -> None:
        store = self.app.store
        if has_report(hands := store.hands_of(self.table.match_id or 0)):
            self._finished_match = [MatchHand.stored(each) for each in hands]
        self.other_level = levels.suggestion(store, self.table.setup, self.drawing.viewer)


class MatchScreen(TableScreen):
    """Goes on with a match from where it stands. A finished one shows its last result."""

    session: MatchSession

    def __init__(self, app: App, argument: str) -> None:
        super().__init__(app, argument)
        hand = app.store.latest_hand_of(stored_id(argument))
        if not hand or hand.match.online:
            raise NoSuchPageError
        if not hand.match.setup.has_only_levels:
            raise SetupError(_(ONLY_ON_THE_DESKTOP))
        table = LocalTable.resume(hand, app.store)
        self.session = MatchSession(app, address_of(table), table)

    def select_page(self, query: Fields) -> pages.Page:
        page = super().select_page(query)
        return page._replace(variables=page.variables | {"other_level": self.session.other_level})

    def page(self, query: Fields) -> str | Redirect:
        table = self.session.table
        if table.day:
            return Redirect(f"daily-{table.game.name}?day={table.day}")
        if (address := address_of(table)) != self.session.code:
            return Redirect(address)
        return super().page(query)

    def submit(self, query: Fields, form: Fields) -> Redirect | Download | None:
        if "other_level" in form and (found := self.session.other_level):
            usual = self.app.settings.setup_for(found.setup.game)
            self.app.profile.choose_setup(usual.changed(level=found.setup.level))
            return new_match(self.app, found.setup.changed(seed=None))
        return super().submit(query, form)
