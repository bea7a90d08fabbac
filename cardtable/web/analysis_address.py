"""This module makes the addresses of the analysis page, which hold all that the page shows."""

from collections.abc import Sequence
from urllib.parse import urlencode

from cardtable.coach.analyses.code import analysis_code
from cardtable.coach.analyses.tree import Analysis
from cardtable.coach.hand import PastHand

PATH = "analysis"


def state_of(analysis: Analysis, names: Sequence[str]) -> dict[str, str]:
    """Return the parameters for an analysis and its players' names, which a code leaves out."""
    return {"a": analysis_code(analysis)} | {f"n{s}": name for s, name in enumerate(names) if name}


def replay_address(hand: PastHand, ply: int) -> str:
    """Return the address of the board for a finished hand, after `ply` of its moves."""
    return f"{PATH}?{urlencode(state_of(Analysis.of(hand.record, hand.seat, ply), hand.names))}"
