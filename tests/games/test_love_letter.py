import numpy as np
import pytest

from cardtable.engine.errors import CardtableError, SetupError
from cardtable.games import make_game
from cardtable.games.loveletter.computer.determinization import fits_history, sample_deals
from cardtable.games.loveletter.computer.match_equity import round_equity
from cardtable.games.loveletter.rules import events
from cardtable.games.loveletter.rules.cards import BIT, IN_MASK, NAMES, NO_CARD, ONE_HOT
from cardtable.tables.match import Match
from tests.support import (
    TABLES,
    for_tables,
    legal,
    love_letter,
    play,
    random_match,
    random_states,
    rng,
    score,
)

every_table = for_tables([table for table in TABLES if table[0] == "loveletter"])


def can_hold(match, knower, holder):
    return {NAMES[card] for card in IN_MASK[match.view(knower).possible[0, holder]].nonzero()[0]}


def with_pile_of(match, cards):
    """The same position with only this many cards left to draw."""
    state = match.states[-1].draft()
    state.pile_end[:] = state.pile_top + cards
    return Match(match.game, 1, match.record, [state.freeze()])


@pytest.mark.parametrize(("rules", "expected"), [("classic", [1, 0]), ("2019", [1, 1])])
def test_a_tie_on_the_top_card(rules, expected):
    moves = "handmaid, guard, baron 1"
    match = love_letter("prince prince", "handmaid guard baron baron", moves, rules)
    assert score(play(with_pile_of(match, 0), "baron 0")) == expected
    assert match.states[-1].discarded[0, 0].sum() == 2


def test_a_classic_tie_on_the_discards_too_is_shared():
    match = love_letter("prince prince", "priest priest", "priest 1")
    assert score(play(with_pile_of(match, 0), "priest 0")) == [1, 1]


def test_the_handmaid_protects_until_the_next_turn_starts():
    match = love_letter("guard priest priest", "handmaid baron baron guard", "handmaid")
    assert legal(match) == {"priest 2", "baron 2"}
    match = play(match, "priest 2")
    assert legal(match) == {"priest 1", "baron 1"}
    assert not play(match, "priest 1").view(0).protected.any()


def test_guard_and_priest_against_one_rival_make_eight_moves():
    assert len(legal(love_letter("guard king", "priest"))) == 8


def test_a_prince_on_an_empty_pile_gives_the_card_set_aside():
    match = with_pile_of(love_letter("king guard", "prince", aside="princess"), 0)
    match = play(match, "prince 1")
    assert (score(match), can_hold(match, 0, 1)) == ([0, 1], {"princess"})


def test_with_every_rival_protected_the_prince_hits_its_player():
    match = love_letter("guard prince", "handmaid baron", "handmaid")
    assert legal(match) == {"prince 1", "baron"}


def test_playing_the_princess_lays_both_cards_open():
    view = love_letter("baron guard guard", "princess", "princess").view(1)
    assert not view.alive[0, 0]
    assert [NAMES[card] for card in view.discarded[0, 0].nonzero()[0]] == ["baron", "princess"]


def test_a_prince_on_the_princess_knocks_out_without_a_draw():
    before = love_letter("guard princess guard", "prince")
    after = play(before, "prince 1")
    assert after.view(0).alive[0].tolist() == [True, False, True]
    assert after.view(0).pile_size == before.view(0).pile_size - 1


def test_the_turn_skips_a_player_who_is_out():
    assert love_letter("guard priest king", "guard", "guard 1 priest").turn == 2


@pytest.mark.parametrize("royal", ["king", "prince"])
def test_the_countess_is_forced(royal):
    assert legal(love_letter(f"{royal} guard", "countess")) == {"countess"}


def test_knowledge_moves_with_a_swapped_card():
    match = love_letter("baron guard princess", "priest king", "priest 2, king 2")
    assert can_hold(match, 0, 1) == {"princess"}
    assert len(can_hold(match, 0, 2)) > 1
    assert match.view(1).knows_mine[0].tolist() == [True, False, True]
    assert (can_hold(match, 1, 2), can_hold(match, 2, 1)) == ({"guard"}, {"princess"})


def test_knowledge_lapses_only_if_the_card_played_may_be_the_one_seen():
    match = love_letter("king guard baron", "priest handmaid", "priest 1")
    assert can_hold(play(match, "handmaid"), 0, 1) == {"guard"}
    assert len(can_hold(play(match, "guard 2 prince"), 0, 1)) > 1


def test_a_failed_guess_tells_everyone():
    match = love_letter("king prince handmaid guard", "guard baron", "guard 2 princess")
    assert can_hold(match, 3, 1) - can_hold(match, 3, 2) == {"princess"}


def test_a_won_baron_tells_everyone():
    match = love_letter("king prince handmaid guard", "guard baron", "guard 2 princess, baron 2")
    assert can_hold(match, 3, 1) == {"prince", "king", "countess", "princess"}


def test_a_prince_rules_out_the_countess():
    assert "countess" not in can_hold(love_letter("baron guard guard", "prince", "prince 1"), 2, 0)


def test_a_baron_tie_names_no_card_to_a_third_player():
    match = love_letter("prince prince guard", "baron", "baron 1")
    assert events.Compared(0, 1, -1, NO_CARD) in match.updates(2)[-1].events
    assert events.Compared(0, 1, -1, NAMES.index("prince")) in match.updates(1)[-1].events
    assert can_hold(match, 2, 0) == {"guard", "priest", "handmaid", "prince"}


@pytest.mark.parametrize(
    ("hands", "pile", "moves", "last", "expected"),
    [
        ("king priest", "spy spy guard", "spy, spy", "guard 1 priest", [2, 0]),
        ("king priest", "spy spy priest", "spy, spy", "priest 1", [1, 0]),
        ("king spy", "prince priest priest", "prince 1", "priest 0", [1, 1]),
        ("king guard", "spy priest spy", "spy, priest 0", "spy", [2, 0]),
    ],
)
def test_the_only_surviving_spy_gains_one_token(hands, pile, moves, last, expected):
    match = play(with_pile_of(love_letter(hands, pile, moves, "2019"), 0), last)
    assert score(match) == expected
    assert match.game.outcome(match.states[-1]) == [{"winners": [0]}]


def test_the_chancellor_wipes_knowledge_and_knows_the_bottom():
    moves = "priest 1, chancellor"
    match = love_letter("guard princess", "priest chancellor king countess", moves, "2019")
    assert match.turn == 1
    assert "return countess princess" in legal(match)
    match = play(match, "return king countess")
    assert len(can_hold(match, 0, 1)) > 1
    assert [NAMES[c] for c in match.view(1).bottom[0] if c != NO_CARD] == ["king", "countess"]
    assert (match.view(0).bottom == NO_CARD).all()


def test_the_chancellor_takes_what_is_left():
    match = love_letter("king guard", "chancellor baron", rules="2019")
    assert legal(play(with_pile_of(match, 1), "chancellor")) == {"return king", "return baron"}
    assert score(play(with_pile_of(match, 0), "chancellor")) == [1, 0]


def test_whoever_returned_a_card_knows_who_draws_it():
    match = with_pile_of(love_letter("king guard", "chancellor princess baron", rules="2019"), 2)
    match = play(play(play(match, "chancellor"), "return princess baron"), "guard 0 spy")
    assert can_hold(match, 0, 1) == {"princess"}


@every_table
def test_the_true_card_is_always_possible_and_who_knows_mine_does(game):
    rows = np.arange(1000)
    for state in random_states(game, 1000):
        views = [game.view(state, np.full(1000, seat)) for seat in range(game.players)]
        for seat, view in enumerate(views):
            assert (view.possible & BIT[state.held] == BIT[state.held]).all()
            assert (view.unseen >= 0).all()
            for other in range(game.players):
                told = view.knows_mine[:, other] & state.alive[:, seat]
                assert (views[other].known[rows, seat] == state.held[:, seat])[told].all()


@every_table
def test_sampled_rounds_use_the_deck_and_look_the_same(game):
    for seed in range(20):
        if (match := random_match(game, seed % 10, seed)).hand_over:
            continue
        view = match.view(match.turn)
        assert fits_history(view, match.states[-1].held).all()
        state = sample_deals(view, 20, rng(seed))
        assert game.view(state, state.turn).to_bytes() == view.take([0] * 20).to_bytes()
        pile = state.pile[:, view.pile_top[0] : view.pile_end[0]]
        hidden = np.column_stack([pile, state.aside, state.held, state.drawn])
        assert (ONE_HOT[hidden].sum(1) == view.left).all()


def test_two_who_tied_are_sampled_with_the_same_card():
    held = sample_deals(
        love_letter("prince prince guard", "baron", "baron 1").view(1), 50, rng()
    ).held
    assert (held[:, 0] == held[:, 1]).all()
    view = love_letter("prince prince guard", "baron countess", "baron 1, countess").view(2)
    held = sample_deals(view, 50, rng()).held
    assert (held[:, 0] == held[:, 1]).all()
    assert len(set(held[:, 0])) > 1


def test_a_token_for_the_leader_costs_more_than_one_for_a_straggler():
    equity = round_equity(np.array([[2, 1, 4]] * 3), np.eye(3, dtype=int))[:, 0]
    assert equity[0] > equity[2] > equity[1]
    np.testing.assert_allclose(round_equity(np.array([[4, 4]]), np.array([[1, 0]])), [[0.5, -0.5]])


@pytest.mark.parametrize(
    ("moves", "move", "rule"),
    [
        ("", "guard 1 guard", "may not name Guard"),
        ("", "guard 0 priest", "own player"),
        ("", "guard 7 priest", "from seat 0 to 2"),
        ("", "guard 1 spy", "no such card"),
        ("", "guard", "needs a target"),
        ("", "king 1", "not in the player's hand"),
        ("", "handmaid 1", "takes no target"),
        ("", "return guard", "only after a Chancellor"),
        ("handmaid", "baron 0", "protected"),
        ("guard 1 baron", "priest 1", "out of the round"),
    ],
)
def test_a_refusal_names_its_rule(moves, move, rule):
    with pytest.raises(CardtableError, match=rule):
        play(love_letter("guard baron priest", "handmaid", moves), move)


@pytest.mark.parametrize(
    ("rules", "players", "options", "message"),
    [
        ("premium", 4, {}, "classic, 2019"),
        ("classic", 5, {}, "from 2 to 4"),
        ("2019", 1, {}, "from 2 to 6"),
        ("2019", 4, {"target": 0}, "from 1 to 20"),
        ("2019", 4, {"melds": True}, "choose from target"),
    ],
)
def test_an_impossible_table_says_what_is_allowed(rules, players, options, message):
    with pytest.raises(SetupError, match=message):
        make_game("loveletter", rules, players, options)
