"""The arithmetic of PPO's samples."""

import numpy as np
import pytest
import torch

from cardtable.games import make_game
from cardtable.games.jass.partnership import conventions
from cardtable.training.device import Device
from cardtable.training.schieber import critic
from cardtable.training.schieber.network import JassFormer
from cardtable.training.schieber.ppo import importance_sample
from cardtable.training.schieber.scripted_seats import CARELESS, LEARNER, SCRIPT
from cardtable.training.schieber.selfplay import SelfPlay
from tests.support import rng

PLAIN = make_game("jass", "chibre-simple", options={"melds": False, "stoeck": False})


@pytest.fixture
def self_play():
    torch.manual_seed(0)
    return SelfPlay(JassFormer(), critic.Critic(), Device(), (0.0, 0.0), [])


def test_full_returns_of_certain_moves_are_the_true_points_whatever_the_critic_says(self_play):
    def only_the_scripts_move(network, view):
        best = torch.tensor(conventions.preferences(view).argmax(1))
        return {"log_policy": torch.nn.functional.one_hot(best, PLAIN.move_count).log()}

    self_play._policy = only_the_scripts_move
    dealt = state = PLAIN.deal(1, rng())
    leads, signs = [], []
    while not state.finished.all():
        state = PLAIN.step(state, conventions.preferences(PLAIN.view(state, state.turn)).argmax(1))
        leads.append(PLAIN.payoff(state)[0, 0])
        signs.append(1 - 2 * (state.turn[0] % 2))
    to_come = ((leads[-1] - np.array(leads)) * signs)[:-1]

    _, positions = self_play.play(dealt, np.array([[LEARNER, SCRIPT, LEARNER, SCRIPT]]), 1.0, rng())
    np.testing.assert_allclose(critic.SCALE * positions["return"].numpy()[::-1], to_come, atol=0.01)


def test_only_the_learners_choices_are_samples_and_their_advantages_cancel(self_play):
    roles = np.tile([LEARNER, CARELESS, SCRIPT, CARELESS], (20, 1))
    samples, _ = self_play.play(PLAIN.deal(20, rng()), roles, 0.8, rng())
    advantages, legal = samples["advantages"], samples["legal"]
    assert 20 * 3 < len(advantages) <= 20 * 9
    assert (legal.sum(1) > 1).all()
    assert advantages[legal].abs().max() > 10
    assert not advantages[~legal].any()
    assert (samples["log_policy"].exp() * advantages).sum(1).abs().max() < 0.01


def test_the_weights_of_an_importance_sample_undo_its_favour():
    sure = torch.arange(40_000) % 4 > 0
    chances = torch.where(sure[:, None], torch.tensor([0.999, 0.001]), 0.5)
    samples = {"log_policy": chances.log(), "move": torch.zeros(len(sure)).long(), "sure": sure}
    sample = importance_sample(samples, 0.1, rng())
    assert sample["sure"].sum() == pytest.approx(3000, rel=0.1)
    assert (sample["weight"] * sample["sure"]).mean() == pytest.approx(0.75, abs=0.03)
