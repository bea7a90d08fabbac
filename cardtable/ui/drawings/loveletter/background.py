"""This module draws the Love Letter table's background, the draw pile and the cards set aside."""

from pygame import Surface

from cardtable.art.theme import CAPTION, INK, ON_VELVET, PAPER, STRONG, Style
from cardtable.games.loveletter.rules.cards import NO_CARD
from cardtable.games.loveletter.telling import table
from cardtable.games.loveletter.telling.story import Picture
from cardtable.ui.drawings.loveletter.faces import BACK
from cardtable.ui.drawings.loveletter.seats import Seats
from cardtable.ui.kit import Box, Canvas, Effects, Frame, Point, Pose, draw_card
from cardtable.ui.kit.surfaces import Size, cached


@cached
def _render(size: Size, scale: float) -> Surface:
    canvas = Canvas(Surface(size), scale)
    canvas.fill(canvas.area, ON_VELVET.ground)
    for row, y in enumerate(range(0, int(canvas.area.h), 40)):
        for x in range(20 * (row % 2), int(canvas.area.w), 40):
            canvas.vector(Box(x, y, 6, 10), '<path d="M3 0l3 5-3 5-3-5z" fill="#551B30"/>')
    return canvas.surface


def draw_background(ui: Frame) -> None:
    """Draw the patterned background, or one colour in the flat look."""
    if ui.flat:
        ui.fill(ui.area, ON_VELVET.ground)
    else:
        ui.surface.blit(_render(ui.surface.size, ui.scale))


def draw_pile(
    ui: Frame, centre: Point, width: float, p: Picture, seats: Seats, recalls: bool = True
) -> Pose:
    """Draw the pile and the cards beside it, and return the pose that drawn cards start from.

    If it `recalls`, the cards that the viewer has put under the pile are shown too.
    """
    top, (x, y), large, say = Pose(*centre, width), centre, width > 60, seats.viewer.say
    if not p.pile:
        ui.dashed(top.box, ui.theme.quiet)
    for depth in reversed(range((p.pile + 3) // 4)):
        draw_card(ui, BACK, Pose(x + 2 * depth, y + 2 * depth, width))
    count = x, top.box.bottom - 8
    ui.disc(count, 36 if large else 26, PAPER)
    ui.text(str(p.pile), count, Style(18 if large else 14, 700), INK, "centre")
    aside = Pose(x + 104, y - 28 * bool(p.face_up), 58) if large else Pose(x + 68, y, width)
    if p.aside:
        draw_card(ui, seats.small(p.aside_card), aside, Effects(dimmed=p.aside_card == NO_CARD))
    under = table.under_pile(p)
    if under and recalls and (seats.viewer.prefers(table.AIDS) or not large):
        left, line = (x - 48, y + 126) if large else (x + 120 + 162 * bool(p.face_up), y - 30)
        ui.text(say(table.UNDER), (left, line), CAPTION, ui.theme.quiet, width=190)
        for index, card in enumerate(under):
            draw_card(ui, seats.small(card), Pose(left + 23 + 49 * index, line + 44, 46))
    for index, card in enumerate(p.face_up):
        pose = Pose(x + 80 + 26 * index, y + 76, 46) if large else Pose(x + 130 + 54 * index, y, 50)
        draw_card(ui, seats.small(card), pose)
    if large:
        ui.text(say(table.PILE), (x, top.box.bottom + 26), STRONG, PAPER, "centre", 104)
    if p.aside:
        at = aside.x, aside.box.bottom + 14
        ui.text(say(table.ASIDE), at, CAPTION, ui.theme.quiet, "centre", 92 if large else 76)
    return top
