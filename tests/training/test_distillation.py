"""Distilling the bundled network into the published JassFormer."""

import numpy as np
import pytest
import torch

from cardtable.engine.errors import ModelError, SetupError
from cardtable.games import make_game
from cardtable.games.jass.partnership import published
from cardtable.players.network import Network
from cardtable.training import recipes
from cardtable.training.device import Device
from cardtable.training.export import restore
from cardtable.training.schieber.distillation import Student
from cardtable.training.schieber.network import PublishedJassFormer
from tests.players.test_players import positions
from tests.training.test_recipes import JASS, overrides, quiet

WORDS = torch.from_numpy(published.features(positions(JASS, 1)))


def student(width, layers):
    torch.manual_seed(width)
    return Student(PublishedJassFormer(width, layers, width // 32, 4 * width, True))


def test_growing_changes_no_answer_but_lets_the_copies_learn_apart():
    small, large = student(32, 2), student(128, 4)
    large.grow_from(small)
    for before, after in zip(small(WORDS), answers := large(WORDS), strict=True):
        torch.testing.assert_close(after, before, atol=1e-4, rtol=1e-4)
    answers[0].square().sum().backward()
    first, second, *_ = large.network.embed.weight.grad.chunk(4, dim=1)
    assert not torch.allclose(first, second, atol=1e-3)


def test_an_answer_does_not_depend_on_the_padding_of_its_batch():
    network = student(32, 2).network
    torch.testing.assert_close(network(WORDS[:1])[0], network(WORDS)[0][:1])


SMALL = {"hands": 75, "batch": 25, "width": 32, "layers": 2, "warm_up": 5, "minibatch": 64}


def test_the_student_comes_closer_to_the_teacher_than_one_that_does_not_learn(
    tmp_path, monkeypatch
):
    """Both see the same hands, since batches differ by more than so short a run learns."""
    monkeypatch.setattr(recipes, "save_network", quiet)

    def divergence(lr):
        tiny = overrides(small=SMALL | {"lr": lr}, medium={"hands": 0}, full={"hands": 0})
        config = recipes.RunConfig(JASS, tmp_path / str(lr), "distil", overrides=tiny)
        return recipes.train(config, Device(), quiet)[1]["small"]["KL divergence"]

    assert divergence(5e-3) < divergence(0) - 0.03


def test_the_student_grows_and_is_exported_small_and_for_chibre_alone(tmp_path):
    tiny = overrides(
        small=SMALL | {"hands": 2, "batch": 2},
        medium={"hands": 0},
        full={"hands": 1, "batch": 1, "layers": 2},
    )
    config = recipes.RunConfig(JASS, tmp_path, "distil", overrides=tiny)
    path, _ = recipes.train(config, Device(), quiet)

    trained = student(256, 2)
    trained.load_state_dict(torch.load(tmp_path / "checkpoint.pt")["learners"]["full"]["network"])
    assert path.stat().st_size < 1.5 * sum(each.numel() for each in trained.parameters())
    exported = Network(path, JASS).run(positions(JASS, 1))[0]
    np.testing.assert_allclose(exported, trained(WORDS)[0].detach(), atol=0.05)
    restored = restore(path, [PublishedJassFormer])
    np.testing.assert_allclose(exported, restored(WORDS)[0].detach(), atol=1e-3)

    Network(path, make_game("jass", "chibre-simple", options={"target": 500}))
    with pytest.raises(ModelError, match="made for chibre or chibre-simple, not schieber"):
        Network(path, make_game("jass", "schieber"))
    with pytest.raises(ModelError, match="doesn't know the house rule melds"):
        Network(path, make_game("jass", options={"melds": False}))
    with pytest.raises(SetupError, match="small is smaller than the network before it"):
        recipes.train(
            recipes.RunConfig(JASS, tmp_path / "on", "distil", start=path), Device(), quiet
        )
