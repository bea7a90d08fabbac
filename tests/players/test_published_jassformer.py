"""`jassformer-96`, as it is bundled."""

import pytest

from cardtable.engine.errors import ModelError
from cardtable.games import make_game, make_player
from cardtable.players.network import bundled_path
from tests.players.test_players import positions
from tests.support import rng


def test_it_is_small_and_mostly_makes_its_teachers_move():
    assert bundled_path("jassformer-96").stat().st_size <= 6_000_000
    view = positions(game := make_game("jass"), 2)
    view = view.take(view.legal.sum(1) > 2)
    student, teacher = (make_player(n, game).choose(view, rng()) for n in ("jassformer-96", "hard"))
    assert (student == teacher).mean() > 0.6


@pytest.mark.parametrize(
    ("rules", "options", "cause"),
    [
        ("schieber", {}, "not schieber"),
        ("chibre", {"multipliers": {"obenabe": 3}}, "house rule multipliers"),
        ("chibre-simple", {"length": 4}, "house rule length"),
    ],
)
def test_it_refuses_rules_that_its_tokens_cannot_tell(rules, options, cause):
    with pytest.raises(ModelError, match=cause):
        make_player("jassformer-96", make_game("jass", rules, options=options))
