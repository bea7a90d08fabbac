"""This module draws the background of a Jass table: green felt, a mat, and the trick's circle."""

from pygame import Surface

from cardtable.art.theme import ON_FELT
from cardtable.ui.drawings.jass.layout import Layout
from cardtable.ui.kit import Box, Canvas, Frame, Point, around, stroke
from cardtable.ui.kit.surfaces import Size, cached


def _draw_mat(canvas: Canvas, width: float) -> None:
    """Draw the Jass mat with its patterned border, in the table's `width`."""
    area = canvas.area
    margin, top = (112, 144) if width == area.w else (56, 132)
    mat = Box(margin, top + (area.h - 800) / 3, width - 2 * margin, area.h)
    canvas.fill(area, "#123B31")
    canvas.fill(mat, ON_FELT.ground)
    for inset in (10, 34):
        canvas.box(mat.inflate(-2 * inset, -2 * inset), None, 0, "#24594A", 1.5)
    band = mat.inflate(-44, -44)
    count = round(band.w / 22)
    places = [(band.x + band.w * index / count, band.y) for index in range(count + 1)]
    places += [(x, band.y + y) for x in (band.x, band.right) for y in range(22, int(band.h), 22)]
    for place in places:
        canvas.vector(around(place, 14), '<path d="M7 0l7 7-7 7-7-7z" fill="#27604F"/>')


@cached
def _render(size: Size, scale: float, centre: Point, diameter: float, mat_width: float) -> Surface:
    """Render the background with a circle of that `diameter`, and a mat unless its width is 0."""
    canvas = Canvas(Surface(size), scale)
    canvas.fill(canvas.area, ON_FELT.ground)
    if mat_width:
        _draw_mat(canvas, mat_width)
    r, middle = diameter / 2, diameter / 2 + 10
    arrows = "".join(
        f'<g transform="rotate({angle} {middle} {middle})">'
        + stroke([(middle + 4, 4), (middle - 3, 10), (middle + 4, 16)], "#5E9A86", 2.2)
        + "</g>"
        for angle in (45, 135, 225, 315)
    )
    canvas.vector(
        around(centre, 2 * middle),
        f'<circle cx="{middle}" cy="{middle}" r="{r}" fill="{ON_FELT.raised}" '
        f'stroke="{ON_FELT.line}" stroke-width="2"/>{arrows}',
    )
    return canvas.surface


def draw_background(ui: Frame, layout: Layout, mat: bool) -> None:
    """Draw the background, with the mat if `mat` is true. The flat look has one colour."""
    if ui.flat:
        ui.fill(ui.area, ON_FELT.ground)
    else:
        mat_width = layout.area.w * mat
        ui.surface.blit(_render(ui.surface.size, ui.scale, layout.centre, layout.circle, mat_width))
