"""This module lays out the Love Letter cards as drawing primitives, which both clients paint."""

from cardtable.art.primitives import BLANK, Art, Line, Paragraph, Primitive, RoundedRect, square
from cardtable.art.theme import INK, ON_PAPER, PAPER, Style
from cardtable.engine.viewer import Viewer
from cardtable.games.loveletter.rules.editions import Edition
from cardtable.games.loveletter.telling.words import card_name, copies, effect, portrait

_DISCS = (
    *("#232F55", "#C4622C", "#A87418", "#3F7D4E", "#3F86A8"),
    *("#35589A", "#1F6F6C", "#A82236", "#5E3A7E", "#C4566B"),
)
"""These are the colours behind the cards' values, by card."""


def face(card: int, edition: Edition, viewer: Viewer) -> tuple[Primitive, ...]:
    """Return the marks of a card's face, with its text in the viewer's language."""
    return (
        BLANK,
        RoundedRect(square((31, 31), 42), _DISCS[card], 21),
        Line(str(edition.values[card]), (31, 31), Style(29, 700), PAPER),
        Line(card_name(viewer, card), (61, 32), Style(33, serif=True), INK, "left", 180),
        Art(portrait(card), (10, 60, 230, 230), radius=8),
        Paragraph(effect(viewer, card), (10, 295, 230, 54), Style(18), INK),
        Line(copies(viewer, edition.copies[card]), (125, 362), Style(15, 600), ON_PAPER.quiet),
    )
