"""This module names the colours and text styles of the window and the card faces."""

from typing import NamedTuple

PAPER, INK, WHITE = "#FBF6EA", "#1F2A44", "#FFFDF7"
CRIMSON, GOLD, TEAL, BLUE = "#B8293D", "#D9A441", "#2A7F7A", "#35589A"
PALE_GOLD, SKY, MINT, CORAL, GREY = "#F0CD7C", "#8FC1DA", "#5CC2A5", "#F0707A", "#6B6470"
ORANGE, VIOLET, CARD_EDGE = "#C4622C", "#8560A6", "#E4D9C3"
GOOD_ROW, BAD_ROW = "#E0EDE2", "#F8E2DA"


class Theme(NamedTuple):
    """Holds the colours that go with one background, `ground`.

    `raised` is a highlighted `panel`, `line` is for borders, and `quiet` is for secondary text.
    """

    ground: str
    panel: str
    raised: str
    line: str
    text: str
    quiet: str


ON_PAPER = Theme(PAPER, "#F1E9D6", "#E8DEC6", "#D9CDB2", INK, "#5F667A")
ON_FELT = Theme("#17463A", "#0C2B23", "#1D5344", "#2C6352", PAPER, "#A9C7BA")
ON_VELVET = Theme("#4A1628", "#340E1C", "#5C1F34", "#70304A", PAPER, "#D9B3BA")


class Style(NamedTuple):
    """Describes a text style. `size` is in layout units, and the serif font has only one weight."""

    size: float
    weight: int = 400
    serif: bool = False
    capitals: bool = False


HEADLINE = Style(44, serif=True)
TITLE = Style(30, serif=True)
HEADING = Style(24, serif=True)
NAME = Style(16, 700)
BUTTON = Style(15, 600)
BODY = Style(15)
SMALL = Style(13.5)
STRONG = Style(13, 600)
CAPTION = Style(12)
LABEL = Style(11, 700, capitals=True)
