import torch

from cardtable.games import make_game
from cardtable.games.jass.cards import SPADES
from cardtable.training import recipes
from cardtable.training.coiffeur.network import RowNetwork
from cardtable.training.coiffeur.outlook import turn_values
from cardtable.training.device import Device
from cardtable.training.export import restore
from tests.support import bundled_path
from tests.training.test_recipes import assert_onnx_equals_torch, overrides, quiet

TEN = make_game("coiffeur", "ten")


def test_the_bundled_network_equals_its_torch_self():
    assert_onnx_equals_torch(bundled_path(TEN), TEN, restore(bundled_path(TEN), [RowNetwork]))


def test_a_run_learns_both_parts(tmp_path, monkeypatch):
    monkeypatch.setattr(recipes, "save_network", quiet)
    tiny = overrides(
        points={"hands": 600, "batch": 300, "steps": 120, "temperature": 20},
        outlook={"sheets": 7680, "batch": 2560},
    )
    metrics = []
    recipes.train(
        recipes.RunConfig(TEN, tmp_path, overrides=tiny), Device(), lambda *f: metrics.append(f[3])
    )
    errors = [value for each in metrics for name, value in each.items() if "Bellman" in name]
    assert errors[-1] < errors[0]
    (points := RowNetwork().points).load_state_dict(
        torch.load(tmp_path / "checkpoint.pt")["learners"]["points"]["network"]
    )
    with_spades, with_hearts = points(torch.eye(4)[:2].repeat_interleave(9, 1))[0][:, SPADES]
    assert with_spades > with_hearts + 15


def test_a_seat_passes_its_poor_hands_when_that_pays():
    # Each team has a hand worth 100 to it and one worth 300, evenly.
    hands = torch.tensor([[100.0, 300.0]])
    assert turn_values(hands, hands).tolist() == [[200, -200, 200, -200, 200]]
    # With the other's column full, the forehand's team is asked twice before it must choose.
    assert turn_values(hands, torch.full((1, 2), -1e6))[0, :3].tolist() == [275, 250, 200]
