"""Each game's screens, by its name."""

from cardtable.engine.game import AnyGame
from cardtable.language import N_, _
from cardtable.ui.board import GameScreens
from cardtable.ui.jass.screens import JASS
from cardtable.ui.loveletter.screens import LOVE_LETTER

SCREENS: dict[str, GameScreens] = {"jass": JASS, "loveletter": LOVE_LETTER}
LEVEL_NAMES = {
    "easy": N_("Easy"),
    "medium": N_("Medium"),
    "hard": N_("Hard"),
    "master": N_("Master"),
}


def rules_name(game: AnyGame) -> str:
    return _(SCREENS[game.name].rule_sets[game.rule_set][0])


def level_name(level: str) -> str:
    return _(LEVEL_NAMES[level]) if level in LEVEL_NAMES else level
