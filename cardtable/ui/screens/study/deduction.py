"""This module draws a deduction on paper: numbered steps with their evidence, and a conclusion."""

from collections.abc import Sequence

from cardtable.art.primitives import WIDTH
from cardtable.art.theme import (
    BODY,
    CAPTION,
    GOLD,
    GOOD_ROW,
    HEADING,
    INK,
    ON_PAPER,
    PAPER,
    TEAL,
    Style,
)
from cardtable.presenter.lesson import Deduction, Evidence, ShownStep
from cardtable.ui.board import AnyBoard
from cardtable.ui.kit import Box, Control, Effects, Frame, Pose, around, draw_card
from cardtable.ui.kit.prose import prose
from cardtable.ui.portraits import draw_avatar

_STEP, _LEAST_STEP, _EVIDENCE_WIDTH = 108, 100, 236


def draw_deduction(ui: Frame, box: Box, board: AnyBoard, deduction: Deduction) -> None:
    """Draw the steps from the box's top, and the conclusion at its bottom.

    Each step is a control with the key `("step", index)`, so that a screen can tell when it is
    pointed at.
    """
    steps, width = deduction.steps, box.w - 40
    advice_style = HEADING._replace(
        size=24 if ui.measure(deduction.advice, HEADING) < width else 19
    )
    advice = ui.height_of(deduction.advice, advice_style, width)
    needed = advice + ui.height_of(deduction.reason, BODY, width) + 26
    height = min(max(needed, 100), box.h - _LEAST_STEP * len(steps))
    end = Box(box.x, box.bottom - height, box.w, height)
    pitch = min((end.y - box.y) / max(len(steps), 1), 1.5 * _STEP)
    if steps:
        line = Box(box.x + 13, box.y + pitch / 2, 2, end.y - box.y - pitch / 2 - 4)
        ui.fill(line, ON_PAPER.line)
    for index, step in enumerate(steps):
        row = around((box.centerx, box.y + pitch * (index + 0.5) - 4), box.w, min(pitch, _STEP) - 8)
        _draw_step(ui, row, board, index, step)
    ui.box(end, GOOD_ROW, 14)
    end.y += max(height - needed, 0) / 2
    ui.paragraph(deduction.advice, Box(end.x + 20, end.y + 12, width, advice), advice_style, TEAL)
    words = Box(end.x + 20, end.y + advice + 16, width, height - advice - 22)
    ui.paragraph(deduction.reason, words, BODY, INK)


def _draw_step(ui: Frame, box: Box, board: AnyBoard, index: int, step: ShownStep) -> None:
    pointed = ui.control(Control(("step", index), box, lambda: None, harmless=True))
    ui.disc(centre := (box.x + 14, box.centery), 28, GOLD if pointed else INK, None)
    ui.text(str(index + 1), centre, Style(15, 700), INK if pointed else PAPER, "centre")
    width = box.w - 42 - (_EVIDENCE_WIDTH + 8) * bool(step.evidence)
    words = Box(box.x + 42, box.y - 2, width, box.h + 4)
    prose(ui, step.spans, words, Style(16), INK, middle=True)
    if step.evidence:
        place = Box(box.right - _EVIDENCE_WIDTH, box.y, _EVIDENCE_WIDTH, box.h)
        _draw_evidence(ui, place, board, step.evidence)


def _draw_evidence(ui: Frame, box: Box, board: AnyBoard, groups: Sequence[Evidence]) -> None:
    """Draw the groups side by side. Their cards overlap as far as they must."""
    ui.box(box, ON_PAPER.panel, 12)
    height = box.h - 38
    width = round(height * WIDTH / board.small_face(groups[0].cards[0]).height)
    gaps = sum(len(group.cards) - 1 for group in groups)
    room = box.w - 4 - (width + 14) * len(groups)
    step = min(room / max(gaps, 1), width + (13 if len(groups) == 1 else 3))
    margin, x = 14 + (room - step * gaps) / len(groups), box.x + 2
    for group in groups:
        cards = Box(x + margin / 2, box.y + 9, width + step * (len(group.cards) - 1), height)
        _draw_group(ui, cards, board, group, width, step)
        if not group.seats:
            style = Style(12, 700) if group.ringed else CAPTION
            at = cards.centerx, cards.bottom + 17
            ui.text(group.label, at, style, ON_PAPER.quiet, "centre", cards.w + margin - 2)
        x += cards.w + margin


def _draw_group(
    ui: Frame, box: Box, board: AnyBoard, group: Evidence, width: float, step: float
) -> None:
    all_ringed, one_holder = len(group.ringed) == len(group.cards), len(set(group.seats)) == 1
    for index, card in enumerate(group.cards):
        pose = Pose(box.x + width / 2 + step * index, box.centery, width)
        ring = GOLD if index in group.ringed and not all_ringed else None
        draw_card(ui, board.small_face(card), pose, Effects(ring=ring))
        if group.ringed and index not in group.ringed:
            ui.box(around(pose.centre, width + 1, box.h + 1), f"{ON_PAPER.panel}80", 3)
        if group.seats and not one_holder:
            draw_avatar(ui, board.viewer, group.seats[index], (pose.x, box.bottom + 16), 20)
    if one_holder:
        draw_avatar(ui, board.viewer, group.seats[0], (box.centerx, box.bottom + 16), 20)
    if all_ringed:
        ui.box(box.inflate(10, 10), None, 8, GOLD, 3)
