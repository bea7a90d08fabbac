"""The rules of Schieber and Chibre, by cases worked out on paper: tricks, melds and scoring.

A card is written as its suit's letter and its rank, such as HJ. `jass` deals the given hands, fills
them up and plays the given moves. The glossary in docs/architecture.md explains the Jass terms.
"""

import numpy as np
import pytest

from cardtable.engine.errors import IllegalMoveError, SetupError
from cardtable.games import make_game
from cardtable.games.jass import tricks
from cardtable.games.jass.cards import CARD_NAMES, CONTRACTS, POINTS, cards_in
from cardtable.games.jass.deals import shuffled_hands
from cardtable.games.jass.partnership import melds
from cardtable.games.jass.partnership.state import Sum
from tests.support import jass, legal, play, play_on, random_match, random_states, rng, score

SUIT_EACH = [" ".join(CARD_NAMES[start : start + 9]) for start in range(0, 36, 9)]
NO_EXTRAS = {"melds": False, "stoeck": False}


def mask(cards):
    return sum(1 << CARD_NAMES.index(card) for card in cards.split())


def playable(contract, table, hand, must_overtrump=True):
    situation = tricks.empty_trick(np.array([CONTRACTS.index(contract)]))
    for card in table.split():
        situation, *_ = tricks.add_card(situation, np.array([CARD_NAMES.index(card)]))
    cards = tricks.legal_cards(np.array([mask(hand)]), situation, np.array([must_overtrump]))
    return {CARD_NAMES[card] for card in cards_in(int(cards[0]))}


def sums(match, source):
    return match.states[-1].sums[0, :, source].tolist()


@pytest.mark.parametrize(
    ("contract", "table", "hand", "must_overtrump", "expected"),
    [
        ("diamonds", "C6 D7 DA", "D8 D9 S10", True, "D9 S10"),
        ("hearts", "HJ", "H6 SA", True, "H6"),
        ("hearts", "H9", "HJ SA", True, "HJ SA"),
        ("hearts", "H9", "HJ H6 SA", True, "HJ H6"),
        ("diamonds", "C6 DA", "D6 D9", True, "D9"),
        ("diamonds", "C6 DA", "D6 D9", False, "D6 D9"),
        ("diamonds", "C6 DA", "D6 DJ", True, "DJ"),
        ("diamonds", "C6 DJ", "D6 D9", True, "D6 D9"),
        ("diamonds", "C6", "C7 D6 SA", True, "C7 D6"),
        ("obenabe", "C6", "CJ D6", False, "CJ"),
    ],
)
def test_legal_cards(contract, table, hand, must_overtrump, expected):
    assert playable(contract, table, hand, must_overtrump) == set(expected.split())


def test_legal_cards_agree_with_a_plain_reading_of_the_rules():
    order, random = ["6", "7", "8", "10", "Q", "K", "A", "9", "J"], rng()
    for _ in range(3000):
        cards = random.permutation(CARD_NAMES).tolist()
        table, hand = cards[: random.integers(1, 4)], cards[3 : 3 + random.integers(1, 5)]
        contract, strict = CONTRACTS[random.integers(4)], bool(random.integers(2))
        trump, led = contract[0].upper(), table[0][0]
        trumps = [card for card in hand if card[0] == trump]
        bar = max((order.index(card[1:]) for card in table if card[0] == trump), default=-1)
        higher = [card for card in trumps if order.index(card[1:]) > bar]
        if led == trump:
            expected = hand if trumps in ([], [trump + "J"]) else trumps
        elif trumps == hand:
            expected = higher if strict and higher else hand
        else:
            following = [card for card in hand if card[0] == led]
            expected = (following or [card for card in hand if card not in trumps]) + higher
        assert playable(contract, " ".join(table), " ".join(hand), strict) == set(expected)


def test_every_contract_has_152_card_points():
    assert POINTS[:6].sum(1).tolist() == [152] * 6


def test_a_small_trump_takes_the_trick():
    assert jass(["SA", "S6", "H7", "S10"], "hearts SA S6 H7 S10").turn == 2


def test_after_a_push_the_partner_calls_and_the_forehand_leads():
    match = jass([], "push", first=1)
    assert (match.turn, legal(match)) == (3, {"spades", "hearts", "clubs", "diamonds"})
    assert play(match, "clubs").turn == 1


@pytest.mark.parametrize(("rules", "card"), [("chibre", "D7"), ("schieber", "H7")])
def test_who_is_forehand(rules, card):
    match = random_match(make_game("jass", rules))
    assert card in match.record.hands[match.record.first]
    assert match.next_hand().record.first == (match.record.first + 1) % 4


def test_nine_tricks_of_obenabe_make_771():
    match = jass(SUIT_EACH, "obenabe", "schieber", options=NO_EXTRAS)
    assert score(play_on(match)) == [771, 0]


def test_one_trick_worth_nothing_saves_the_match():
    hands = ["S6 H6 H9 H10 HJ HQ HK HA H8", "S9 H7", "S7", "S8"]
    match = jass(hands, "hearts S6 S9 S7 S8", options=NO_EXTRAS)
    ends = random_states(match.game, 0, state=match.states[-1].take([0] * 50))[-1]
    assert [157, 0] in ends.score.tolist()
    assert ends.score.max() == 157


@pytest.mark.parametrize(
    ("cards", "chibre", "schieber"),
    [
        ("H6 H7 H8 SQ SK SA", 40, 40),
        ("H6 H7 H8 H9", 50, 50),
        ("H6 H7 H8 H9 H10 HJ", 100, 150),
        ("H6 H7 H8 H9 H10 HJ HQ HK", 120, 250),
        ("H6 H7 H8 H9 H10 HJ HQ HK HA", 150, 300),
        ("HJ SJ CJ DJ HQ HK", 220, 220),
        ("H9 S9 C9 D9 HA SA CA DA", 250, 250),
        ("H6 S6 C6 D6", 0, 100),
        ("HK HA S6 S7", 0, 0),
    ],
)
def test_meld_points(cards, chibre, schieber):
    hands = np.array([[mask(cards)]] * 2)
    assert melds.meld_points(hands, np.array([False, True]))[:, 0].tolist() == [chibre, schieber]


@pytest.mark.parametrize("schieber", [False, True])
def test_the_shown_cards_spell_out_the_same_melds(schieber):
    hands = shuffled_hands(500, rng())
    shown, ruled_out = melds.show(hands, np.full(500, schieber))
    assert not (hands & ruled_out).any()
    for hand, cards in zip(hands.ravel().tolist(), shown.ravel().tolist(), strict=True):
        assert melds.melds_in(hand, schieber) == melds.melds_in(cards, schieber)


RIVAL_RUNS = [
    "S7 S8 S9 H6 HQ D6 D8 D10 CA",
    "SQ SK H10 HA C6 C8 C10 DJ DA",
    "S6 S10 SA HJ C7 C9 CQ CK D7",
    "H7 H8 H9 SJ HK CJ D9 DQ DK",
]
RUN_AND_ACES = [
    "S6 S7 S8 S9 S10 H6 H8 C6 D8",
    "SA HA CA DA H7 C7 D7 HQ CQ",
    "SJ SK H9 HJ C8 C10 CK D9 DJ",
    "SQ H10 HK C9 CJ D6 D10 DQ DK",
]


@pytest.mark.parametrize(
    ("hands", "rules", "contract", "first", "expected"),
    [
        (RIVAL_RUNS, "chibre", "clubs", 2, [0, 20]),
        (RIVAL_RUNS, "chibre", "clubs", 0, [20, 0]),
        (RIVAL_RUNS, "chibre", "spades", 2, [20, 0]),
        (RUN_AND_ACES, "chibre", "clubs", 0, [0, 100]),
        (RUN_AND_ACES, "schieber", "clubs", 0, [100, 0]),
    ],
)
def test_the_best_meld_decides(hands, rules, contract, first, expected):
    match = play_on(jass(hands, contract, rules, first), 4)
    assert sums(match, Sum.MELDS) == expected
    losers = expected.index(0)
    assert not match.view(0).shown[0, losers::2].any()


def test_in_undenufe_the_lower_meld_wins():
    hands = np.array(
        [[mask("H6 H7 H8"), mask("SQ SK SA"), mask("H6 S6 C6 D6"), mask("HA SA CA DA")]] * 2
    )
    high, low = melds.best_meld(hands, np.array([True, True]), np.array([4, 5]))
    assert high.argsort().tolist() == [0, 1, 2, 3]
    assert low.argsort().tolist() == [1, 0, 3, 2]


def test_each_seat_announces_with_its_first_card():
    match = play_on(jass(RUN_AND_ACES, "clubs"), 3)
    assert match.view(3).announced[0].tolist() == [100, 100, 0, -1]


def lead_in_order(match, leads):
    for card in leads.split():
        match = play_on(play(match, card), 3)
    return match


def test_stoeck_is_scored_when_its_second_card_falls():
    match = jass(SUIT_EACH, "spades", "chibre-simple", options={"melds": False})
    match = lead_in_order(match, "S6 S7 SK S8 S9 S10 SJ SA")
    assert sums(match, Sum.STOECK) == [0, 0]
    assert sums(lead_in_order(match, "SQ"), Sum.STOECK) == [20, 0]


STOECK_IN_HAND = ["HK HQ SA C6", "S6 CA", "S7 C7", "SK C8"]


def test_stoeck_goes_out_at_the_next_trick_whoever_takes_it():
    table = {"rules": "chibre-simple", "options": {"melds": False}, "totals": [970, 0]}
    match = jass(STOECK_IN_HAND, "hearts SA S6 S7 SK C6 CA C7", **table)
    assert (score(match), match.hand_over) == ([15, 0], False)
    match = play(match, "C8")
    assert (score(match), match.winners) == ([35, 0], [0, 2])


def test_a_team_goes_out_in_mid_hand():
    table = {"rules": "chibre-simple", "options": NO_EXTRAS, "totals": [990, 0]}
    match = jass(["S9 CA", "S6 C6", "S7 C7", "S8 C8"], "hearts S9 S6 S7 S8 CA C6 C7 C8", **table)
    assert (score(match), match.winners) == ([11, 0], [0, 2])
    with pytest.raises(IllegalMoveError, match="over"):
        match.after(0)


def test_stoeck_comes_before_the_trick():
    table = {"rules": "chibre-simple", "totals": [985, 990]}
    match = jass(["HK HQ S10", "SA", "S6", "S7"], "hearts S10 SA S6 S7", **table)
    assert (score(match), match.winners) == ([20, 0], [0, 2])
    assert match.states[-1].card_points[0].tolist() == [0, 21]


@pytest.mark.parametrize("multiplier", [1, 2, 3, 4])
def test_the_multiplier_covers_everything(multiplier):
    options = {"multipliers": {"spades": multiplier}, "target": 9000}
    match = play_on(jass(SUIT_EACH, "spades", options=options))
    assert score(match) == [multiplier * (257 + 20 + 2 * 150), 0]


def test_house_rules_add_and_remove_contracts():
    match = jass([], options={"multipliers": {"spades": 0, "hearts": None, "Obenabe": 4}})
    assert legal(match) == {"clubs", "diamonds", "obenabe", "push"}


@pytest.mark.parametrize(
    ("rules", "options", "message"),
    [
        ("coiffeur", {}, "chibre, chibre-simple, schieber, schieber-simple"),
        ("chibre", {"weis": False}, "target, length, multipliers, melds, stoeck"),
        ("chibre", {"target": 0}, "from 1 to 100000"),
        ("chibre", {"target": True}, "from 1 to 100000"),
        ("chibre", {"melds": "no"}, "true or false"),
        ("chibre", {"multipliers": {"spades": 5}}, "from 0 to 4"),
        ("chibre", {"multipliers": {"misere": 1}}, "spades, hearts"),
        ("chibre", {"multipliers": [1]}, "spades, hearts"),
        ("chibre", {"multipliers": dict.fromkeys(CONTRACTS, 0)}, "must have a multiplier"),
    ],
)
def test_an_impossible_table_says_what_is_allowed(rules, options, message):
    with pytest.raises(SetupError, match=message):
        make_game("jass", rules, options=options)


@pytest.mark.parametrize(
    ("moves", "move", "rule"),
    [
        ("", "S6", "must be called before"),
        ("", "obenabe", "only these contracts"),
        ("push", "push", "partner must call"),
        ("hearts", "clubs", "already called"),
        ("hearts", "S7", "not in the player's hand"),
        ("hearts S6", "CA", "follow suit or trump"),
        ("hearts H7", "CA", "Trump was led"),
        ("hearts S6 HA", "H6", "No undertrumping"),
    ],
)
def test_a_refusal_names_its_rule(moves, move, rule):
    with pytest.raises(IllegalMoveError, match=rule):
        play(jass(["S6 H7", "S7 CA HA", "H6 S8"], moves), move)
