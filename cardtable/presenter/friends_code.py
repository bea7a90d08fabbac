"""A friend's code holds a deal to play or an analysis to look at. This module takes both in."""

from cardtable.coach.analyses.code import SHORTEST
from cardtable.games import game_of
from cardtable.games.codes import characters, read_code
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


def is_analysis(code: str) -> bool:
    """Tell whether the code is too long to be a deal's."""
    return len(characters(code)) >= SHORTEST


def table_for(code: str, settings: Settings, store: Store) -> LocalTable:
    """Begin a match with the code's deal at the person's usual levels, or raise a RecordError."""
    usual = settings.setup_for((deal := read_code(code)).game)
    setup = Setup.of(game_of(deal)).changed(level=usual.level, partner=usual.partner)
    return LocalTable.new(setup, store, deal)
