"""A friend's code holds a deal to play or an analysis to look at. This module takes both in."""

from functools import lru_cache

from cardtable.coach.analyses.code import has_code, resembles_code
from cardtable.engine.errors import RecordError
from cardtable.games import game_of
from cardtable.games.codes import find_deal
from cardtable.language import N_, _
from cardtable.storage.settings import Settings, Setup
from cardtable.storage.store import Store
from cardtable.tables.local import LocalTable

TITLE = N_("Play a friend’s deal")
EXAMPLE = "XXXXX-XXXXX-XXXXX-XXXXX"


def explanation() -> str:
    """Say where a code comes from, and what it does."""
    deal = _("Every result sheet shows its deal’s code. Type or paste one to get the same cards.")
    return f"{deal} {_('The code of an analysis opens here too.')}"


@lru_cache(maxsize=1)  # the window asks at every frame
def is_analysis(text: str) -> bool:
    """Tell whether a text holds an analysis's code, or what looks like one and no deal's."""
    if has_code(text):
        return True
    try:
        find_deal(text)
    except RecordError:
        return resembles_code(text)
    return False


def table_for(text: str, settings: Settings, store: Store) -> LocalTable:
    """Begin a match with the deal whose code is in the text, or raise a RecordError."""
    usual = settings.setup_for((deal := find_deal(text)).game)
    setup = Setup.of(game_of(deal)).changed(level=usual.level, partner=usual.partner)
    return LocalTable.new(setup, store, deal)
