"""The plain view, and the environments."""

import json

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from cardtable import api
from cardtable.engine import plain
from cardtable.engine.batch import pick
from cardtable.games import GAMES, make_game
from tests.engine.test_hidden_cards import indistinguishable_matches
from tests.online.test_room import seated
from tests.support import every_table, jass, love_letter, play_on, random_match, rng, some_tables


@every_table
def test_a_views_moves_are_the_records_less_what_is_hidden(game):
    match = random_match(game)
    for seed in range(12 if game.name in ("loveletter", "coiffeur") else 2):
        later = game.whole_matches and not match.winners
        match = (
            random_match(game, seed=seed) if not later else play_on(match.next_hand(), seed=seed)
        )
        seats = [int(state.turn[0]) for state in match.states]
        for ply in range(match.ply + 1):
            view = api.Hand(match.rewound(ply)).view(me := ply % game.players)
            hides = (
                ("return", "predict")
                if game.rule_set != "open" and ply < match.ply
                else ("return",)
            )
            assert view["moves"] == [
                {"seat": seat, "move": word if word in hides and seat != me else move}
                for seat, move in zip(seats, match.record.moves[:ply], strict=False)
                for word in move.split()[:1]
            ]
            assert json.loads(json.dumps(view)) == view


@some_tables
def test_hidden_cards_change_neither_the_view_nor_the_observation(game):
    for *pair, seat in indistinguishable_matches(game, 6):
        first, second = (match.view(seat) for match in pair)
        assert plain.known(game, first) == plain.known(game, second)
        assert (plain.observation(game, first) == plain.observation(game, second)).all()


@some_tables
def test_a_step_carries_the_view(game):
    match = random_match(game, 3, seed=2)
    _room, heard, _key = seated(game, match.record, 1)
    assert json.loads(heard[-1])["known"] == api.Hand(match).view(1)


def test_what_a_jass_view_says():
    hands = ["H6 H7 H8 S6", "C6 C7 C8 C9 S7 S8 S10 DA DK", "H9", "HA"]
    view = api.Hand(jass(hands, "spades H6 C6 H9 HA", first=0)).view(0)
    assert view["melds"][1][0] == {"points": 50, "cards": ["C6", "C7", "C8", "C9"]}
    assert {"C7", "C8", "C9"} <= {*view["possible"][1]} - {*view["possible"][2]}
    assert not [card for card in view["possible"][1] if card[0] == "H"]
    assert (view["contract"], view["trick"], view["turn"], view["legal"]) == ("spades", [], 3, [])


def test_what_a_love_letter_view_says():
    hand = api.Hand(love_letter("priest king baron", "guard handmaid", "priest 2, handmaid"))
    view = hand.view(0)
    assert (view["hand"], view["possible"][2], view["pile"]) == (["guard"], ["baron"], 9)
    assert view["discards"] == [["priest"], ["handmaid"], []]
    assert (view["protected"], hand.view()["knows_mine"]) == (
        [False, True, False],
        [True, False, False],
    )


@pytest.mark.parametrize("name", GAMES)
def test_a_seeded_match_is_played_to_its_end(name):
    ends = []
    for _ in range(2):
        hand = api.deal(name, seed=np.int64(3))
        while not hand.match_winners:
            hand = hand.next_hand() if hand.turn is None else hand.play(hand.legal_moves[-1])
        ends.append(hand.record)
    assert (ends[0], any(ends[0]["totals"])) == (ends[1], True)
    with pytest.raises(api.CardtableError, match="match is over"):
        hand.next_hand()


HAND = api.deal("jass", seed=1)
WRONG = {
    "game must be a name": lambda: api.deal(None),
    "rules must be": lambda: api.deal("jass", ["schieber"]),
    "players must be a whole": lambda: api.deal("loveletter", players="3"),
    "options must be a dict": lambda: api.deal("jass", options="{}"),
    "options can't be read": lambda: api.deal("jass", options={"target": object()}),
    "seed must be a whole": lambda: api.deal("jass", seed=1.5),
    "move must be one of legal_moves": lambda: HAND.play(36),
    "player must be a name": lambda: HAND.advise(min),
    "pass a seat from 0 to 3": lambda: HAND.view(-1),
    "seat must be a whole": lambda: HAND.view("0"),
    "hand is not over": HAND.next_hand,
    "record must be a dict": lambda: api.from_record("{}"),
    "path must be": lambda: list(api.read(3)),
    "made by deal": lambda: api.Hand("jass"),
    "size must be 1 or more": lambda: api.batch("jass", size=0),
    "call reset": lambda: api.batch("jass").step([0]),
    "render_mode must be": lambda: api.env("jass", render_mode="human"),
}


@pytest.mark.parametrize("told", WRONG)
def test_a_wrong_argument_is_told_what_to_pass(told):
    with pytest.raises(api.CardtableError, match=told):
        WRONG[told]()


def test_a_batch_refuses_wrong_actions_and_stays_as_it_was():
    tables = api.batch("jass", size=3, seed=1)
    tables.reset()
    for actions, told in [
        ([36, 36], "each of the 3"),
        ([36.0] * 3, "whole number"),
        ([36, 0, 36], "action 0 in hand 1: The contract must"),
        ([36, 36, -1], "action -1"),
    ]:
        with pytest.raises(api.CardtableError, match=told):
            tables.step(actions)
    assert tables.step([36] * 3).masks[:, :36].sum() == 27


@pytest.mark.parametrize("name", GAMES)
def test_a_batch_rewards_each_hand_once(name):
    tables, game, generator = api.batch(name, size=20, seed=1), make_game(name), rng()
    step, ends, total = tables.reset(), 0, 0
    while not step.done:
        waiting = step.seats < 0
        assert (step.masks.any(1) == ~waiting).all()
        assert (step.observations.any(1) == ~waiting).all()
        step = tables.step(pick(step.masks, generator))
        assert not step.rewards[waiting].any()
        ends, total = ends + step.rewards.any(1), total + step.rewards
    assert ends.max() > 12 if game.whole_matches else ends.max() == 1
    sums = {"loveletter": 1, "differenzler": None}.get(name, 0)
    assert (total <= 0).all() if sums is None else np.allclose(total.sum(1), sums)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", GAMES)
def test_pettingzoos_own_tests(name):
    api_test(api.env(name), num_cycles=200)
    seed_test(lambda: api.env(name), num_cycles=50)
