"""The arithmetic of the branches, and the `refine` presets through the real pipeline."""

from dataclasses import replace

import numpy as np
import pytest
import torch

from cardtable.games import make_game
from cardtable.games.jass.partnership.features import features
from cardtable.players.base import play_hands
from cardtable.players.network import bundled_path
from cardtable.training import recipes
from cardtable.training.device import Device
from cardtable.training.export import restore
from cardtable.training.loveletter import network as love_letter
from cardtable.training.schieber.branches import Branching, RolloutTree
from cardtable.training.schieber.growth import grown
from cardtable.training.schieber.network import JassFormer
from cardtable.training.schieber.rollout_networks import RolloutPolicy, ValueNetwork
from cardtable.training.schieber.scripted_seats import ScriptedSeats
from tests.support import rng
from tests.training.test_recipes import TINY_DRILLS, overrides, quiet, same

PLAIN = make_game("jass", "schieber-simple", options={"melds": False, "stoeck": False})


class Greedy:
    def __init__(self):
        self.network = restore(bundled_path("jass-playouts"), [RolloutPolicy])

    def choose(self, view, rng):
        logits = Device().infer(self.network, torch.from_numpy(features(view)))
        return np.where(view.legal, logits, -np.inf).argmax(1)


def played_tree(tricks, outer_reach=1):
    """Play a tree with an untrained value network, and no noise."""
    device, seats = Device(), ScriptedSeats(np.zeros((6, 4), int), rng())
    seats.noise[:] = 0
    tree = RolloutTree(
        Greedy().network, ValueNetwork(), device, Branching(5, tricks, 1, outer_reach)
    )
    tree.play(PLAIN.deal(6, rng()), seats, rng())
    return tree


def test_a_branch_to_the_end_gains_what_its_move_really_brings(monkeypatch):
    monkeypatch.setattr(torch.cpu, "_is_avx512_bf16_supported", lambda: False)
    choices = played_tree(tricks=9).choices()
    rows, moves = (choices.tried & (choices.state.contract >= 0)[:, None]).nonzero()
    state = choices.state.take(rows)
    roles = np.zeros((len(rows), 4), int)
    ends = play_hands(PLAIN, PLAIN.step(state, moves), [Greedy()], roles, rng())
    truth = PLAIN.payoff(ends)[np.arange(len(rows)), state.turn] / state.multiplier
    assert len(rows) > 1.3 * len(set(rows))
    assert choices.gains[rows, moves].tolist() == truth.tolist()


def test_the_values_targets_add_up_to_the_points_still_to_come():
    tree = played_tree(tricks=9)
    positions = tree.positions()
    taken = ((positions["return"] * positions["lead"])[:, :37].sum(1) / 2).tolist()
    end = tree.snapshots[-1]
    final = end.state.card_points[np.argsort(end.number)]
    wanted = []
    for stop in reversed(tree.snapshots[:7]):
        gained = final[stop.number] - stop.state.card_points
        wanted += gained[np.arange(len(gained)), stop.state.turn & 1].tolist()
    assert taken == pytest.approx(wanted, abs=0.01)


TINY = {"hands": 16, "batch": 8, "minibatches": 2}
TINY_NFSP = {"rounds": 192, "warm_up": 64, "batch": 64, "minibatch": 64}


@pytest.mark.parametrize(
    ("name", "tiny", "values", "kind"),
    [
        (
            "jass",
            overrides(playouts=TINY, values=TINY, lookahead=TINY) | TINY_DRILLS,
            "jass-values",
            ValueNetwork,
        ),
        (
            "loveletter",
            overrides(
                lookahead=TINY_NFSP | {"replay": 999, "reservoir": 99},
                beliefs={"rounds": 0},
                average={"rounds": 64, "batch": 64},
                balance={"rounds": 2, "batch": 2, "multiway": 2},
                values={"rounds": 64, "batch": 64},
            ),
            "loveletter-values",
            love_letter.ValueNetwork,
        ),
    ],
    ids=["jass", "loveletter"],
)
def test_refining_goes_on_from_the_value_network_beside_the_file(
    name, tiny, values, kind, tmp_path, monkeypatch
):
    def save(network, *rest, original=recipes.save_network):
        if isinstance(network, JassFormer):  # its export is slow, and tested with `default`
            assert rest[-1] is True, "it is stored in eight bits"
        else:
            original(network, *rest)

    monkeypatch.setattr(recipes, "save_network", save)
    game = make_game(name)
    config = recipes.RunConfig(game, tmp_path, "refine", overrides=tiny)
    config = replace(config, start=bundled_path("jassformer" if name == "jass" else "nfsp"))
    path, metrics = recipes.train(config, Device(), quiet)
    assert np.isfinite(list(metrics["lookahead"].values())).all()
    files = bundled_path(values), path.with_stem(values)
    before, after = (restore(each, [kind]).state_dict() for each in files)
    assert not same(before, after)
    assert all(torch.allclose(before[name], after[name], atol=0.05) for name in before)


@pytest.mark.parametrize(("width", "layers", "size"), [(0, 8, (96, 8)), (150, 0, (192, 6))])
def test_a_grown_jassformer_computes_what_it_did(width, layers, size):
    small = restore(bundled_path("jassformer"), [JassFormer])
    large, state = grown(small, width, layers), PLAIN.deal(8, rng())
    inputs = torch.from_numpy(features(PLAIN.view(state, state.turn)))
    assert (large.shape["width"], large.shape["layers"]) == size
    torch.testing.assert_close(large(inputs), small(inputs), atol=1e-3, rtol=1e-3)


def test_without_an_outer_reach_only_the_middle_tricks_branch():
    choices = played_tree(tricks=1, outer_reach=0).choices()
    branched = choices.state.played_count[choices.tried.sum(1) > 1]
    assert set(branched // 4 + 1) == {4, 5, 6, 7}
