"""These functions draw the banner and the three charts of a match's report."""

from collections.abc import Sequence

from cardtable.art import theme
from cardtable.art.theme import ON_PAPER, Style, Theme
from cardtable.language import _
from cardtable.presenter.report import ReportPresenter
from cardtable.ui.kit import Box, Frame, Point, stroke
from cardtable.ui.kit.widgets import card, meter
from cardtable.ui.portraits import draw_avatar

_TOTAL, _BEHIND, _LEVEL_BAR = Style(40, 700), "#6B4590", "#CDC2A5"


def draw_banner(ui: Frame, box: Box, report: ReportPresenter, colours: Theme) -> None:
    """Draw the winners, the final totals and the other players."""
    viewer, y, x = report.viewer, box.centery, box.x + 58
    ui.box(box, colours.ground, 14)
    for seat in report.review.winners:
        draw_avatar(ui, viewer, seat, (x, y), 68, theme.GOLD)
        x += 54
    right, apart = box.right - 20, 66 if len(report.losers) < 4 else 54
    for seat in reversed(report.losers):
        draw_avatar(ui, viewer, seat, (right - apart / 2, y - 8), apart - 18)
        at = right - apart / 2, y + 30
        ui.text(viewer.name(seat)[:9], at, theme.CAPTION, colours.quiet, "centre", apart + 6)
        right -= apart
    middle = right - 30 - max(ui.measure(report.totals[1][1], _TOTAL) + 56, 110)
    ui.text(":", (middle, y + 8), _TOTAL, colours.quiet, "centre")
    for way, (name, total, won) in zip((-1, 1), report.totals, strict=True):
        edge, colour = middle + 20 * way, theme.PALE_GOLD if won else theme.PAPER
        ui.text(
            name[:12],
            (edge, y - 26),
            theme.LABEL,
            colours.quiet,
            "right" if way < 0 else "left",
            116,
        )
        taken = ui.text(total, (edge, y + 10), _TOTAL, colour, "right" if way < 0 else "left")
        if won:
            ui.icon("crown", (edge + way * (taken + 22), y + 10), theme.PALE_GOLD, 26)
    width = middle - ui.measure(report.totals[0][1], _TOTAL) - 76 - x
    heading = Box(x, y - 46, width, 64)
    fits = ui.measure(report.heading, Style(40, serif=True)) < 1.2 * width
    if fits:
        ui.text(report.heading, heading.midleft, Style(40, serif=True), theme.PAPER, width=width)
    else:
        ui.paragraph(report.heading, heading, theme.HEADING, theme.PAPER, middle=True)
    ui.text(report.caption, (x, y + 27), theme.BODY, colours.quiet, width=width)


def _headed(ui: Frame, box: Box, title: str, heading: str) -> Box:
    """Draw a panel with its two headings, and return the box beneath them."""
    room = card(ui, box, title)
    ui.text(heading, (room.x, room.y + 16), theme.HEADING, theme.INK, width=room.w + 8)
    return Box(room.x, room.y + 42, room.w, room.h - 36)


def draw_lead(ui: Frame, box: Box, report: ReportPresenter) -> Box:
    """Draw the lead after each hand, and return the box that the chart's shares refer to."""
    chart, quiet = report.chart, ON_PAPER.quiet
    room = _headed(ui, box, _(report.words.chart), chart.heading)
    graph = Box(room.x + 46, room.y + 16, room.w - 58, room.h - 52)
    for text, share in chart.ticks.items():
        y = graph.y + share * graph.h
        ui.fill(Box(graph.x, y, graph.w + 12, 1), _LEVEL_BAR if text == "0" else ON_PAPER.panel)
        ui.text(text, (graph.x - 12, y), theme.CAPTION, quiet, "right")
    y = room.bottom - 8
    ui.text(_(report.words.hand), (room.x, y), theme.CAPTION, quiet)
    for number, share in chart.numbers.items():
        ui.text(str(number), (graph.x + share * graph.w, y), theme.CAPTION, quiet, "centre")

    def placed(points: Sequence[Point]) -> list[Point]:
        return [(6 + x * graph.w, 6 + y * graph.h) for x, y in points]

    body, line = "", placed(list(chart.line.values()))
    for area, colour in ((chart.ahead, theme.TEAL), (chart.behind, theme.VIOLET)):
        corners = " ".join(f"{x:.1f},{y:.1f}" for x, y in placed(area))
        body += f'<polygon points="{corners}" fill="{colour}" fill-opacity="0.2"/>'
    body += stroke(line, theme.TEAL, 2.5)
    body += "".join(f'<circle cx="{x}" cy="{y}" r="3.6" fill="{theme.TEAL}"/>' for x, y in line[1:])
    ui.vector(graph.inflate(12, 12), body)
    x = room.right
    for text, colour in reversed([*zip(report.zones, (theme.TEAL, _BEHIND), strict=True)]):
        x -= ui.text(text, (x, box.y + 26), theme.STRONG, colour, "right", 110) + 30
        ui.box(Box(x + 12, box.y + 20, 12, 12), f"{colour}48", 3)
    return graph


def draw_luck(ui: Frame, box: Box, report: ReportPresenter) -> None:
    """Draw the three parts of the final lead, and their sum."""
    panel = report.luck
    room = _headed(ui, box, _("Luck and decisions"), panel.heading)
    for row, (bar, fill) in enumerate(
        zip(panel.bars, (theme.GOLD, theme.TEAL, _LEVEL_BAR), strict=True)
    ):
        y, colour = room.y + 8 + 42 * row, theme.CRIMSON if bar.marked else theme.INK
        ui.text(bar.label, (room.x, y), theme.BODY, theme.INK, width=room.w - 60)
        ui.text(bar.figure, (room.right, y), theme.BUTTON, colour, "right")
        ui.box(track := Box(room.x, y + 13, room.w, 12), ON_PAPER.panel, 4)
        if bar.end > bar.start:
            part = Box(track.x + bar.start * track.w, track.y, (bar.end - bar.start) * track.w, 12)
            ui.box(part, theme.CRIMSON if bar.marked and row == 1 else fill, 4)
        ui.fill(Box(track.x + panel.zero * track.w - 1, track.y - 3, 2, 18), theme.INK)
    ui.fill(Box(room.x, room.y + 128, room.w, 1), ON_PAPER.line)
    label, figure = report.final_lead
    ui.text(figure, (room.right, room.y + 144), theme.BUTTON, theme.INK, "right")
    ui.paragraph(
        label, Box(room.x, room.y + 130, room.w - 48, 28), theme.BUTTON, theme.INK, middle=True
    )
    ui.paragraph(
        panel.note, Box(room.x, room.y + 158, room.w + 8, 50), theme.CAPTION, ON_PAPER.quiet
    )


def draw_accuracy(ui: Frame, box: Box, report: ReportPresenter) -> None:
    """Draw what the person gave away among the levels, or how far the reviews have come."""
    panel, review = report.accuracy, report.review
    room = _headed(ui, box, _("Your accuracy"), panel.heading)
    if panel.bars:
        below = Box(room.x, room.y + 144, room.w + 8, 64)
        ui.paragraph(panel.note, below, theme.CAPTION, ON_PAPER.quiet, middle=True)
    else:
        ui.text(panel.note, (room.x, room.y + 10), theme.BODY, ON_PAPER.quiet, width=room.w + 12)
    if review.waiting:
        done = 1 - len(review.waiting) / len(review.hands)
        meter(ui, Box(room.x, room.y + 32, room.w, 12), done, theme.TEAL, ON_PAPER.panel)
    for row, bar in enumerate(panel.bars):
        y, style = room.y + 10 + 29 * row, theme.BUTTON if bar.marked else theme.BODY
        if bar.marked:
            ui.box(Box(room.x - 12, y - 14, room.w + 24, 28), f"{theme.PALE_GOLD}60", 8)
        ui.text(bar.label, (room.x, y), style, theme.INK, width=68)
        length = max(bar.end * (room.w - 112), 3)
        ui.box(Box(room.x + 72, y - 7, length, 14), theme.INK if bar.marked else _LEVEL_BAR, 4)
        ui.text(bar.figure, (room.right, y), style, theme.INK, "right")
