"""This screen is the report after a match, which fills in while the hands are reviewed."""

from collections.abc import Sequence
from functools import partial

from cardtable.art import theme
from cardtable.art.theme import ON_PAPER, Style
from cardtable.coach.hand import PastHand
from cardtable.coach.match_review import MatchHand, MatchReview, has_report
from cardtable.language import _
from cardtable.presenter.report import TITLE, MoveCard, ReportPresenter
from cardtable.storage.rows import StoredHand
from cardtable.ui.app import App, Dialog, Scene
from cardtable.ui.kit import Box, Control, Frame, Point, around, columns
from cardtable.ui.kit.prose import figure_with
from cardtable.ui.kit.widgets import button, dialog, label
from cardtable.ui.screens.common.pager import ROW, Pager, draw_row
from cardtable.ui.screens.study import report_charts as charts
from cardtable.ui.screens.study.lesson import LessonScene
from cardtable.ui.screens.study.replay import ReplayScene
from cardtable.ui.screens.table.result import DialogButton


def report_offers(app: App, hand: int | None, offers: Sequence[DialogButton]) -> list[DialogButton]:
    """Return the button for the report, if the stored hand with that id has ended its match.

    The report repeats the first and the last of the result dialog's `offers`.
    """
    stored = None if hand is None else app.store.hand(hand)
    if not stored or not has_report([stored]):
        return []
    show = lambda: app.open(ReportScene(app, app.store.hands_of(stored.match.id), offers))
    return [DialogButton("report", _(TITLE), show)]


def _draw_marker(ui: Frame, at: Point, letter: str) -> None:
    ui.disc(at, 27, theme.CRIMSON if letter else theme.TEAL, theme.WHITE, 1.5)
    if letter:
        ui.text(letter, at, theme.STRONG, theme.PAPER, "centre")
    else:
        ui.icon("check", at, theme.PAPER, 13)


class HandsDialog(Dialog):
    """Lists what each hand added to the lead and to its parts. A row opens that hand's review."""

    def __init__(self, app: App, report: ReportPresenter) -> None:
        super().__init__(app)
        self.report, self.pager = report, Pager(len(report.review.hands), 9)

    def scroll(self, steps: int) -> None:
        self.pager.turn(steps)

    def _review(self, hand: PastHand) -> None:
        self.app.open(ReplayScene(self.app, hand, reviewing=True))

    def draw(self, ui: Frame) -> None:
        report = self.report
        height = 640 if self.pager.count > self.pager.rows else 104 + ROW * self.pager.count
        box = dialog(ui, 900, height, _(report.words.all_hands), self.close)
        for row, index in enumerate(self.pager.shown):
            hand, place = report.review.hands[index], Box(box.x, box.y + ROW * row, box.w, ROW - 8)
            texts = [_(report.words.numbered).format(number=hand.number)]
            texts += [f"{name}  {figure}" for name, figure in report.row(hand)]
            cells = list(zip(texts, (0.16, 0.22, 0.31, 0.31), strict=True))
            draw_row(ui, ("hand", index), place, cells, partial(self._review, hand.hand))
        ui.controls.prefer(("hand", self.pager.start))
        self.pager.draw(ui, box.centerx, box.bottom - 22)


class ReportScene(Scene):
    """Shows the report of a stored match. A, B and C open the lessons of its turning points."""

    def __init__(
        self, app: App, stored: Sequence[StoredHand], offers: Sequence[DialogButton] = ()
    ) -> None:
        """At a table, the first of the `offers` leaves it, and the last begins the next match."""
        super().__init__(app)
        match, self.offers = stored[-1].match, offers
        hands = [MatchHand.stored(each) for each in stored]
        review = MatchReview(hands, app.reviews)
        self.board = app.board(review.game, match.names, match.seat)
        self.report = ReportPresenter(review, self.board.teller, match.online)

    def tick(self) -> None:
        self.app.dirty |= self.report.pending and self.report.tick()

    tick_covered = tick

    def closed(self) -> None:
        self.report.review.close()

    def show(self, card: MoveCard) -> None:
        """Open a turning point's lesson, or the replay at the good move."""
        hand, ply = card.move.hand, card.move.ply
        assert hand.coach
        if card.letter:
            self.app.open(LessonScene(self.app, hand.coach, ply, _(TITLE)))
        else:
            self.app.open(replay := ReplayScene(self.app, hand.hand))
            replay.go(replay.stop_of[ply])

    def draw(self, ui: Frame) -> None:
        ui.theme, report, box = ON_PAPER, self.report, around(ui.area.center, 1200, 752)
        ui.surface.fill(theme.PAPER)
        charts.draw_banner(ui, Box(box.topleft, (box.w, 104)), report, self.board.theme)
        places = columns(Box(box.x, box.y + 120, box.w, 300), 4, 16)
        graph = charts.draw_lead(ui, places[0].union(places[1]), report)
        charts.draw_luck(ui, places[2], report)
        charts.draw_accuracy(ui, places[3], report)
        self._draw_markers(ui, graph)
        self._draw_moves(ui, Box(box.x, box.y + 464, box.w, 220), report.cards)
        self._draw_buttons(ui, Box(box.x, box.bottom - 48, box.w, 48))

    def _draw_markers(self, ui: Frame, graph: Box) -> None:
        for card, (x, y), shift in self.report.markers:
            _draw_marker(
                ui, at := (graph.x + x * graph.w, graph.y + y * graph.h + shift), card.letter
            )
            show = partial(self.show, card)
            ui.controls.add(Control(("marker", card.letter), around(at, 28), show, focusable=False))

    def _draw_moves(self, ui: Frame, box: Box, cards: Sequence[MoveCard]) -> None:
        report, places, y = self.report, columns(box, 4, 16), box.y - 17
        label(ui, _("Turning points"), (box.x, y), 220)
        at = places[2].right, y
        ui.text(report.left_out_note, at, theme.SMALL, ON_PAPER.quiet, "right", 660)
        if not any(card.letter for card in cards):
            ui.box(room := places[0].union(places[2 if cards else 3]), ON_PAPER.panel, 14)
            ui.text(report.without_faults, room.center, theme.BODY, ON_PAPER.quiet, "centre")
        for card, place in zip(cards, places, strict=False):
            if not card.letter:
                label(ui, _("Well played"), (places[3].x, y), 280)
            self._draw_move(ui, place if card.letter else places[3], card)

    def _draw_move(self, ui: Frame, box: Box, card: MoveCard) -> None:
        x, show = box.x + 20, partial(self.show, card)
        fill, edge = (theme.WHITE, theme.CARD_EDGE) if card.letter else (theme.GOOD_ROW, "#BFDCCB")
        ui.box(box, fill, 14, edge, 1.5)
        ui.controls.add(Control(("card", card.letter), box, show, focusable=False))
        _draw_marker(ui, (x + 12, box.y + 28), card.letter)
        ui.text(card.place, (x + 32, box.y + 28), theme.SMALL, ON_PAPER.quiet, width=box.w - 64)
        ui.paragraph(
            card.title, Box(x, box.y + 42, box.w - 32, 38), theme.NAME, theme.INK, middle=True
        )
        for index, (move, word, name) in enumerate(card.moves):
            place = Box(x + 70 * index, box.y + 84, 60, 40 if card.is_opening else 92)
            self.board.draw_move(ui, move, place)
            if card.is_opening:
                below = Box(place.x - 4, place.bottom + 2, 68, 54)
                ui.paragraph(name, below, theme.CAPTION, theme.INK, "centre")
            colour = theme.TEAL if bool(index) == bool(card.letter) else theme.CRIMSON
            ui.text(word, (place.centerx, box.y + 194), theme.STRONG, colour, "centre", 70)
        x, width = x + 144, box.right - x - 160
        ui.text(card.cost_label, (x, box.y + 91), theme.STRONG, ON_PAPER.quiet, width=width)
        cost = str(card.cost.figure), Style(27, 700), theme.INK
        figure_with(
            ui, (x, box.y + 117), cost, (card.cost.unit, theme.STRONG, theme.INK), width + 10
        )
        ui.text(card.cost.basis, (x, box.y + 143), theme.CAPTION, ON_PAPER.quiet, width=width + 10)
        text, icon = (_("Lesson"), "learn") if card.letter else (_("Show"), "eye")
        button(ui, ("move", card.letter), Box(x, box.y + 164, width, 40), text, show, icon)
        if card.letter:
            ui.controls.shortcuts[ord(card.letter.lower())] = show

    def _draw_buttons(self, ui: Frame, box: Box) -> None:
        app, report = self.app, self.report
        first = self.offers[0] if self.offers else DialogButton("back", _("Back"), self.leave)
        leave, hands, progress = columns(Box(box.topleft, (592, box.h)), 3, 14)
        button(ui, first.key, leave, first.label, first.action, "back")
        show = lambda: app.open(HandsDialog(app, report))
        button(ui, "hands", hands, _(report.words.all_hands), show, "menu")
        show_progress = partial(app.open_progress, report.game.name)
        button(ui, "progress", progress, _("Progress"), show_progress, "chart")
        for main in self.offers[-1:]:
            place = Box(box.right - 288, box.y, 288, box.h)
            button(ui, main.key, place, main.label, main.action, "again", "main")
        ui.controls.prefer(self.offers[-1].key if self.offers else first.key)

    def escape(self) -> None:
        self.offers[0].action() if self.offers else self.leave()
