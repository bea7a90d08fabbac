"""This widget is a text field of one line. `editing` has its keys."""

from collections.abc import Callable

from pygame import Event

from cardtable.art.theme import BODY, INK, ON_PAPER, SKY, WHITE
from cardtable.ui.kit.canvas import Box, Point
from cardtable.ui.kit.controls import Action, Control
from cardtable.ui.kit.editing import Editor
from cardtable.ui.kit.frame import Frame


def text_field(
    ui: Frame,
    key: str,
    box: Box,
    text: str,
    change: Callable[[str], object],
    limit: int,
    example: str = "",
    confirm: Action = lambda: None,
) -> None:
    """Draw a text field with `example` as its placeholder.

    The caller keeps the `text`. `change` is called with each edit, and `confirm` on Enter.
    """
    editor = ui.controls.editors.get(key)
    if editor is None or editor.text != text:
        editor = ui.controls.editors[key] = Editor(text, limit, len(text), len(text))
    left, room = box.x + 14, box.w - 30

    def x_of(place: int) -> float:
        return left + ui.measure(text[editor.first_shown : place], BODY)

    def place_at(point: Point) -> int:
        if point[0] < box.x:
            return editor.first_shown - 1
        return min(range(editor.first_shown, len(text) + 1), key=lambda i: abs(x_of(i) - point[0]))

    def on_key(event: Event) -> bool:
        used = editor.take(event)
        if editor.text != text:
            change(editor.text)
        return used

    def grab(point: Point, again: bool) -> None:
        if again:
            editor.select_all()
        else:
            editor.move(place_at(point))

    drag = lambda point: editor.move(place_at(point), selecting=True)
    ui.control(Control(key, box, confirm, on_key=on_key, grab=grab, drag=drag))
    ui.box(box, WHITE, 10, INK if ui.focused(key) else ON_PAPER.line, 1.5)

    editor.first_shown = min(editor.first_shown, editor.caret)
    while editor.first_shown and ui.measure(text[editor.first_shown - 1 :], BODY) <= room:
        editor.first_shown -= 1
    while x_of(editor.caret) > left + room:
        editor.first_shown += 1
    end = editor.caret
    while end < len(text) and x_of(end + 1) <= left + room:
        end += 1
    start, stop = (x_of(min(edge, end)) for edge in sorted((editor.anchor, editor.caret)))
    if ui.focused(key) and stop > start:
        ui.fill(Box(start, box.centery - 11, stop - start, 22), SKY)
    if not text:
        ui.text(example, (left, box.centery), BODY, "#9A9DA8", width=room)
    ui.text(text[editor.first_shown : end], (left, box.centery), BODY, INK)
    if ui.focused(key):
        ui.fill(Box(x_of(editor.caret), box.centery - 10, 1.5, 20), INK)
