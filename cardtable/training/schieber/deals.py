"""The random deals that JassFormer, Schieber's network, trains on, each under rules of its own.

They cover every rule set, house rules, the ends of matches, and Coiffeur's card play. Version 1 of
the network's features knows the trump suits and the two calls without trump. Version 2 adds Slalom
and Guschti, whose ranking turns over during the hand, matches of fixed length, and Coiffeur.
"""

from dataclasses import replace

import numpy as np
from torch import nn

from cardtable.engine.batch import Array, Rng, pick
from cardtable.games.jass.calls import GUSCHTI, KIND, KINDS, SLALOM
from cardtable.games.jass.coiffeur.rules.moves import TURNED
from cardtable.games.jass.deals import shuffled_hands
from cardtable.games.jass.partnership import conventions
from cardtable.games.jass.partnership.moves import CALLS
from cardtable.games.jass.schieber.rules import play
from cardtable.games.jass.schieber.rules.presets import PRESETS, Rules
from cardtable.games.jass.schieber.rules.state import State, start
from cardtable.games.jass.schieber.rules.view import seat_view
from cardtable.training.schieber.network import PublishedJassFormer

_VERSION_1_SHARES = {
    "chibre": 0.45,
    "chibre-simple": 0.05,
    "schieber": 0.22,
    "schieber-simple": 0.28,
}
_VERSION_2_SHARES = {"chibre": 0.05, "schieber": 0.25, "schieber-simple": 0.4, "tournament": 0.3}
_HOUSE_RULES = 0.2
_MATCH_ENDS = 0.12
_MID_MATCH = 0.4
_VERSION_2 = 0.35
_COIFFEUR = 0.25
"""This share of the version 2 hands is Coiffeur's."""
_ONLY_TURNING = 0.6
"""In this share of version 2's Schieber hands, only Slalom or Guschti can be called."""
_COIFFEUR_RULES = replace(PRESETS["tournament"], multipliers=(1,) * len(KINDS), match_bonus=True)


def _presets(shares: dict[str, float], count: int, rng: Rng) -> list[Rules]:
    return [PRESETS[name] for name in rng.choice(list(shares), count, p=list(shares.values()))]


def _house_rules(preset: Rules, rng: Rng) -> Rules:
    multipliers = rng.integers(1, 5, 6) * (rng.random(6) < 0.85)
    multipliers[rng.integers(6)] = rng.integers(1, 5)
    melds, stoeck = (rng.random(2) < 0.7).tolist()
    return replace(preset, multipliers=(*multipliers.tolist(), 0, 0), melds=melds, stoeck=stoeck)


def _version_2_rules(preset: Rules, rng: Rng) -> Rules:
    if preset.length and rng.random() < 0.3:
        return preset
    rules = _house_rules(preset, rng) if rng.random() < _HOUSE_RULES else preset
    plain = np.array(rules.multipliers[:SLALOM])
    turning = np.where(rng.random() < 0.6, plain.max(), rng.integers(1, 5, 2))
    turning *= [(1, 0), (0, 1), (1, 1)][rng.integers(3)]
    return replace(
        rules,
        multipliers=(*(plain * (rng.random() > _ONLY_TURNING)).tolist(), *turning.tolist()),
        match_bonus=rules.match_bonus ^ (rng.random() < 0.1),
        trick_first=rng.random() < 0.1,
    )


def _deal(rules: list[Rules], rng: Rng) -> State:
    """Deal a hand under each of these rules. Some are near the end of their match."""
    count = len(rules)
    target, length = np.array([(each.target, each.length) for each in rules]).T[..., None]
    usual = np.array([np.mean([m for m in each.multipliers if m]) for each in rules])[:, None]
    missing = (1 + 400 * usual * rng.random((count, 2)) ** 1.5).astype(int)
    ending = rng.random((count, 1)) < _MATCH_ENDS * (1 + (length > 0))
    totals = np.where(length, missing // 2, np.maximum(target - missing, 0)) * ending
    hands_left = np.where(ending, np.minimum(length, rng.integers(1, 3, (count, 1))), length)
    standing = np.hstack([totals, hands_left])
    return start(rules, shuffled_hands(count, rng), rng.integers(4, size=count), standing)


def version_1_hands(count: int, rng: Rng) -> State:
    """Return fresh deals under the rules that feature version 1 knows."""
    presets = _presets(_VERSION_1_SHARES, count, rng)
    return _deal([_house_rules(p, rng) if rng.random() < _HOUSE_RULES else p for p in presets], rng)


def coiffeur_hands(count: int, rng: Rng) -> State:
    """Return hands after the call, which a script chose among a few rows, so some are poor."""
    hands, first = shuffled_hands(count, rng), rng.integers(4, size=count)
    is_open: Array = rng.random((count, GUSCHTI + 1)) < rng.random((count, 1)) * 0.7
    is_open[np.arange(count), rng.integers(4, GUSCHTI + 1, count)] |= rng.random(count) < 0.5
    strengths = conventions.call_strengths(hands[np.arange(count), first])
    noise = rng.random(strengths.shape)
    call = np.where(is_open[:, KIND], strengths + 2 * noise, -noise).argmax(1)
    dealt = start([_COIFFEUR_RULES], hands, first, np.zeros((count, 2)))
    state = play.step(dealt, CALLS[call]).draft()
    state.turned[:] = TURNED[call]
    return state.freeze()


def version_2_hands(count: int, rng: Rng, coiffeur: bool = True) -> State:
    """Return fresh deals that need feature version 2. Most end up as Slalom or Guschti."""
    others = min(rng.binomial(count, _COIFFEUR * coiffeur), count - 1)
    presets = _presets(_VERSION_2_SHARES, count - others, rng)
    schieber = _deal([_version_2_rules(each, rng) for each in presets], rng)
    return State.joined([schieber, coiffeur_hands(others, rng)]) if others else schieber


def varied_hands(count: int, rng: Rng, coiffeur: bool = True) -> State:
    """Return fresh deals of every kind, mixed."""
    both = State.joined([version_1_hands(count, rng), version_2_hands(count, rng, coiffeur)])
    return both.take(np.arange(count) + count * (rng.random(count) < _VERSION_2))


def chibre_hands(count: int, rng: Rng) -> State:
    """Return fresh deals of plain `chibre`. Some start a match, and the others have any totals."""
    totals = rng.integers(PRESETS["chibre"].target, size=(count, 2))
    totals *= rng.random((count, 1)) < _MID_MATCH
    hands, first = shuffled_hands(count, rng), rng.integers(4, size=count)
    return start([PRESETS["chibre"]], hands, first, totals)


def hands_for(network: nn.Module, count: int, rng: Rng, coiffeur: bool = True) -> State:
    """Return fresh deals under all the rules that the network's input can tell apart."""
    if isinstance(network, PublishedJassFormer):
        return chibre_hands(count, rng)
    return varied_hands(count, rng, coiffeur)


def match_threats(hands: int, rng: Rng) -> State:
    """Return the positions, in so many random hands, where only some cards save a match.

    A match here means that one team takes all nine tricks. Sound play has too few such positions to
    learn from.
    """
    state, found = varied_hands(hands, rng), []
    while len(state := state.take(~state.finished & (state.tricks.min(1) == 0))):
        view = seat_view(state, state.turn)
        saves = conventions.saves_match(view)
        found.append(state.take(saves.any(1) & (saves.sum(1) < view.legal.sum(1))))
        state = play.step(state, pick(view.legal, rng))
    return State.joined(found)
