"""The card head, the widening that adds it, and the scripted seats that it trains among."""

import numpy as np
import torch

from cardtable.games import make_game
from cardtable.games.loveletter.computer.counter import CardCounter
from cardtable.games.loveletter.rules.cards import BARON, NO_CARD, NUMBER, Move
from cardtable.training.layers import embed_in
from cardtable.training.loveletter.environments import rivals_cards
from cardtable.training.loveletter.network import NfspNetwork
from cardtable.training.loveletter.styles import ScriptedSeats
from tests.support import love_letter, rng

GAME = make_game("loveletter", "classic", 2)
STATE = GAME.deal(200, rng())
VIEW = GAME.view(STATE, STATE.turn)
INPUTS = torch.from_numpy(GAME.encoders["1"](VIEW))


def holding(card, rows=200):
    return torch.tensor([card, *[NO_CARD] * 4]).expand(rows, 5)


def test_a_widened_network_computes_what_it_did():
    small, large = NfspNetwork(), NfspNetwork(seat_width=96, by_card=True)
    embed_in(small, large)
    torch.testing.assert_close(large(INPUTS), small(INPUTS))


def test_a_move_is_rated_by_its_mean_over_the_beliefs():
    network = NfspNetwork(by_card=True)
    for weights in network.card_head.parameters():
        torch.nn.init.normal_(weights, std=0.1)
    answers = [network(INPUTS, holding(card)) for card in range(10)]
    by_card, beliefs = torch.stack([moves for moves, _ in answers], 1), answers[0][1][:, 0]
    assert by_card.std(1).max() > 1
    mean = (beliefs.softmax(1)[..., None] * by_card).sum(1)
    torch.testing.assert_close(network(INPUTS)[0], mean, atol=1e-3, rtol=1e-3)


def test_a_barons_rating_knows_which_card_it_keeps():
    match = love_letter("baron guard", "prince")
    inputs = torch.from_numpy(match.game.encoders["1"](match.view(0)))
    network, duel = NfspNetwork(by_card=True), NUMBER[Move(BARON, 1)]
    plain = network(inputs)[0][0, duel]
    network.card_head.ratings.bias.data[1:3] = torch.tensor([1.0, -1.0])
    gains = [network(inputs, holding(card, 1))[0][0, duel] - plain for card in range(10)]
    assert torch.stack(gains).round().sign().tolist() == [1] * 5 + [0] + [-1] * 4


def test_the_rivals_cards_come_in_the_features_order():
    state = (game := make_game("loveletter", "classic", 4)).deal(20, rng())
    state = game.step(state, game.view(state, state.turn).legal.argmax(1))
    expected = [
        [*np.roll(held, -turn)[1:], NO_CARD, NO_CARD]
        for held, turn in zip(state.held, state.turn, strict=True)
    ]
    assert rivals_cards(state).tolist() == expected


def test_only_the_scripted_seats_leave_the_usual_move():
    seats, rounds = ScriptedSeats(GAME, 200, 0.5, rng()), np.arange(200)
    moves = seats.moves(VIEW, rounds, np.full(200, -1), rng())
    scripted = seats.weights[rounds, VIEW.seat] > 0
    assert 70 < scripted.sum() < 130
    assert (moves >= 0).tolist() == scripted.tolist()
    values = np.where(VIEW.legal, CardCounter(GAME.edition).move_values(VIEW), -np.inf)
    assert (values.max(1) - values[rounds, moves])[scripted].mean() < 0.03
