"""Coiffeur's match rule: each team plays every row of its column of the score sheet once.

A row stands for a contract, and multiplies its points by its place, counted from 1. A sheet holds
the multiplied points as [team, sheet row], with OPEN for a row that is yet to be played.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from cardtable.engine import options as check
from cardtable.engine.batch import Array
from cardtable.engine.errors import RecordError, SetupError
from cardtable.engine.match_rule import MatchRule
from cardtable.engine.record import Record, convert
from cardtable.games.jass.coiffeur.rules.state import OPEN, Public

BEST = 257
"""A hand brings at most all card points, and the bonus for nine tricks."""


def _winners(sheet: Array) -> Array:
    """Return who can no longer be caught, or shares a draw, as [match, team]."""
    totals, is_open = sheet.clip(0).sum(2), sheet == OPEN
    reach = totals + BEST * (is_open @ np.arange(1, sheet.shape[2] + 1))
    drawn = ~is_open.any((1, 2)) & (totals[:, 0] == totals[:, 1])
    return (totals > reach[:, ::-1]) | drawn[:, None]


@dataclass(frozen=True)
class FullSheet(MatchRule):
    """Ends a match when the sheet is full, or when one team can no longer be caught."""

    rows: tuple[str, ...]

    def standing(self, record: Record) -> list[int]:
        """Return the record's sheet, one team's column after the other's, once it is checked."""
        columns = [{}, {}] if record.sheet is None else record.sheet
        pair = convert(columns, tuple[dict[str, int], dict[str, int]], "a 'sheet' of two columns")
        sheet = np.array([[self._column(column) for column in pair]])
        if record.totals not in (None, sums := sheet[0].clip(0).sum(1).tolist()):
            raise RecordError(f"'totals' must be the sums of the sheet, {sums}")
        if _winners(sheet).any():
            raise RecordError("by this 'sheet' the match is already over")
        return sheet.ravel().tolist()

    def _column(self, written: dict[str, int]) -> list[int]:
        try:
            known = check.named("row", written, self.rows)
            return [
                check.number(name, known[name], range(BEST * factor + 1)) if name in known else OPEN
                for factor, name in enumerate(self.rows, 1)
            ]
        except SetupError as error:
            raise RecordError(f"in 'sheet': {error}") from None

    def written(self, sheet: Array) -> list[dict[str, Any]]:
        """Return one match's columns as a record has them, with the played rows by name."""
        return [
            {name: points for name, points in zip(self.rows, column, strict=True) if points != OPEN}
            for column in sheet.tolist()
        ]

    def totals(self, state: Public) -> Array:
        return state.totals + state.score

    def winners(self, state: Public) -> Array:
        return _winners(state.sheet)
