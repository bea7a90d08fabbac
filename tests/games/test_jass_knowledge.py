"""What a Jass seat deduces about hidden cards, and the deals and rollouts that it samples."""

from collections import Counter
from itertools import permutations

import msgspec
import numpy as np
import pytest

from cardtable.games import make_game
from cardtable.games.jass.cards import CARD_NAMES, cards_in
from cardtable.games.jass.deals import deal_unseen
from cardtable.games.jass.schieber.computer.determinization import sample_deals
from cardtable.games.jass.schieber.computer.montecarlo import play_out
from cardtable.games.jass.search import random_cards
from cardtable.tables.match import Match
from tests.games.test_jass_rules import RUN_AND_ACES, mask
from tests.support import jass, play_on, random_match, random_states, rng

SPADES, HEARTS = 511, 511 << 9


@pytest.mark.parametrize("rules", ["chibre", "schieber"])
def test_the_true_hand_is_always_possible(rules):
    game = make_game("jass", rules)
    for state in random_states(game, 1500):
        assert not (state.hands & ~game.view(state, np.arange(1500) % 4).possible).any()


def test_a_discard_shows_a_missing_suit_and_a_trump_does_not():
    hands = ["SA", "C6 C7 C9 CJ CK D6 D8 D10 DQ", "H6", "S6"]
    possible = jass(hands, "hearts SA C6 H6").view(0).possible[0]
    assert not possible[1] & SPADES
    assert possible[2] & SPADES


def test_a_seat_that_does_not_follow_trump_may_hold_the_jack():
    possible = jass(["HA H6 H7", "C6 C7 C9 CJ CK D6 D8 D10 HJ"], "hearts HA C6").view(0).possible[0]
    assert possible[1] & HEARTS == mask("HJ")


def test_shown_melds_pin_their_cards_and_rule_out_the_next():
    view = play_on(jass(RUN_AND_ACES, "clubs H6", "schieber"), 3).view(1)
    run = mask("S6 S7 S8 S9 S10")
    assert view.possible[0, 0] & SPADES & ~mask("SQ SK") == run
    assert not (view.possible[0, 2] | view.possible[0, 3]) & run


def fitting_deals(view):
    others = [seat for seat in range(4) if seat != view.seat[0]]
    cards = cards_in(int(np.bitwise_or.reduce(view.possible[0, others])))
    owners = [seat for seat in others for _ in range(view.hand_sizes[0, seat])]
    for order in set(permutations(owners)):
        hands = [sum(1 << c for c, o in zip(cards, order, strict=True) if o == s) for s in range(4)]
        hands[view.seat[0]] = int(view.hand[0])
        if not (np.array(hands) & ~view.possible[0]).any():
            yield tuple(hands)


@pytest.mark.parametrize("seed", range(6))
def test_deals_are_drawn_evenly_among_all_that_fit(seed):
    match = random_match(make_game("jass"), 30, seed)
    view = match.view(match.turn)
    expected = set(fitting_deals(view))
    counts = Counter(map(tuple, deal_unseen(view, 1000 * len(expected), rng()).tolist()))
    assert set(counts) == expected
    assert all(860 < count < 1140 for count in counts.values())
    assert (np.bitwise_or.reduce(list(expected)) == view.possible[0]).all()


def assert_sampled_deals_replay(match):
    view = match.view(match.turn)
    for dealt in sample_deals(view, 4, rng()).dealt.tolist():
        hands = [[CARD_NAMES[card] for card in cards_in(hand)] for hand in dealt]
        twin = Match.at(match.game, msgspec.structs.replace(match.record, hands=hands))
        assert twin.view(match.turn).to_bytes() == view.to_bytes()


@pytest.mark.parametrize("rules", ["chibre", "schieber"])
@pytest.mark.parametrize("target", [2500, 120])
def test_every_sampled_deal_replays_to_the_same_view(rules, target):
    game = make_game("jass", rules, options={"target": target})
    for seed in range(25):
        if not (match := random_match(game, seed + 1, seed)).hand_over:
            assert_sampled_deals_replay(match)


def test_rare_melds_that_were_only_announced_are_sampled_too():
    hands = ["S6 S7 S8 S9 S10 SJ SQ SK", "H6 H7 H8 H9 H10 HJ HQ", "C6 C7 C8 C9 C10 CJ"]
    assert_sampled_deals_replay(play_on(jass(hands, "clubs", "schieber"), 3))


def test_random_cards_are_even():
    hand = mask("S6 SA H9 HA C6 DQ DA")
    counts = Counter(random_cards(np.full(14000, hand), rng()).tolist())
    assert sorted(counts) == cards_in(hand)
    assert all(1800 < count < 2200 for count in counts.values())


@pytest.mark.parametrize(("plies", "seed"), [(2, 0), (3, 1), (16, 2), (31, 3)])
def test_quick_rollouts_agree_with_the_engine(plies, seed):
    game = make_game("jass", "schieber-simple", options={"melds": False, "stoeck": False})
    match = random_match(game, plies, seed)
    state, view = match.states[-1].take([0] * 4000), match.view(match.turn)
    card = np.full(4000, view.legal[0].argmax())
    quick = play_out(view, state.hands, state.call, card, rng())
    ends = random_states(game, 0, state=game.step(state, card))[-1]
    slow = (game.payoff(ends) - game.payoff(state))[:, match.turn]
    assert abs(quick.mean() - slow.mean()) <= 4 * slow.std() * (2 / 4000) ** 0.5
