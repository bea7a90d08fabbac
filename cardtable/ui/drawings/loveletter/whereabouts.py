"""What each rival probably held, beside what they held."""

from collections.abc import Sequence

from cardtable.art.theme import INK, STRONG
from cardtable.engine.viewer import Viewer
from cardtable.games.loveletter.rules.editions import Edition
from cardtable.games.loveletter.telling.story import Picture
from cardtable.games.loveletter.telling.words import card_name
from cardtable.ui.drawings.loveletter.faces import draw_portrait
from cardtable.ui.kit.canvas import Box, around, columns
from cardtable.ui.kit.frame import Frame
from cardtable.ui.kit.widgets import likelihood


def draw_whereabouts(
    ui: Frame,
    box: Box,
    chances: Sequence[Sequence[float]],
    everyone: Sequence[Picture],
    viewer: Viewer,
    edition: Edition,
) -> None:
    """A grid of the rivals by the kinds of card."""
    rivals = [seat for seat, p in enumerate(everyone) if seat != viewer.me and p.hands[seat]]
    places = columns(Box(box.x + 110, box.y + 112, box.w - 110, 42), len(edition.cards), 6)
    for card, place in zip(edition.cards, places, strict=True):
        draw_portrait(ui, card, around((place.centerx, box.y + 42), 68))
        ui.text(
            card_name(viewer, card), (place.centerx, box.y + 92), STRONG, INK, "centre", place.w
        )
        for row, seat in enumerate(rivals):
            held = everyone[seat].hands[seat][0].card == card
            likelihood(ui, place.move(0, 48 * row), chances[seat][card], held)
    for row, seat in enumerate(rivals):
        ui.text(viewer.name(seat), (box.x, box.y + 133 + 48 * row), STRONG, INK, width=104)
