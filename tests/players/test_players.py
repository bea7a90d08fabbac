import numpy as np
import onnx
import pytest

from cardtable.engine.errors import ModelError, SetupError
from cardtable.games import is_slow, make_game, make_player
from cardtable.games.loveletter.computer.counter import CardCounter
from cardtable.games.loveletter.rules.cards import CARD, OFFSET, PRINCESS
from cardtable.players.base import decide
from cardtable.players.network import Cascade, Network, softmax
from tests.support import (
    bundled_path,
    every_table,
    jass,
    legal,
    love_letter,
    random_states,
    rng,
    some_tables,
)

JASS = make_game("jass")


def positions(game, hands):
    state = random_states(game, hands)
    state = type(state[0]).joined(state)
    state = state.take(~state.finished)
    return game.view(state, state.turn)


def move_of(name, match, seed=0):
    move = decide(make_player(name, match.game), match.view(match.turn), seed)
    return match.game.move_names(match.turn)[move]


@every_table
@pytest.mark.parametrize("name", ["random", "easy", "medium", "hard"])
def test_players_make_legal_moves(game, name):
    view = positions(game, 8)
    assert view.legal[np.arange(len(view)), make_player(name, game).choose(view, rng())].all()


@some_tables
def test_master_makes_legal_moves(game):
    view = positions(game, 1)
    view = view.take(np.arange(0, len(view), 5))
    assert view.legal[np.arange(len(view)), make_player("master", game).choose(view, rng())].all()


def test_different_positions_get_different_draws():
    calls = {
        move_of("random", jass([], first=seat, totals=[n, 0])) for seat in (0, 1) for n in range(9)
    }
    assert len(calls) >= 4


@pytest.mark.parametrize("rules", ["classic", "2019"])
def test_easy_never_throws_away_the_princess(rules):
    game = make_game("loveletter", rules)
    view = positions(game, 2000)
    view = view.take((view.hand == PRINCESS).any(1) & (view.to_return == 0))
    fatal = (CARD[:-1] == PRINCESS) | (OFFSET[:-1] == 0)
    view = view.take((view.legal & ~fatal).any(1))
    assert len(view) > 500
    assert not fatal[make_player("easy", game).choose(view, rng())].any()


# Three Guards lie open, so eleven cards are unseen.
@pytest.mark.parametrize(
    ("kept", "move", "value"),
    [
        ("baron", "guard 1 priest", 0.06 + 2 / 11),
        ("guard", "baron 1", 0.02 - 3 * 10 / 11 - 0.3),
        ("prince", "baron 1", 0.1 + 7 / 11 - 3 * 3 / 11 - 0.3),
        ("baron", "priest 1", 0.06 + 0.1),
        ("baron", "handmaid", 0.06 + 0.15),
        ("baron", "prince 1", 0.06 + 1 / 11),
        ("baron", "prince 0", 0.06 - 0.1),
        ("princess", "prince 0", 0.16 - 10),
        ("baron", "king 1", 0.06 - 0.2),
        ("baron", "countess", 0.06),
        ("baron", "princess", 0.06 - 10),
    ],
)
def test_counter_values_moves_as_defined(kept, move, value):
    match = love_letter(f"{kept} priest", move.split()[0], aside="guard")
    values = CardCounter(match.game.edition).move_values(match.view(0))[0]
    assert values[match.game.read_move(move, 0)] == pytest.approx(value, abs=1e-6)


def test_counter_keeps_its_highest_card_after_a_chancellor():
    match = love_letter("guard baron", "chancellor king priest", "chancellor", "2019")
    assert move_of("counter", match) in ("return guard priest", "return priest guard")


def test_monte_carlo_calls_a_strong_suit_and_pushes_a_weak_hand():
    assert move_of("montecarlo-20", jass(["HJ H9 HA HK H10 H7 SA CA DA"])) == "hearts"
    weak = jass(["S6 S7 H6 H8 C7 C8 D6 D7 SQ"])
    assert move_of("montecarlo-100", weak) == "push"
    assert move_of("montecarlo-20", weak := jass([], "push")) in legal(weak)


def test_an_unknown_player_lists_the_known():
    with pytest.raises(SetupError, match=r"easy, medium, hard, master.*counter"):
        make_player("montecarlo-5", make_game("loveletter"))


def test_a_missing_bundled_network_has_no_stand_in(tmp_path, monkeypatch):
    monkeypatch.setattr("cardtable.players.network.MODELS", tmp_path)
    with pytest.raises(ModelError, match="is missing"):
        make_player("hard", JASS)


def test_a_damaged_network(tmp_path):
    (path := tmp_path / "cut.onnx").write_bytes(bundled_path(JASS).read_bytes()[:5000])
    with pytest.raises(ModelError, match="is damaged"):
        make_player(str(path), JASS)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"game": "loveletter"}, "made for loveletter, not jass"),
        ({"rule_sets": "schieber"}, "made for schieber, not chibre"),
        ({"feature_version": "99"}, "feature version 99"),
        ({"feature_version": "published-1"}, "doesn't fit"),
    ],
)
def test_a_mismatched_network(tmp_path, change, message):
    model = onnx.load(bundled_path(JASS))
    onnx.helper.set_model_props(model, {p.key: p.value for p in model.metadata_props} | change)
    onnx.save(model, path := tmp_path / "other.onnx")
    with pytest.raises(ModelError, match=message):
        make_player(str(path), JASS)


def test_a_large_batch_gets_the_answers_of_small_ones():
    view, network = positions(JASS, 40), Network(bundled_path(JASS), JASS)
    parts = np.array_split(np.arange(len(view)), 5)
    assert len(view) > 1400
    expected = np.concatenate([network.logits(view.take(rows)) for rows in parts])
    assert np.allclose(network.logits(view), expected, atol=1e-4)


def test_monte_carlo_counts_its_melds_only_where_they_score():
    hand = ["SQ HQ CQ DQ S6 H6 H7 C7 D8"]
    assert move_of("montecarlo-20", jass(hand)) != "push"
    assert move_of("montecarlo-20", jass(hand, options={"melds": False})) == "push"


def test_a_cascade_asks_the_large_network_only_where_the_small_one_is_unsure():
    view = positions(game := make_game("jass"), 3)
    small, large = (Network.bundled(name, game) for name in ("jass-playouts", "jassformer"))
    sure = softmax(small.logits(view)).max(1) >= 0.8
    assert sure.any() and not sure.all()
    expected = np.where(sure[:, None], small.logits(view), large.logits(view))
    np.testing.assert_allclose(Cascade(small, large, 0.8).logits(view), expected, atol=1e-3)


def test_searching_players_and_bots_are_slow():
    quick = ["easy", "medium", "hard", "counter", "jassformer", "mine.onnx"]
    slow = ["Master", "lbr", "jassformer-96", "montecarlo-5", "bot.py:play"]
    assert [name for name in quick + slow if is_slow(name)] == slow
