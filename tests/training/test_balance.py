"""Love Letter's ranges, and the stage that charges a move for what it tells."""

import copy

import numpy as np
import pytest
import torch

from cardtable.engine.batch import pick
from cardtable.games import make_game
from cardtable.games.loveletter.features import SEAT_WIDTH, TABLE_WIDTH
from cardtable.games.loveletter.rules.cards import CARD, KING, PRIEST, PRINCESS
from cardtable.training.device import Device
from cardtable.training.learner import Learner
from cardtable.training.loveletter import balance
from cardtable.training.loveletter.environments import varied_environments
from cardtable.training.loveletter.network import NfspNetwork
from cardtable.training.loveletter.ranges import after_moves, possible_hands
from tests.support import love_letter, rng


def hands_of(game, state, ranges):
    return possible_hands(state, game.view(state, state.turn), ranges)


@pytest.mark.parametrize("edition", ["classic", "2019"])
def test_a_hand_is_held_as_often_as_its_range_says(edition):
    game, random = make_game("loveletter", edition, 2), rng()
    state, ranges = game.deal(1500, random), np.ones((1500, 2, 10))
    moves = np.arange(len(CARD) - 1)
    liking = random.random((10, len(moves))) ** 8
    same_card = (CARD[moves] == CARD[moves, None]).astype(float)
    chances, held = [], []
    while len(state):
        hands = hands_of(game, state, ranges)
        # Only seat 0 has tells, since a range leaves out what the rival's says of the cards.
        telling = hands.state.turn == 0
        legal = game.view(hands.state, hands.state.turn).legal
        by_a_coin = 1 / (legal @ same_card).clip(1)
        policy = legal * np.where(
            telling[:, None], liking[hands.kept(moves[None]), moves], by_a_coin
        )
        policy /= policy.sum(1, keepdims=True)
        chances.append(hands.chances[telling])
        held.append(np.isin(np.arange(len(policy)), hands.real)[telling])
        made = pick(policy[hands.real], random)
        told = hands.tells(moves, policy)[np.arange(len(policy)), made[hands.rows]]
        ranges, state = after_moves(ranges, state, hands, made, told), game.step(state, made)
        ranges, state = ranges[~state.finished], state.take(~state.finished)
    chances, held = np.concatenate(chances), np.concatenate(held)
    # No edge is a simple fraction, at which rounding would sort the hands.
    bins = np.digitize(chances, [0.003, 0.021, 0.051, 0.101, 0.201, 0.401])
    for rows in (bins == each for each in range(7)):
        assert held[rows].mean() == pytest.approx(chances[rows].mean(), rel=0.15, abs=0.001)


def test_a_move_tells_the_cards_with_which_alone_it_is_made():
    match = love_letter("priest guard", "king")
    hands = hands_of(match.game, match.states[-1], np.ones((1, 2, 10)))
    look = np.array([match.game.read_move("priest 1", 0)])
    kept, may_look = hands.kept(look[None]), match.game.view(hands.state, hands.state.turn).legal
    may_look = may_look[:, look]
    by_a_coin = may_look * np.where(kept == PRIEST, 1, 0.5)
    assert hands.tells(look, by_a_coin)[may_look] == pytest.approx(1)
    telling = may_look & np.isin(kept, (KING, PRINCESS))
    # Of the 12 other cards that don't lie face up, one is the King and one the Princess.
    assert hands.tells(look, telling / 2)[telling] == pytest.approx([6, 6])


def test_the_blocks_of_missing_seats_may_be_cut_off():
    game, network = make_game("loveletter", "2019", 3), NfspNetwork(by_card=True)
    state = game.deal(20, rng())
    view = game.view(state, state.turn)
    inputs = torch.from_numpy(game.encoders["1"](view))
    whole, cut = (network(each)[0] for each in (inputs, inputs[:, : TABLE_WIDTH + 3 * SEAT_WIDTH]))
    torch.testing.assert_close(whole[view.legal.nonzero()], cut[view.legal.nonzero()])


def test_a_price_on_tells_makes_the_policy_tell_less():
    def told_after_training(price):
        torch.manual_seed(0)
        q = NfspNetwork(width=32, seat_width=16)
        for weights in q.parameters():
            weights.data *= 4
        settings = balance.Settings(rounds=480, batch=8, lr=2e-2, price=price, multiway=1)
        learner, envs = Learner(copy.deepcopy(q), Device(), False), varied_environments("1")[:2]
        stage = balance.Balance(learner, q, envs, settings)
        told = [stage.advance(done, rng(done))["nats told"] for done in range(0, 480, 8)]
        return np.mean(told[-20:])

    assert told_after_training(0.5) < told_after_training(0) - 0.1
