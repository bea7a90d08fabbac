"""Schieber as the shared screens ask for it."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, ClassVar

from cardtable.engine.telling import SWITCH, Beat, Page, Rule, Teller, Update
from cardtable.games.jass.cards import CONTRACTS
from cardtable.games.jass.schieber.game import Schieber
from cardtable.games.jass.schieber.rules.claim import sure_lead
from cardtable.games.jass.schieber.rules.moves import CALLED, FIRST_CALL, PUSH
from cardtable.games.jass.schieber.rules.presets import MULTIPLIERS
from cardtable.games.jass.schieber.rules.view import View
from cardtable.games.jass.schieber.telling import guide, pages, result, story, table
from cardtable.games.jass.schieber.telling.story import Picture
from cardtable.games.jass.words import DECK, SORTING, card_name, contract_name
from cardtable.language import N_

_TARGET_STEP, _HIGHEST_TARGET = 250, 10_000


class SchieberTeller(Teller[Schieber, View, Picture]):
    """A drawing finds the rest of its words in `table` and `result`."""

    tagline = N_("Switzerland’s trick-taking game, two against two")
    rule_sets: ClassVar = {
        "chibre": (
            N_("Chibre"),
            N_("As in French-speaking Switzerland: four suits, one counts double."),
        ),
        "chibre-simple": (N_("Simple Chibre"), N_("Four suits, and every one counts once.")),
        "schieber": (N_("Schieber"), N_("With Obenabe and Undenufe, and multipliers up to three.")),
        "schieber-simple": (N_("Simple Schieber"), N_("Six contracts, and every one counts once.")),
    }
    customs: ClassVar = {"de": "schieber"}
    preferences = DECK, SORTING

    def summary(self) -> str:
        return self.viewer.say("Play to {target}", target=self.game.target)

    def house_rules(self) -> list[Rule]:
        game, viewer, rules = self.game, self.viewer, self.game.rules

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
                option("multipliers", dict(zip(CONTRACTS, wanted, strict=True)))
                if any(wanted)
                else {}
            )

        rows = [Rule(viewer.say("Target"), str(rules.target), target)]
        for name, title in (("melds", N_("Melds")), ("stoeck", table.STOECK)):
            shown = viewer.say(SWITCH[getattr(rules, name)])
            rows.append(Rule(viewer.say(title), shown, partial(switch, name), is_switch=True))
        for contract, times in enumerate(rules.multipliers):
            shown = f"×{times}" if times else viewer.say(SWITCH[False])
            rows.append(Rule(contract_name(viewer, contract), shown, partial(multiplier, contract)))
        return rows

    def pages(self) -> dict[str, Page]:
        return pages.pages(self.game, self.viewer)

    def standing(self, totals: Sequence[int]) -> str:
        us, them = (totals[team] for team in table.teams(self.viewer))
        return self.viewer.say("Us {us} · Them {them}", us=us, them=them)

    def beats(self, picture: Picture | None, update: Update[View]) -> list[Beat[Picture]]:
        return story.tell(picture, update, self.viewer.me)

    def caption(self, picture: Picture, number: int | None) -> str:
        parts = [self.viewer.say("hand {number}", number=number)] if number else []
        if picture.contract >= 0:
            parts.append(self.viewer.say("trick {number} of 9", number=picture.trick_number))
        return " · ".join(parts)

    def chapter(self, picture: Picture) -> tuple[int, str]:
        if picture.contract < 0:
            return 0, self.viewer.say("The call")
        return picture.trick_number, self.viewer.say("Trick {number}", number=picture.trick_number)

    def log(self, picture: Picture) -> list[tuple[int, str]]:
        return table.log(picture, self.viewer)

    def move_name(self, move: int, picture: Picture) -> str:
        if move < FIRST_CALL:
            return card_name(self.viewer, move, picture.contract)
        if move == PUSH:
            return self.viewer.say(table.TO_PUSH)
        return contract_name(self.viewer, CALLED[move])

    def heading(self, picture: Picture) -> str:
        return result.heading(picture, self.viewer, self.game.target)

    def tips(self, picture: Picture, view: View | None) -> Iterable[tuple[str, str]]:
        return guide.tips(self.game, picture, view, self.viewer)

    def shortcut(self, picture: Picture, view: View | None) -> str | None:
        worth_it = view and len(picture.hand) > 1 and sure_lead(view) is not None
        return self.viewer.say("Take the rest") if worth_it else None

    def sure_move(self, view: View) -> int | None:
        return sure_lead(view)
