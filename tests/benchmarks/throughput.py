"""The network's decisions a second in the arena and in training, on one core.

Forced moves don't count.
"""

from unittest.mock import patch

import numpy as np

from cardtable.analysis.arena import duplicate
from cardtable.games import make_player
from cardtable.training import nfsp
from cardtable.training.device import Device
from cardtable.training.export import restore
from cardtable.training.learner import Learner
from cardtable.training.loveletter.environments import varied_environments
from cardtable.training.loveletter.network import NfspNetwork, PolicyWithBeliefs
from cardtable.training.schieber import ppo
from cardtable.training.schieber.critic import Critic
from cardtable.training.schieber.network import JassFormer
from tests.benchmarks.speed import JASS, LOVE_LETTER, rate
from tests.support import bundled_path


def rows_through(owner, method, work):
    """Do the work, and count the rows that were passed to this method."""
    with patch.object(owner, method, wraps=getattr(owner, method)) as spy:
        work()
    return sum(len(call.args[0]) for call in spy.call_args_list)


def arena_rate(game):
    hard = make_player("hard", game)
    return rate(lambda: rows_through(hard, "choose", lambda: duplicate(game, [hard] * 3, 250, [0])))


def ppo_rate(device, rng):
    networks = restore(bundled_path(JASS), [JassFormer]), Critic()
    stage = ppo.Ppo(*(Learner(n, device, muon=True) for n in networks), ppo.Settings(hands=10**6))
    return rate(lambda: rows_through(stage.self_play, "_decide", lambda: stage.advance(0, rng)), 10)


def nfsp_rate(device, rng):
    network = restore(bundled_path(LOVE_LETTER), [PolicyWithBeliefs])
    learners = (Learner(n, device, muon=True) for n in (network.policy, NfspNetwork()))
    stage = nfsp.Nfsp(
        *learners, varied_environments(network.feature_version), nfsp.Settings(rounds=10**6)
    )
    return rate(lambda: rows_through(stage, "_choose", lambda: stage.advance(0, rng)), 10)


if __name__ == "__main__":
    for game in (JASS, LOVE_LETTER):
        print(f"arena, {game.title}: {arena_rate(game):,.0f}")
    for name, measure in (("PPO", ppo_rate), ("NFSP", nfsp_rate)):
        print(f"{name}: {measure(Device(), np.random.default_rng(0)):,.0f}")
