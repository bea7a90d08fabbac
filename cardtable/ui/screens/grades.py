"""Grades and figures in words and colours."""

from cardtable.analysis.verdict import Grade, Option
from cardtable.language import N_, _
from cardtable.ui.board import GameScreens
from cardtable.ui.kit.theme import CORAL, MINT, PALE_GOLD

NAMES: dict[Grade, str] = {
    "good": N_("Good"),
    "inaccuracy": N_("Inaccuracy"),
    "mistake": N_("Mistake"),
    "blunder": N_("Blunder"),
}
SIGNS: dict[Grade, tuple[str, str]] = {
    "good": ("", MINT),
    "inaccuracy": ("?!", PALE_GOLD),
    "mistake": ("?", CORAL),
    "blunder": ("??", CORAL),
}


def figure(value: float, screens: GameScreens) -> str:
    return f"{value:.0f}%" if screens.in_percent else f"{round(value):+}".replace("-", "−")


def cost(option: Option, screens: GameScreens) -> str:
    text = _("That cost about {loss} ± {error} points.")
    if screens.in_percent:
        text = _("That cost about {loss} ± {error} percentage points.")
    return text.format(loss=round(option.loss), error=max(round(option.loss_error), 1))
