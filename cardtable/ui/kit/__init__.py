"""This is a small immediate-mode GUI toolkit on pygame. Nothing in it knows a game.

It exports the geometry, the frame, controls and cards, which nearly every screen needs. Buttons and
the like are in `widgets`.
"""

from cardtable.ui.kit.canvas import Box, Canvas, Point, around, columns, stroke
from cardtable.ui.kit.cards import Effects, Face, Pose, draw_card, draw_fan
from cardtable.ui.kit.controls import Action, Control
from cardtable.ui.kit.frame import Frame

__all__ = [
    "Action",
    "Box",
    "Canvas",
    "Control",
    "Effects",
    "Face",
    "Frame",
    "Point",
    "Pose",
    "around",
    "columns",
    "draw_card",
    "draw_fan",
    "stroke",
]
