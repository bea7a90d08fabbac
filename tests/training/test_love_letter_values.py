"""The targets of Love Letter's value network, and the stage that fits it to a frozen policy."""

import copy

import numpy as np
import torch

from cardtable.engine.batch import seats_from
from cardtable.games.loveletter.computer.leaf_values import WINS
from cardtable.training.device import Device
from cardtable.training.learner import Learner
from cardtable.training.loveletter import values
from cardtable.training.loveletter.environments import varied_environments
from cardtable.training.loveletter.network import NfspNetwork, ValueNetwork
from cardtable.training.loveletter.self_play import self_play
from tests.support import rng
from tests.training.test_recipes import same

ROUNDS, FOR_THREE = 40, varied_environments(str(NfspNetwork.feature_version))[1]


def test_with_a_lambda_of_one_a_position_is_worth_how_its_round_ended():
    game, device = FOR_THREE.game, Device()
    moves = list(self_play(NfspNetwork(), device, FOR_THREE, ROUNDS, rng(), scripted=0.5))
    winners = np.zeros((ROUNDS, game.players))
    for move in moves:
        winners[move.rounds] = move.after.winners
    learning = values.TemporalDifference(Learner(ValueNetwork(), device, muon=True), 1.0, 64)
    learning.store(game, [(move.rounds, move.after) for move in moves], rng())

    expected = []
    for move in reversed(moves):
        rows = ~move.after.finished
        seats = seats_from(move.after.turn[rows], game.players)
        expected.append(winners[move.rounds[rows, None], seats])
    stored = learning.positions[game.players]
    assert stored.seen == sum(map(len, expected)) > 2 * ROUNDS
    found = stored.samples["return"][: stored.seen, :, WINS]
    assert np.allclose(found, np.concatenate(expected), atol=1e-5)


def test_the_stage_lowers_the_values_error_and_leaves_the_policy_alone():
    torch.manual_seed(0)
    policy, learner = NfspNetwork(), Learner(ValueNetwork(), Device(), muon=True)
    before = copy.deepcopy(policy.state_dict())
    settings = values.Settings(rounds=10**6, batch=64, minibatch=64, lr=3e-3, td_lambda=1.0)
    stage = values.PolicyEvaluation(learner, policy, [FOR_THREE], settings)
    # The same rounds come each time, since the luck of new ones is most of the loss.
    losses = [stage.advance(0, rng())["value loss"] for _ in range(6)]
    assert losses[-1] < 0.85 * losses[0]
    assert same(before, policy.state_dict())
