"""Differenzler's features, network and Q-learning, in runs of seconds."""

import numpy as np
import pytest
import torch

from cardtable.games.jass.cards import ORDERS, SUIT_ORDER, unpack
from cardtable.games.jass.differenzler import features
from cardtable.training import recipes, run
from cardtable.training.device import Device
from cardtable.training.differenzler.network import QNetwork
from cardtable.training.differenzler.qlearning import QLearning, Settings, returns
from cardtable.training.export import restore
from cardtable.training.learner import Learner
from tests.players.test_differenzler_players import OPEN, SECRET
from tests.players.test_players import positions
from tests.support import bundled_path, rng
from tests.training.test_feature_names import documented, rows_first
from tests.training.test_recipes import assert_onnx_equals_torch, overrides, quiet, same, weights


def bundled():
    return restore(bundled_path(SECRET), [QNetwork])


def test_the_bundled_network_equals_its_torch_self():
    assert_onnx_equals_torch(bundled_path(OPEN), OPEN, bundled())


def test_a_killed_run_resumes_to_the_same_network(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(run.Run, "_draw_curves", quiet)
    monkeypatch.setattr(recipes, "save_network", quiet)
    tiny = overrides(qlearning={"hands": 24, "batch": 8, "minibatches": 2, "lr": 1})
    whole, killed = (recipes.RunConfig(SECRET, tmp_path / name, overrides=tiny) for name in "ab")

    def kill(stage, done, *rest):
        if done == 16:
            raise KeyboardInterrupt

    recipes.train(whole, Device(), quiet)
    with pytest.raises(KeyboardInterrupt):
        recipes.train(killed, Device(), kill)
    assert not same(weights(whole.out), weights(killed.out))
    recipes.train(killed, Device(), quiet)
    assert same(weights(whole.out), weights(killed.out))


def test_a_return_looks_past_a_move_only_for_the_goals_that_it_is_best_for():
    best, own = torch.tensor([[0.0, 0], [5, 5]]), torch.tensor([[0.0, 0], [5, 7]])
    targets = returns(best, own, scores=torch.tensor([9.0, 9]), td_lambda=0.5)
    assert targets.tolist() == [[7, 5], [9, 9]]


def test_self_play_gives_the_bundled_network_targets_that_it_already_fits():
    settings = Settings(hands=64, batch=64, minibatches=1, lr=0)
    metrics = QLearning(Learner(bundled(), Device(), muon=False), settings).advance(0, rng())
    assert metrics["Q loss"] < 12
    assert metrics["belief loss"] < np.log(3)


def test_each_named_part_lies_where_its_table_says():
    view = positions(OPEN, 4)
    out, hidden, legal = features.features(view), features.unseen(view), view.legal[:, :36]
    suits = out[:, features.SUIT_COLUMNS].reshape(-1, features.SUIT_WIDTH)
    slots = out[:, features.SLOT_COLUMNS].reshape(-1, features.SLOT_WIDTH)
    blocks = [
        (suits, features._suit_facts(view, hidden)),
        (out[:, features.TABLE_COLUMNS], features._table_facts(view, hidden)),
        (slots[slots.any(1)], features._slot_facts(view, hidden, *legal.nonzero())),
    ]
    parts = [(block, *each) for block, facts in blocks for each in facts.items()]
    for (name, columns), (block, own_name, part) in zip(documented(features), parts, strict=True):
        assert name == own_name
        np.testing.assert_allclose(block[:, columns], part.reshape(len(block), -1), err_msg=name)
        if name in ("on_top", "takes", "stake", "card"):
            assert getattr(features, name.upper()) == columns.start

    strongest_first = np.array(ORDERS)[SUIT_ORDER[view.contract]]
    for name, cards in {"hand": view.hand, "unseen": hidden}.items():
        expected = np.take_along_axis(unpack(cards).reshape(-1, 4, 9), strongest_first, 2)
        plane = suits[:, 9 * features.PLANES.index(name) :][:, :9]
        np.testing.assert_array_equal(plane.reshape(len(view), -1), rows_first(expected))
