"""Love Letter in the menu."""

from collections.abc import Sequence
from typing import Any

from cardtable.games.loveletter.cards import BARON, PRINCESS
from cardtable.games.loveletter.game import LoveLetter
from cardtable.games.loveletter.rules import EDITIONS, TARGETS
from cardtable.language import N_, _
from cardtable.storage.settings import Settings
from cardtable.ui.board import GameScreens, Rule
from cardtable.ui.kit.theme import ON_VELVET
from cardtable.ui.loveletter.board import LoveLetterBoard
from cardtable.ui.loveletter.faces import Back, Card
from cardtable.ui.loveletter.pages import pages


def _within(value: int, allowed: range) -> int:
    return min(max(value, allowed[0]), allowed[-1])


def _house_rules(game: LoveLetter, settings: Settings) -> list[Rule]:
    def players(step: int) -> dict[str, Any]:
        return {"players": _within(game.players + step, game.edition.player_counts), "options": {}}

    def target(step: int) -> dict[str, Any]:
        return {"options": {"target": _within(game.target + step, TARGETS)}}

    return [
        Rule(_("Players"), str(game.players), players),
        Rule(_("Tokens to win"), str(game.target), target),
    ]


def _standing(totals: Sequence[int], seat: int) -> str:
    rival = max(tokens for other, tokens in enumerate(totals) if other != seat)
    return _("You {mine} · Best rival {rival}").format(mine=totals[seat], rival=rival)


LOVE_LETTER = GameScreens(
    board=LoveLetterBoard,
    theme=ON_VELVET,
    tagline=N_("Bluff and deduction with a hand of one card"),
    rule_sets={
        "classic": (N_("Classic"), N_("The 16 cards of 2012, for two to four players.")),
        "2019": (
            N_("2019 edition"),
            N_("21 cards with Spy and Chancellor, for two to six players."),
        ),
    },
    summary=lambda game: _("{count} players").format(count=game.players),
    house_rules=_house_rules,
    pages=pages,
    showpiece=lambda settings: [
        Card.of(BARON, EDITIONS["classic"]),
        Card.of(PRINCESS, EDITIONS["classic"]),
        Back(),
    ],
    standing=_standing,
    next_hand=N_("Next round"),
    in_percent=True,
    measured=N_("Chance to win the round"),
)
