"""This module asks for a hand of Coiffeur that is to be analysed. See `engine.entry`.

A draft is the hand's record while it is being set up. Each team plays every row of its column of
the score sheet once, at the row's factor. A person gives only the free rows and the two totals.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from cardtable.engine.entry import Field, Option
from cardtable.engine.record import Record, tidy
from cardtable.games.jass.coiffeur.game import Coiffeur
from cardtable.games.jass.coiffeur.rules.sheet import BEST
from cardtable.games.jass.coiffeur.telling import slate
from cardtable.games.jass.partnership.entry import TeamEntry
from cardtable.games.jass.telling.words import teams
from cardtable.language import N_

_FREE_ROWS = {"ours": N_("Our free rows"), "theirs": N_("Their free rows")}


class CoiffeurEntry(TeamEntry):
    """Asks for each team's free rows."""

    game: Coiffeur

    def _sheet(self, draft: Record) -> list[dict[str, int]]:
        """Return by team what the draft has in those rows that this rule set has."""
        columns: Sequence[dict[str, int]] = draft.sheet or ({}, {})
        return [
            {tidy(row): points for row, points in column.items() if tidy(row) in self.game.rows}
            for column in columns
        ]

    def fields(self, draft: Record) -> list[Field]:
        fields, sheet = super().fields(draft), self._sheet(draft)
        for team, (name, title) in zip(teams(self.viewer), _FREE_ROWS.items(), strict=True):
            options = []
            for number, row in enumerate(self.game.rows):
                art, label, _note = slate.row(self.viewer, row)
                is_free, factor = row not in sheet[team], str(number + 1)
                options.append(Option(number, f"{label} ×{factor}", is_free, art, factor))
            fields.append(Field(name, self.viewer.say(title), options, len(options) // 2))
        return fields

    def answered(self, draft: Record, name: str, value: int) -> Record:
        if name not in _FREE_ROWS:
            return super().answered(draft, name, value)
        sheet, row = self._sheet(draft), self.game.rows[value]
        column = sheet[dict(zip(_FREE_ROWS, teams(self.viewer), strict=True))[name]]
        if column.pop(row, None) is None:
            column[row] = 0
        return replace(draft, sheet=sheet)

    def completed(self, draft: Record) -> Record:
        """Spread each total over the rows that are played. No move depends on how it is spread."""
        sheet = self._sheet(draft)
        for column, total in zip(sheet, draft.totals or (), strict=False):
            if sum(column.values()) != total:
                for row in column:
                    column[row] = min(total, BEST * (self.game.rows.index(row) + 1))
                    total -= column[row]
        return replace(draft, sheet=sheet)
