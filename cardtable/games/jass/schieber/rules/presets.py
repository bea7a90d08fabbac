"""The presets, and the house rules that change them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from cardtable.engine import options as check
from cardtable.engine.errors import SetupError
from cardtable.games.jass.cards import CONTRACTS, DIAMONDS, HEARTS, SEVEN, card_of

TARGETS = range(1, 100_001)
MULTIPLIERS = range(5)


@dataclass(frozen=True)
class Rules:
    """A rule set with its house rules applied."""

    multipliers: tuple[int, ...]
    """By contract; 0 for one that can't be called."""
    target: int
    schieber_melds: bool
    must_overtrump: bool
    """Whether a hand of nothing but trumps must beat a trump on the table if it can."""
    opening_card: int
    """Its holder is forehand in a match's first hand."""
    melds: bool = True
    stoeck: bool = True

    def with_options(self, options: Mapping[str, Any]) -> "Rules":
        """Checks the house rules, and applies them."""
        options = check.named("option", options, ("target", "multipliers", "melds", "stoeck"))
        changed = check.named("contract", options.get("multipliers", {}), CONTRACTS)
        wanted = dict(zip(CONTRACTS, self.multipliers, strict=True)) | changed
        multipliers = tuple(
            check.number(f"the multiplier of {name} (0 leaves it out)", value, MULTIPLIERS)
            if value is not None
            else 0
            for name, value in wanted.items()
        )
        if not any(multipliers):
            raise SetupError(f"one of {', '.join(CONTRACTS)} must have a multiplier from 1 to 4")
        return replace(
            self,
            multipliers=multipliers,
            target=check.number("the target", options.get("target", self.target), TARGETS),
            melds=check.switch("melds", options.get("melds", self.melds)),
            stoeck=check.switch("stoeck", options.get("stoeck", self.stoeck)),
        )

    def options_from(self, preset: "Rules") -> dict[str, Any]:
        """The options that turn the preset into these rules."""
        options: dict[str, Any] = {
            name: getattr(self, name)
            for name in ("target", "melds", "stoeck")
            if getattr(self, name) != getattr(preset, name)
        }
        rows = zip(CONTRACTS, self.multipliers, preset.multipliers, strict=True)
        if multipliers := {name: mine for name, mine, usual in rows if mine != usual}:
            options["multipliers"] = multipliers
        return options


_CHIBRE = Rules(
    multipliers=(2, 1, 1, 1, 0, 0),
    target=1500,
    schieber_melds=False,
    must_overtrump=True,
    opening_card=card_of(DIAMONDS, SEVEN),
)
_SCHIEBER = Rules(
    multipliers=(2, 1, 2, 1, 3, 3),
    target=2500,
    schieber_melds=True,
    must_overtrump=False,
    opening_card=card_of(HEARTS, SEVEN),
)
PRESETS = {
    "chibre": _CHIBRE,
    "chibre-simple": replace(_CHIBRE, multipliers=(1, 1, 1, 1, 0, 0), target=1000),
    "schieber": _SCHIEBER,
    "schieber-simple": replace(_SCHIEBER, multipliers=(1,) * 6, target=1000),
}
