"""This module lists Schieber's house rules for the set-up sheet, where each is stepped or switched.

Each rule has a function that takes a step of -1 or 1, and returns the changes to the set-up.
"""

from functools import partial
from typing import Any

from cardtable.engine.match_rule import LENGTHS
from cardtable.engine.telling import SWITCH, Rule, within
from cardtable.engine.viewer import Viewer
from cardtable.games.jass.calls import KINDS
from cardtable.games.jass.schieber.game import Schieber
from cardtable.games.jass.schieber.rules.presets import MULTIPLIERS, PRESETS
from cardtable.games.jass.schieber.telling.table import STOECK
from cardtable.games.jass.telling.words import contract_name
from cardtable.language import N_

_TARGETS = range(250, 10_001, 250)
_SWITCHES = {
    "melds": N_("Melds"),
    "stoeck": STOECK,
    "match_bonus": N_("100 for nine tricks"),
    "trick_first": N_("Trick before melds"),
}


def house_rules(game: Schieber, viewer: Viewer) -> list[Rule]:
    """Return the rules for the match's end, the switches, and each kind of call's multiplier."""
    rules, say = game.rules, viewer.say

    def option(name: str, value: object, without: str = "") -> dict[str, Any]:
        kept = {key: each for key, each in game.options.items() if key != without}
        return {"options": kept | {name: value}}

    def ending(step: int) -> dict[str, Any]:
        if rules.length:
            return option("target", rules.target, without="length")
        return option("length", PRESETS["tournament"].length, without="target")

    def goal(step: int) -> dict[str, Any]:
        if rules.length:
            return option("length", within(rules.length + step, LENGTHS))
        return option("target", within(rules.target + step * _TARGETS.step, _TARGETS))

    def switch(name: str, step: int) -> dict[str, Any]:
        return option(name, not getattr(rules, name))

    def multiplier(kind: int, step: int) -> dict[str, Any]:
        wanted = dict(zip(KINDS, rules.multipliers, strict=True))
        wanted[KINDS[kind]] = within(rules.multipliers[kind] + step, MULTIPLIERS)
        return option("multipliers", wanted) if any(wanted.values()) else {}

    goal_name = say(N_("Hands") if rules.length else N_("Target"))
    rows = [
        Rule(say(N_("Fixed number of hands")), say(SWITCH[bool(rules.length)]), ending, True),
        Rule(goal_name, str(rules.length or rules.target), goal),
    ]
    for name, title in _SWITCHES.items():
        shown = say(SWITCH[getattr(rules, name)])
        rows.append(Rule(say(title), shown, partial(switch, name), is_switch=True))
    for kind, times in enumerate(rules.multipliers):
        shown = f"×{times}" if times else say(SWITCH[False])
        rows.append(Rule(contract_name(viewer, kind), shown, partial(multiplier, kind)))
    return rows
