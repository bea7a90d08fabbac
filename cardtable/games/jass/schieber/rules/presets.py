"""Schieber's named rule sets, and the house rules with which users change them.

The glossary in docs/architecture.md explains the Jass terms.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from cardtable.engine import options as check
from cardtable.engine.errors import SetupError
from cardtable.engine.match_rule import LENGTHS
from cardtable.games.jass.calls import KINDS
from cardtable.games.jass.cards import DIAMONDS, HEARTS, SEVEN, card_of

TARGETS = range(1, 100_001)
MULTIPLIERS = range(5)
SWITCHES = "melds", "stoeck", "match_bonus", "trick_first", "kit_undertrumps"


@dataclass(frozen=True)
class Rules:
    """Holds a rule set with its house rules applied."""

    multipliers: tuple[int, ...]
    """This has one for each kind of call, and 0 for a kind that can't be called."""
    target: int
    schieber_melds: bool
    must_overtrump: bool
    """If set, a hand of nothing but trumps must beat a trump on the table if it can."""
    opening_card: int
    """Its holder is forehand in a match's first hand."""
    melds: bool = True
    stoeck: bool = True
    match_bonus: bool = True
    trick_first: bool = False
    """If set, the first trick is scored before the melds."""
    kit_undertrumps: bool = False
    """If set, the last seat may undertrump with a card that beats the lower of two trumps, as the
    library jass-kit allows."""
    length: int = 0
    """A match has so many hands and no target, unless this is 0."""

    def with_options(self, options: Mapping[str, Any]) -> "Rules":
        """Return these rules with the house rules applied, or raise a SetupError."""
        options = check.named("option", options, ("target", "length", "multipliers", *SWITCHES))
        changed = check.named("contract", options.get("multipliers", {}), KINDS)
        wanted = dict(zip(KINDS, self.multipliers, strict=True)) | changed
        multipliers = tuple(
            check.number(f"the multiplier of {name} (0 leaves it out)", value, MULTIPLIERS)
            if value is not None
            else 0
            for name, value in wanted.items()
        )
        if not any(multipliers):
            raise SetupError(f"one of {', '.join(KINDS)} must have a multiplier from 1 to 4")
        if "length" in options and "target" in options:
            raise SetupError("a match has a 'length' or a 'target', not both")
        length = 0 if "target" in options else self.length
        if "length" in options:
            length = check.number("the length", options["length"], LENGTHS)
        return replace(
            self,
            multipliers=multipliers,
            target=check.number("the target", options.get("target", self.target), TARGETS),
            length=length,
            **{name: check.switch(name, options[name]) for name in SWITCHES if name in options},
        )

    def options_from(self, preset: "Rules") -> dict[str, Any]:
        """Return the options that turn the preset into these rules."""
        ending = "length" if self.length else "target"
        options: dict[str, Any] = {
            name: getattr(self, name)
            for name in (ending, *SWITCHES)
            if getattr(self, name) != getattr(preset, name) or (name == "target" and preset.length)
        }
        rows = zip(KINDS, self.multipliers, preset.multipliers, strict=True)
        if multipliers := {name: mine for name, mine, usual in rows if mine != usual}:
            options["multipliers"] = multipliers
        return options


_CHIBRE = Rules(
    multipliers=(2, 1, 1, 1, 0, 0, 0, 0),
    target=1500,
    schieber_melds=False,
    must_overtrump=True,
    opening_card=card_of(DIAMONDS, SEVEN),
)
_SCHIEBER = Rules(
    multipliers=(2, 1, 2, 1, 3, 3, 0, 0),
    target=2500,
    schieber_melds=True,
    must_overtrump=False,
    opening_card=card_of(HEARTS, SEVEN),
)
_SIMPLE = replace(_SCHIEBER, multipliers=(1, 1, 1, 1, 1, 1, 0, 0), target=1000)
PRESETS = {
    "chibre": _CHIBRE,
    "chibre-simple": replace(_CHIBRE, multipliers=(1, 1, 1, 1, 0, 0, 0, 0), target=1000),
    "schieber": _SCHIEBER,
    "schieber-simple": _SIMPLE,
    "tournament": replace(_SIMPLE, length=12, melds=False, stoeck=False, match_bonus=False),
}
