"""The tables that JassFormer trains at: every preset, house rules, and ends of matches."""

from dataclasses import replace

import numpy as np

from cardtable.engine.batch import Rng, pick
from cardtable.games.jass.deals import shuffled_hands
from cardtable.games.jass.schieber.computer import conventions
from cardtable.games.jass.schieber.rules import play
from cardtable.games.jass.schieber.rules.presets import PRESETS, Rules
from cardtable.games.jass.schieber.rules.state import State, start
from cardtable.games.jass.schieber.rules.view import seat_view

_SHARES = {"chibre": 0.45, "chibre-simple": 0.05, "schieber": 0.22, "schieber-simple": 0.28}
_HOUSE_RULES = 0.2
_MATCH_ENDS = 0.12


def _house_rules(preset: Rules, rng: Rng) -> Rules:
    multipliers = rng.integers(1, 5, 6) * (rng.random(6) < 0.85)
    multipliers[rng.integers(6)] = rng.integers(1, 5)
    melds, stoeck = (rng.random(2) < 0.7).tolist()
    return replace(preset, multipliers=tuple(multipliers.tolist()), melds=melds, stoeck=stoeck)


def varied_hands(count: int, rng: Rng) -> State:
    """Fresh deals, each under rules and totals of its own."""
    presets = [PRESETS[name] for name in rng.choice(list(_SHARES), count, p=list(_SHARES.values()))]
    rules = [_house_rules(each, rng) if rng.random() < _HOUSE_RULES else each for each in presets]
    target = np.array([each.target for each in rules])[:, None]
    usual = np.array([np.mean([m for m in each.multipliers if m]) for each in rules])[:, None]
    missing = (1 + 400 * usual * rng.random((count, 2)) ** 1.5).astype(int)
    totals = np.maximum(target - missing, 0) * (rng.random((count, 1)) < _MATCH_ENDS)
    return start(rules, shuffled_hands(count, rng), rng.integers(4, size=count), totals)


def match_threats(hands: int, rng: Rng) -> State:
    """The chances to save a match in so many random hands. Sound play has too few to learn from."""
    state, found = varied_hands(hands, rng), []
    while len(state := state.take(~state.finished & (state.tricks.min(1) == 0))):
        view = seat_view(state, state.turn)
        saves = conventions.saves_match(view)
        found.append(state.take(saves.any(1) & (saves.sum(1) < view.legal.sum(1))))
        state = play.step(state, pick(view.legal, rng))
    return State.joined(found)
