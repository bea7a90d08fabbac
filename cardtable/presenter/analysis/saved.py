"""This module saves a board's analysis as it changes, and words the list of the saved ones."""

from cardtable.coach.analyses.code import analysis_code
from cardtable.coach.analyses.tree import Analysis
from cardtable.language import N_
from cardtable.presenter.analysis.situation import Situation
from cardtable.storage.analyses import AnalysisStore

TITLE = N_("My analyses")
NONE_YET = N_("Each hand that you analyse is kept here. It never counts for your rating.")
DELETE_QUESTION = N_("Delete this analysis?")
DELETE_WARNING = N_("Its cards and all its lines are deleted for good.")


def own_cards(s: Situation) -> list[int]:
    """Return the cards by which the person knows an analysis in the list."""
    return sorted(s.cards((s.analysis.draft.hands or {s.seat: ()})[s.seat]))


def save_received(store: AnalysisStore, analysis: Analysis) -> int:
    """Save an analysis that came as a code unless it is saved already, and return its id."""
    return store.find(code := analysis_code(analysis)) or store.save(code)


class AnalysisSaver:
    """Saves a board's analysis after each change, always in one row until a new hand begins."""

    def __init__(self, store: AnalysisStore) -> None:
        self.store = store
        self.row: int | None = None
        self.code = ""
        """This is the code that the `row` was last given."""
        self._latest: object = None
        self._left: list[tuple[object, int | None, str]] = []
        """These are the hands that were left behind, each with its row and its code."""

    def begin(self, analysis: Analysis, row: int | None) -> None:
        """Go on from that analysis, which may be saved already in a `row`."""
        self.row, self.code = row, analysis_code(analysis)
        self._latest = analysis.draft, analysis.lines

    def keep(self, analysis: Analysis, is_new: bool) -> None:
        """Save the changed analysis, and if it `is_new` beside the one before."""
        if is_new:
            self._left.append((self._latest, self.row, self.code))
            self.row = None
        self._latest, hands = (analysis.draft, analysis.lines), analysis.draft.hands
        if restored := [each for each in self._left if each[0] == self._latest]:
            if self.row is not None:
                self.store.delete(self.row)
            self._left.remove(restored[0])
            _hand, self.row, self.code = restored[0]
        row = self.row
        if hands is None or any(hands):
            code = analysis_code(analysis)
            self.row, self.code = self.store.save(code, row, self.code), code
            return
        if row is not None:  # its last card has been put back
            self.store.delete(row)
        self.row = None
