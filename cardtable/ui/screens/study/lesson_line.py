"""The result dialog has a line that names the hand's costliest lesson."""

from functools import cached_property

from cardtable.art.theme import BAD_ROW, BODY, BUTTON, CRIMSON, GOOD_ROW, INK, ON_PAPER, SMALL, TEAL
from cardtable.coach.continuations import told
from cardtable.coach.hand import PastHand
from cardtable.coach.review_queue import Coach
from cardtable.coach.wording import all_sound, grade_name, title_of, without_faults
from cardtable.engine.telling import AnyTeller
from cardtable.games import GAMES
from cardtable.language import _
from cardtable.tables.match import Match
from cardtable.ui.app import App
from cardtable.ui.kit import Box, Control, Frame
from cardtable.ui.screens.study.lesson import LessonScene


class LessonLine:
    """Draws that line when it is called, or a note while the hand's review is still running."""

    def __init__(self, app: App, coach: Coach, teller: AnyTeller) -> None:
        self.app, self.coach, self.teller = app, coach, teller

    @classmethod
    def of(cls, app: App, hand: PastHand, teller: AnyTeller) -> "LessonLine | None":
        """Start the hand's review in the background, or return None if it gets no review."""
        wanted = app.settings.auto_review and hand.stored_as is not None
        has_review = GAMES[hand.record.game].review_model is not None
        return cls(app, app.reviews.add(hand), teller) if wanted and has_review else None

    @cached_property
    def _pictures(self) -> list[object]:
        return told(Match.at(self.teller.game, self.coach.hand.record), self.teller).pictures

    def __call__(self, ui: Frame, box: Box) -> None:
        coach, icon, words = self.coach, (box.x + 24, box.centery), (box.x + 48, box.centery)
        if not coach.review.complete:
            ui.box(box, ON_PAPER.panel, 10)
            ui.icon("learn", icon, ON_PAPER.quiet)
            busy = coach in self.app.reviews.queue
            busy_text = _("The coach is looking at your moves…")
            text = busy_text if busy else _("The review was stopped.")
            ui.text(text, words, BODY, ON_PAPER.quiet, width=box.w - 60)
        elif (ply := coach.costliest) is None:
            is_fine = all_sound(verdicts := coach.review.verdicts.values())
            ui.box(box, GOOD_ROW if is_fine else ON_PAPER.panel, 10)
            ui.icon("check" if is_fine else "learn", icon, TEAL if is_fine else ON_PAPER.quiet)
            text = without_faults(self.teller.viewer, verdicts)
            ui.text(text, words, BODY, INK, width=box.w - 60)
        else:
            verdict = coach.review.verdicts[ply]
            teach = lambda: self.app.open(LessonScene(self.app, coach, ply))
            ui.box(box, BAD_ROW, 10, CRIMSON if ui.control(Control("lesson", box, teach)) else None)
            ui.icon("learn", icon, CRIMSON)
            cost = f"{_(grade_name(verdict.chosen))} · −{verdict.chosen.loss:.0f}"
            taken = ui.text(cost, (box.right - 36, box.centery), SMALL, CRIMSON, "right")
            title = title_of(self.teller, coach.lesson(ply), verdict.best.move, self._pictures[ply])
            ui.text(title, words, BUTTON, INK, width=box.w - taken - 96)
            ui.icon("next", (box.right - 20, box.centery), CRIMSON, 14)
