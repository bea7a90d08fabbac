"""Jass in the menu."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from cardtable.games.jass.cards import (
    ACE,
    CLUBS,
    CONTRACTS,
    DIAMONDS,
    HEARTS,
    JACK,
    KING,
    QUEEN,
    SPADES,
    card_of,
)
from cardtable.games.jass.game import Jass
from cardtable.games.jass.rules import MULTIPLIERS
from cardtable.language import N_, _
from cardtable.storage.settings import Settings
from cardtable.ui.board import GameScreens, Rule
from cardtable.ui.jass.board import JassBoard
from cardtable.ui.jass.faces import Card
from cardtable.ui.jass.pages import pages
from cardtable.ui.jass.words import contract_name
from cardtable.ui.kit.theme import ON_FELT

_TARGET_STEP, _HIGHEST_TARGET = 250, 10_000
_SHOWPIECE = (HEARTS, ACE), (DIAMONDS, QUEEN), (SPADES, JACK), (CLUBS, KING)


def _house_rules(game: Jass, settings: Settings) -> list[Rule]:
    rules = game.rules

    def option(name: str, value: object) -> dict[str, Any]:
        return {"options": game.options | {name: value}}

    def target(step: int) -> dict[str, Any]:
        wanted = rules.target + step * _TARGET_STEP
        return option("target", min(max(wanted, _TARGET_STEP), _HIGHEST_TARGET))

    def switch(name: str, step: int) -> dict[str, Any]:
        return option(name, not getattr(rules, name))

    def multiplier(contract: int, step: int) -> dict[str, Any]:
        wanted = list(rules.multipliers)
        wanted[contract] = min(max(wanted[contract] + step, 0), MULTIPLIERS[-1])
        return (
            option("multipliers", dict(zip(CONTRACTS, wanted, strict=True))) if any(wanted) else {}
        )

    return [
        Rule(_("Target"), str(rules.target), target),
        Rule(_("Melds"), _("On") if rules.melds else _("Off"), partial(switch, "melds"), True),
        Rule(_("Stöck"), _("On") if rules.stoeck else _("Off"), partial(switch, "stoeck"), True),
        *(
            Rule(
                contract_name(c, settings.deck), f"×{m}" if m else _("Off"), partial(multiplier, c)
            )
            for c, m in enumerate(rules.multipliers)
        ),
    ]


def _standing(totals: Sequence[int], seat: int) -> str:
    return _("Us {us} · Them {them}").format(us=totals[seat % 2], them=totals[1 - seat % 2])


JASS = GameScreens(
    board=JassBoard,
    theme=ON_FELT,
    tagline=N_("Switzerland’s trick-taking game, two against two"),
    rule_sets={
        "chibre": (
            N_("Chibre"),
            N_("As in French-speaking Switzerland: four suits, one counts double."),
        ),
        "chibre-simple": (N_("Simple Chibre"), N_("Four suits, and every one counts once.")),
        "schieber": (N_("Schieber"), N_("With Obenabe and Undenufe, and multipliers up to three.")),
        "schieber-simple": (N_("Simple Schieber"), N_("Six contracts, and every one counts once.")),
    },
    summary=lambda game: _("Play to {target}").format(target=game.target),
    house_rules=_house_rules,
    pages=pages,
    showpiece=lambda settings: [Card(card_of(*card), settings.deck) for card in _SHOWPIECE],
    standing=_standing,
    next_hand=N_("Next hand"),
    in_percent=False,
    measured=N_("Expected lead in points"),
)
