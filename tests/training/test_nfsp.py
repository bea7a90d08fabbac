import numpy as np
import pytest
import torch
from torch import nn

from cardtable.training import nfsp
from cardtable.training.buffers import ReplayBuffer, ReservoirBuffer
from cardtable.training.device import Device
from cardtable.training.learner import Learner
from cardtable.training.run import Run
from tests.kuhn import Kuhn
from tests.support import rng
from tests.training.exploitability import exploitability


class Small(nn.Module):
    def __init__(self):
        super().__init__()
        self.layers = nn.Sequential(nn.Linear(18, 32), nn.ReLU(), nn.Linear(32, 3))

    def forward(self, inputs):
        return self.layers(inputs).float().split([2, 1], dim=1)


def test_uniform_play_has_the_known_exploitability():
    assert exploitability(np.full(18, 0.5)) == pytest.approx(0.458, abs=0.001)


def test_nfsp_nears_the_equilibrium_of_kuhn_poker(tmp_path):
    torch.manual_seed(0)
    game, device = Kuhn(), Device()
    policy, q = Learner(Small(), device, muon=False), Learner(Small(), device, muon=False)
    settings = nfsp.Settings(
        rounds=200_000,
        batch=512,
        minibatch=512,
        q_lr=1e-2,
        policy_lr=1e-2,
        replay=8000,
        recency=0,
    )
    stage = nfsp.Nfsp(
        policy, q, [nfsp.Environment(game, game.features, game.deal, game.payoff)], settings
    )
    Run(tmp_path, {}, {}, device, {}).train({"nfsp": stage}, 0, lambda *progress: None)
    bets = policy.network(torch.eye(18))[0].softmax(1)[:, 1].detach().numpy()
    print(f"exploitability {exploitability(bets):.3f}")
    assert exploitability(bets) < 0.1


def filled(buffer):
    generator = rng()
    for start in range(0, 100_000, 500):
        buffer.add({"number": torch.arange(start, start + 500)}, generator)
    return buffer.sample(5000, generator)["number"].numpy()


def test_the_reservoir_is_even_and_the_replay_recent():
    assert np.histogram(filled(ReservoirBuffer(4000, 0)), 4)[0] == pytest.approx(1250, rel=0.15)
    assert filled(ReplayBuffer(4000)).min() >= 96_000
