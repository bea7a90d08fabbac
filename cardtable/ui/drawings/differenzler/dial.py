"""On this dial, a Differenzler player predicts the card points that they will take."""

import math
from functools import partial

import pygame

from cardtable.art.theme import GOLD, INK, MINT, NAME, ON_PAPER, PAPER, TEAL, Style
from cardtable.engine.telling import HINT
from cardtable.games.jass.differenzler.rules.moves import ALL_POINTS, PREDICT
from cardtable.games.jass.differenzler.telling.dial import HOW_MANY, Dial
from cardtable.ui.drawings.jass.panels import draw_question
from cardtable.ui.kit import Box, Control, Frame, Point, around, stroke
from cardtable.ui.kit.widgets import button, chip

_SPAN, _RADIUS = 220, 98
"""The scale covers this many degrees, at this radius."""
_STEPS = {pygame.K_LEFT: -1, pygame.K_DOWN: -1, pygame.K_RIGHT: 1, pygame.K_UP: 1}


def _at(centre: Point, radius: float, points: float) -> Point:
    """Return where a number of points lies on an arc of that radius."""
    angle = math.radians(_SPAN * (points / ALL_POINTS - 0.5))
    return centre[0] + radius * math.sin(angle), centre[1] - radius * math.cos(angle)


def draw_arc(ui: Frame, centre: Point, radius: float, points: int) -> None:
    """Draw the dial's track, filled up to its knob, and the number in the middle."""
    box, thick = around(centre, 2.4 * radius), radius / 8
    for end, colour in ((ALL_POINTS, "#E4D9C3"), (points, GOLD)):
        line = [_at((box.w / 2, box.h / 2), radius, end * part / 48) for part in range(49)]
        ui.vector(box, stroke(line, colour, thick))
    ui.disc(_at(centre, radius, points), 2.4 * thick, INK, PAPER, 2)
    style = Style(0.62 * radius, 700)
    ui.text(str(points), (centre[0], centre[1] - radius / 4), style, INK, "centre")


def _on_key(dial: Dial, event: pygame.Event) -> bool:
    """Set the dial by digits, arrows or Backspace, and return whether the event was used."""
    if event.type == pygame.TEXTINPUT:
        for digit in filter(str.isdecimal, event.text):
            dial.type(int(digit))
        return bool(event.text.isdecimal())
    if event.key in _STEPS:
        dial.add(_STEPS[event.key] * (5 if event.mod & pygame.KMOD_SHIFT else 1))
    elif event.key == pygame.K_BACKSPACE:
        dial.erase()
    return event.key in (*_STEPS, pygame.K_BACKSPACE)


def draw_dial(ui: Frame, middle: Point, dial: Dial) -> None:
    """Draw the dial's panel. It can be dragged, stepped or typed into, and Enter predicts."""
    viewer, (hearing, scale, predict) = dial.viewer, dial.words()
    table_theme, ui.theme = ui.theme, ON_PAPER
    box = around((middle[0], middle[1] + 6), 416, 364)
    centre = box.centerx, box.y + 222

    def drag(point: Point) -> None:
        angle = math.degrees(math.atan2(point[0] - centre[0], centre[1] - point[1]))
        dial.set(round(ALL_POINTS * (angle / _SPAN + 0.5)))

    draw_question(ui, box, viewer, viewer.say(HOW_MANY), hearing)
    reach = Box(centre[0] - 136, centre[1] - 136, 272, 190)
    ui.controls.add(Control("dial", reach, dial.predict, on_key=partial(_on_key, dial), drag=drag))
    ticks = ""
    for points in (*range(0, ALL_POINTS - 2, 5), ALL_POINTS):
        long = points % 20 == 0 or points == ALL_POINTS
        line = [_at((140, 140), radius, points) for radius in (109, 115 if long else 112)]
        ticks += stroke(line, ON_PAPER.quiet if long else "#B9B6B0", 1.4 if long else 1)
        if long:
            at = _at(centre, 128, points)
            ui.text(str(points), at, Style(11.5, 600), ON_PAPER.quiet, "centre")
    ui.vector(around(centre, 280), ticks)
    draw_arc(ui, centre, _RADIUS, dial.points)
    ui.text(scale, (centre[0], centre[1] + 19), Style(14), ON_PAPER.quiet, "centre", 120)
    if dial.hint is not None:
        hinted = dial.hint - PREDICT
        chip(ui, f"{viewer.say(HINT)}: {hinted}", (centre[0], centre[1] + 48), MINT)
        ui.disc(_at(centre, _RADIUS - 15, hinted), 9, TEAL)
    for step in (-1, -5, 1, 5):
        at = centre[0] + math.copysign(168, step), centre[1] + (22 if abs(step) == 5 else -30)
        add = partial(dial.add, step)
        control = Control(("step", step), around(at, 44), add, False, harmless=True)
        ui.disc(at, 44, ON_PAPER.raised if ui.control(control) else ON_PAPER.panel)
        ui.text(f"{step:+}".replace("-", "−"), at, NAME, INK, "centre")
    place = Box(box.x + 20, box.bottom - 72, 376, 52)
    button(ui, "predict", place, predict, dial.predict, kind="main")
    ui.controls.prefer("dial", dial)
    ui.theme = table_theme
