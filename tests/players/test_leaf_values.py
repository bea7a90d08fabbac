"""The value networks that end rollouts early, and the resampling of deals by their likelihood."""

from dataclasses import replace

import numpy as np
import pytest

from cardtable.engine.errors import ModelError
from cardtable.games import make_game, make_player
from cardtable.games.jass.cards import unpack
from cardtable.games.jass.schieber.computer import resampling
from cardtable.games.loveletter.computer.leaf_values import WINS, value_features
from cardtable.paths import MODELS
from cardtable.players.base import play_hands
from tests.support import jass, rng, search_model

JASS = make_game("jass")
SLALOM = make_game("jass", "tournament", options={"multipliers": {"slalom": 4}})


def played(game, state, plies):
    hard, random = make_player("hard", game), rng()
    for _ in range(plies):
        state = state.take(~state.finished)
        state = game.step(state, hard.choose(game.view(state, state.turn), random))
    return state.take(~state.finished)


def finish(game, state):
    who = np.zeros((len(state), game.players), int)
    return play_hands(game, state, [make_player("hard", game)], who, rng())


def after_cards(game, count, cards):
    state = played(game, game.deal(count, rng()), cards + 1)
    pushed = played(game, state.take(state.pushed), 1)
    return type(state).joined([state.take(~state.pushed), pushed])


@pytest.mark.parametrize("game", [JASS, SLALOM], ids=["chibre", "slalom"])
def test_a_jass_leaf_value_is_about_what_hard_players_make_of_the_hand(game):
    state = after_cards(game, 300, 12)
    expected, ends = search_model(game).evaluate_leaves(state), finish(game, state)
    assert expected.card_points.sum(1) == pytest.approx(157, abs=0.01)
    came, misses = (
        ((ends.score - s.score) @ [1, -1]) / state.multiplier for s in (state, expected)
    )
    assert abs(misses.mean()) < 6
    assert misses.std() < 0.75 * came.std()


def test_a_leaf_value_counts_a_stoeck_that_is_still_in_hand():
    match = jass(["HK HQ SA", "S6", "S7", "S8"], "hearts SA S6 S7 S8", options={"melds": False})
    state, model = match.states[-1], search_model(match.game)
    without = replace(state, stoeck_on=np.array([False]))
    gained = model.evaluate_leaves(state).score - model.evaluate_leaves(without).score
    assert gained[0] == pytest.approx([20 * state.multiplier[0], 0])


@pytest.mark.parametrize(("missing", "cards"), [(2000, 8), (150, None)])
def test_rollouts_stop_after_two_tricks_unless_the_match_is_at_stake(missing, cards):
    match = jass(["HJ"], "spades", options={"target": 2500}, totals=[2500 - missing, 0])
    model, view = search_model(match.game), match.view(0)
    ends = model.roll_out(
        view, model.sample_deals(view, 8, rng()), view.legal[0].nonzero()[0], rng()
    )
    assert (ends.played_count == cards).all() if cards else ends.finished.all()


@pytest.mark.parametrize("players", [2, 4])
def test_a_love_letter_leaf_value_tells_who_will_win(players):
    game = make_game("loveletter", "classic", players)
    state = played(game, game.deal(3000, rng()), 5)
    chances, won = (
        search_model(game).evaluate_leaves(state).expected[..., WINS],
        finish(game, state).winners,
    )
    for low, high in ((0.001, 0.3), (0.3, 0.55), (0.55, 1)):
        some = (chances > low) & (chances <= high)
        assert some.sum() > 200
        assert won[some].mean() == pytest.approx(chances[some].mean(), abs=0.06)


def test_love_letters_value_network_is_not_shown_the_draw():
    game = make_game("loveletter")
    state = played(game, game.deal(50, rng()), 3)
    other = replace(state, pile=state.pile[:, ::-1], drawn=state.drawn * 0, aside=state.aside * 0)
    assert (value_features(game, state) == value_features(game, other)).all()


def test_likelihood_places_the_cards_better_than_beliefs_alone():
    states, misses = after_cards(JASS, 40, 17), []
    for model in (search_model(JASS), resampling.ResamplingSearchModel(JASS)):
        misses.append(0)
        for state in (states.take([row]) for row in range(len(states))):
            deals = model.sample_deals(JASS.view(state, state.turn), 100, rng())
            misses[-1] += np.square(unpack(deals.hands).mean(0) - unpack(state.hands[0])).sum()
    assert misses[1] < 0.95 * misses[0]


@pytest.mark.parametrize("lacking", ["jass-playouts", "jass-values", "loveletter-values"])
def test_master_has_no_stand_in_for_a_missing_helper(lacking, tmp_path, monkeypatch):
    for path in MODELS.glob("*.onnx"):
        if path.stem != lacking:
            (tmp_path / path.name).write_bytes(path.read_bytes())
    monkeypatch.setattr("cardtable.players.network.MODELS", tmp_path)
    with pytest.raises(ModelError, match=f"{lacking}.onnx is missing"):
        make_player("master", make_game(lacking.split("-")[0]))
