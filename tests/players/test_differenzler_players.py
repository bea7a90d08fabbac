"""Differenzler's computers. Their strength is measured by tests/benchmarks/differenzler.py."""

from dataclasses import replace

import numpy as np
import pytest

from cardtable.engine.batch import pick
from cardtable.engine.errors import ModelError
from cardtable.games import make_game, make_player
from cardtable.games.jass.cards import BIT, CARD_NAMES, unpack
from cardtable.games.jass.deals import deal_unseen
from cardtable.games.jass.differenzler import features
from cardtable.games.jass.differenzler.computer import truncated_search
from cardtable.games.jass.differenzler.computer.montecarlo import random_points
from cardtable.games.jass.differenzler.computer.search_model import DifferenzlerSearchModel
from cardtable.games.jass.differenzler.rules.moves import MOVE_NAMES, PREDICT
from cardtable.players.base import decide, play_hands
from tests.players.test_players import positions
from tests.support import random_states, rng

SECRET, OPEN = (make_game("differenzler", rules) for rules in ("secret", "open"))
PLAYERS = ["easy", "medium", "hard", "master", "montecarlo-5"]
both_rules = pytest.mark.parametrize("game", [SECRET, OPEN], ids=["secret", "open"])


def table(hands, predictions=(), cards="", game=SECRET):
    """Return a state with spades as trump and seat 0 first. Other cards fill the hands up."""
    named = [[CARD_NAMES.index(card) for card in hand.split()] for hand in hands]
    rest = [card for card in range(36) if all(card not in hand for hand in named)]
    dealt = [hand + [rest.pop() for _ in range(9 - len(hand))] for hand in [*named, [], [], []][:4]]
    marker = [*(card for card in dealt[3] if card < 9), 0][0]
    state = game.start(
        np.array([[*np.ravel(dealt), marker]]), np.zeros(1, int), np.array([[0, 0, 0, 0, 8]])
    )
    for move in [*(PREDICT + each for each in predictions), *map(MOVE_NAMES.index, cards.split())]:
        assert game.legal(state)[0, move]
        state = game.step(state, np.array([move]))
    return state


def on_turn(state, game=SECRET):
    return game.view(state, state.turn)


def move_of(name, state, game=SECRET):
    return MOVE_NAMES[decide(make_player(name, game), on_turn(state, game), 0)]


def last_to_play(prediction):
    """Return a state where seat 3 can take 20 points with its ace, its only winner, or duck."""
    return table(
        ["HK", "HQ", "HJ", "HA H6 C6 C7 C8 D6 D7 D8 D9"], [40, 40, 40, prediction], "HK HQ HJ"
    )


@pytest.mark.parametrize("name", PLAYERS)
def test_no_move_depends_on_a_hidden_card_or_a_secret_prediction(name):
    for state in random_states(SECRET, 1)[3:36:15]:
        seat = state.turn[0]
        predictions = np.where(np.arange(4) == seat, state.predictions, 157 - state.predictions)
        predictions[state.predictions < 0] = -1
        hands = deal_unseen(on_turn(state), 1, rng())
        assert (hands != state.hands).any()
        changed = replace(state, hands=hands, predictions=predictions)
        assert on_turn(changed).to_bytes() == on_turn(state).to_bytes()
        assert move_of(name, changed) == move_of(name, state)


@pytest.mark.parametrize("name", PLAYERS)
def test_a_trick_is_taken_or_ducked_by_the_prediction(name):
    assert move_of(name, last_to_play(20)) == "HA"
    assert move_of(name, last_to_play(0)) == "H6"


def test_easy_predicts_by_the_rule_of_thumb():
    assert move_of("easy", table(["SJ SA S6 HA H10 CA CK D6 D7"])) == "predict 84"


@pytest.mark.parametrize("name", ["hard", "montecarlo-20"])
def test_a_hand_that_cannot_take_a_trick_predicts_nothing(name):
    assert move_of(name, table(["H6 H7 H8 C6 C7 C8 D6 D7 D8"])) == "predict 0"


def test_monte_carlo_counts_every_point():
    assert move_of("montecarlo-1", table(["S6 S7 S8 S9 S10 SJ SQ SK SA"])) == "predict 157"


@pytest.mark.parametrize("ply", [2, 10, 31])
def test_random_rollouts_agree_with_the_rules(ply):
    state, random = random_states(SECRET, 1, seed=3)[ply], rng()
    view, many = on_turn(state), state.take(np.zeros(3000, int))
    opening = None if view.predicting[0] else pick(SECRET.legal(many), random)
    quick = random_points(view, many.hands, opening, random)
    slow = random_states(SECRET, 0, state=many)[-1].card_points[:, view.seat[0]]
    assert quick.mean() == pytest.approx(slow.mean(), abs=1.5)


def test_the_network_treats_the_suits_alike():
    def turned(text):
        return text.translate(str.maketrans("HCD", "CDH"))

    hands, cards = ["SJ S7 HA H7 CK C9 C8 D10 D6", "HK H8 H6 S6 S8 CA CQ DA DK"], "H7"
    network, values = make_player("hard", SECRET).network, []
    for turn in (str, turned):
        view = on_turn(table([*map(turn, hands)], [50, 40, 30, 20], turn(cards)))
        cards_held = [CARD_NAMES.index(card) for card in turn("HK H8 H6 S6 S8").split()]
        values.append(network.logits(view)[0, cards_held])
    np.testing.assert_allclose(*values, atol=1e-3)


@both_rules
def test_the_network_expects_about_the_score_that_it_gets(game):
    hard, state = make_player("hard", game), game.deal(200, rng())
    expected = -hard.network.logits(on_turn(state, game)).max(1).mean()
    ends = play_hands(game, state, [hard], np.zeros((200, 4), int), rng())
    assert ends.score.mean() == pytest.approx(expected, abs=1)


@pytest.mark.parametrize("name", ["medium", "hard", "master"])
def test_a_missing_network_has_no_stand_in(name, tmp_path, monkeypatch):
    monkeypatch.setattr("cardtable.players.network.MODELS", tmp_path)
    with pytest.raises(ModelError, match="is missing"):
        make_player(name, SECRET)


def test_sampled_secret_predictions_go_with_the_sampled_hands():
    state = table(["H6", "H7", "H8", "H9"], [1, 2, 3, 4], "H6")
    deals = DifferenzlerSearchModel(SECRET).sample_deals(on_turn(state), 200, rng())
    assert (deals.predictions[:, 1] == 2).all()
    assert on_turn(deals.take([7])).to_bytes() == on_turn(state).to_bytes()
    for seat in (0, 2, 3):
        has_jack = deals.hands[:, seat] & BIT[CARD_NAMES.index("SJ")] > 0
        predicted = deals.predictions[:, seat]
        assert predicted[has_jack].mean() > predicted[~has_jack].mean() + 15


@both_rules
def test_only_predictions_that_were_made_and_not_heard_are_invented(game):
    view = on_turn(table(["H6"], [1, 2], game=game), game)
    predictions = DifferenzlerSearchModel(game).sample_deals(view, 20, rng()).predictions
    assert (predictions[:, 2:] == -1).all()
    assert (predictions[:, :2] == [1, 2]).all() == (game is OPEN)


def test_masters_rollouts_stop_at_its_turn_in_the_order_of_their_moves():
    master, view = make_player("master", SECRET), on_turn(last_to_play(20))
    deals, moves = master.model.sample_deals(view, 10, rng()), view.legal[0].nonzero()[0]
    ends = master.model.roll_out(view, deals, moves, rng())
    assert (ends.turn == 3).all()
    assert (ends.played_count // 4 == truncated_search.TRICKS).all()
    assert (ends.plays[:, 3] == moves.repeat(10)).all()
    assert ((ends.hands | ends.played) == np.tile(deals.hands | deals.played, (2, 1))).all()


def test_the_slots_hold_the_legal_cards():
    view = positions(OPEN, 3)
    slots = features.features(view)[:, features.SLOT_COLUMNS].reshape(len(view), 9, -1)
    cards = (1 << slots[..., features.CARD].astype(int) >> 1).sum(1)
    assert (unpack(cards) == view.legal[:, :PREDICT]).all()
