"""Where the hidden cards probably were, beside where they were."""

from collections.abc import Sequence

from cardtable.art.theme import INK, STRONG
from cardtable.engine.viewer import Viewer
from cardtable.games.jass.telling.story import TrickPicture
from cardtable.ui.drawings.jass.faces import Card
from cardtable.ui.kit.canvas import Box, columns
from cardtable.ui.kit.cards import Spot, draw_card
from cardtable.ui.kit.frame import Frame
from cardtable.ui.kit.widgets import likelihood


def draw_whereabouts(
    ui: Frame,
    box: Box,
    chances: Sequence[Sequence[float]],
    everyone: Sequence[TrickPicture],
    viewer: Viewer,
) -> None:
    """A grid of the hidden cards by the other seats."""
    others = [(viewer.me + step) % 4 for step in (1, 2, 3)]
    hidden = sorted(card for seat in others for card in everyone[seat].hand)
    for line, start in enumerate(range(0, len(hidden), 14)):
        top = box.y + 196 * line
        places = columns(Box(box.x + 96, top, box.w - 96, 26), 14, 4)
        for card, place in zip(hidden[start:], places, strict=False):
            draw_card(ui, Card.of(card, viewer), Spot(place.centerx, top + 42, 54))
            for row, seat in enumerate(others):
                cell = place.move(0, 92 + 29 * row)
                likelihood(ui, cell, chances[seat][card], card in everyone[seat].hand)
        for row, seat in enumerate(others):
            ui.text(viewer.name(seat), (box.x, top + 105 + 29 * row), STRONG, INK, width=90)
