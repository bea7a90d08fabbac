"""These functions draw the panel of a course's step: its sentence, its task and its answers."""

from collections.abc import Callable, Hashable
from functools import partial

from cardtable.art import theme
from cardtable.art.theme import BLUE, INK, ON_PAPER, PAPER, Style
from cardtable.presenter.course import CoursePresenter, Status, StepPresenter, Task
from cardtable.tables.portraits import own_portrait
from cardtable.ui.board import AnyBoard
from cardtable.ui.kit import Box, Control, Frame, around, columns
from cardtable.ui.kit.prose import prose
from cardtable.ui.kit.widgets import label
from cardtable.ui.portraits import draw_portrait

_TITLE, _SENTENCE, _TASK = Style(34, serif=True), Style(18), Style(21, serif=True)
_BESIDE = 94
"""This much of the task's box is beside its text."""
_LEAST_HEIGHT = 168
"""This leaves room for the rule that refuses a card."""
_COLOURS: dict[Status, tuple[str, str, str]] = {
    "open": ("#F6E7C1", theme.GOLD, "#7A5410"),
    "wrong": (theme.BAD_ROW, theme.CRIMSON, theme.CRIMSON),
    "right": (theme.GOOD_ROW, theme.TEAL, theme.TEAL),
}
"""A box of each status has these colours: its ground, its edge and its label."""


def draw_step(
    ui: Frame, box: Box, course: CoursePresenter, go_to: Callable[[int], object]
) -> float:
    """Draw from the dots of the chapter's steps down to the task, and return where that ends."""
    row, sentence = course.row, course.step.sentence
    label(ui, course.step_label, (box.x, box.y + 12), 200)
    for index, done in enumerate(row.steps):
        centre = box.right - 10 - 28 * (len(row.steps) - 1 - index), box.y + 12
        if index < course.index or (done and index > course.index):
            ui.control(Control(("step", index), around(centre, 24), partial(go_to, index)), 12)
        if index == course.index:
            ui.disc(centre, 20, None, BLUE, 2)
            ui.disc(centre, 10, BLUE)
        else:
            ui.disc(centre, 20, BLUE if done else ON_PAPER.raised)
            if done:
                ui.icon("check", centre, PAPER, 12)
    y = box.y + 34
    y += ui.paragraph(row.title, Box(box.x, y, box.w, 96), _TITLE, INK) + 8
    # Bold words are wider, so the height is taken for a narrower line.
    height = ui.height_of("".join(text for text, _new in sentence), _SENTENCE, box.w - 12)
    prose(ui, sentence, Box(box.x, y, box.w, height), _SENTENCE, INK)
    # The box has room for every verdict, so that the buttons under it stay where they are.
    needed = max(sum(_heights(ui, task, box.w - _BESIDE)) for task in course.step.tasks)
    place = Box(box.x, y + height + 18, box.w, max(needed + 50, _LEAST_HEIGHT))
    _draw_task(ui, place, course.step.task)
    return place.bottom + 12


def _style(task: Task) -> Style:
    return _TASK if task.status == "open" else Style(17, 600)


def _heights(ui: Frame, task: Task, width: float) -> tuple[float, float]:
    """Return the heights of the task's text and of its reminder."""
    more = ui.height_of(task.reminder, theme.SMALL, width) + 6 if task.reminder else 0
    return ui.height_of(task.text, _style(task), width), more


def _draw_task(ui: Frame, box: Box, task: Task) -> None:
    """Draw the task, or the verdict on the latest answer."""
    (ground, edge, colour), x, width = _COLOURS[task.status], box.x + 78, box.w - _BESIDE
    height, more = _heights(ui, task, width)
    ui.box(box, ground, 14, edge, 1.5)
    if task.status == "open":
        draw_portrait(ui, own_portrait(ui.settings.portrait), (box.x + 40, box.centery), 52, edge)
    else:
        ui.disc(centre := (box.x + 40, box.centery), 48, edge)
        ui.icon("check" if task.status == "right" else "undo", centre, PAPER, 24)
    y = box.centery - (height + more + 22) / 2
    ui.text(task.label, (x, y + 6), theme.LABEL, colour, width=width)
    ui.paragraph(task.text, Box(x, y + 22, width, height), _style(task), INK)
    if more:
        ui.paragraph(task.reminder, Box(x, y + 28 + height, width, more), theme.SMALL, INK)


def focus(step: StepPresenter) -> Hashable:
    """Return the key of the answer that gets the focus: the hinted one, or else the first."""
    return "option", max(step.options, key=lambda option: option.hinted).key


def draw_options(ui: Frame, box: Box, step: StepPresenter, board: AnyBoard) -> float:
    """Draw the answers that are buttons, two or three to a row, and return where they end."""
    options, y = step.options, box.y
    across = 3 if len(options) == 3 else 2
    for start in range(0, len(options), across):
        places, y = columns(Box(box.x, y, box.w, 44), across, 8), y + 50
        for option, place in zip(options[start:], places, strict=False):
            key, (ground, edge, _label) = ("option", option.key), _COLOURS[option.status]
            choose = partial(step.choose, option.key)
            hovered = not step.solved and ui.control(Control(key, place, choose))
            if option.status == "open":
                ground, edge = ON_PAPER.raised if hovered else theme.WHITE, INK
            ui.box(place, theme.MINT if option.hinted else ground, 10, edge, 1.5)
            if option.is_move:
                board.draw_move(ui, option.key, around((place.x + 24, place.centery), 36))
                place = Box(place.x + 40, place.y, place.w - 40, place.h)
            ui.text(option.label, place.center, theme.BUTTON, INK, "centre", place.w - 12)
    return y + 8 * bool(options)
