"""Deal codes and move numbers are stored in people's notes, databases and networks.

The values here are those of the releases, and must never change.
"""

from itertools import product

import msgspec
import pytest

from cardtable import api
from cardtable.engine.record import Record
from cardtable.games import make_game
from cardtable.games.codes import deal_code, read_code

CARDS = [suit + rank for suit in "SHCD" for rank in ["6", "7", "8", "9", "10", "J", "Q", "K", "A"]]
CONTRACTS = ["spades", "hearts", "clubs", "diamonds", "obenabe", "undenufe"]
TURNING = ["slalom obenabe", "slalom undenufe", "guschti obenabe", "guschti undenufe"]
ROLES = [
    "spy",
    "guard",
    "priest",
    "baron",
    "handmaid",
    "prince",
    "chancellor",
    "king",
    "countess",
    "princess",
]

JASS_HAND = "S8 H7 H8 CJ CQ D7 D8 D9 D10"
DIFFERENZLER_HAND = "S8 H7 HQ C10 CA D7 D9 DJ DA"
CLASSIC_DECK = """baron baron guard countess princess guard priest handmaid prince handmaid
    guard guard guard king prince priest"""
DECK_OF_2019 = """prince baron princess countess chancellor spy guard guard guard prince priest
    guard spy baron chancellor priest guard guard king handmaid handmaid"""


@pytest.mark.parametrize(
    ("code", "table", "first", "cards"),
    [
        ("VK2GR-1DQ2C-VDQEG-B0MP0", ("jass", "chibre", 4), 0, JASS_HAND),
        ("DQ6GR-1DQ2C-VDQEG-B0MP0", ("jass", "chibre-simple", 4), 0, JASS_HAND),
        ("QTAGR-1DQ2C-VDQEG-B0MP0", ("jass", "schieber", 4), 0, JASS_HAND),
        ("1YEGR-1DQ2C-VDQEG-B0MP0", ("jass", "schieber-simple", 4), 0, JASS_HAND),
        ("3SVGR-1DQ2C-VDQEG-B0MP0", ("jass", "tournament", 4), 0, JASS_HAND),
        ("NXZGR-1DQ2C-VDQEG-B0MP0", ("coiffeur", "eight", 4), 0, JASS_HAND),
        ("FG3HR-1DQ2C-VDQEG-B0MP0", ("coiffeur", "ten", 4), 0, JASS_HAND),
        ("WX5HT-1DQ2D-3EQJQ-86K22", ("differenzler", "secret", 4), 2, DIFFERENZLER_HAND),
        ("3RBHT-1DQ2D-3EQJQ-86K20", ("differenzler", "open", 4), 2, DIFFERENZLER_HAND),
    ],
)
def test_a_jass_deal_code_keeps_its_table_and_its_cards(code, table, first, cards):
    record, game = read_code(code), make_game(*table)
    assert (record.game, record.rules, record.first) == (*table[:2], first)
    assert list(record.hands[0]) == cards.split()
    assert deal_code(game, record) == code


def test_a_deal_code_keeps_the_other_hands_and_the_trump():
    assert [" ".join(hand) for hand in read_code("VK2GR-1DQ2C-VDQEG-B0MP0").hands[1:]] == [
        "S7 SJ SK SA H6 HJ HK DJ DQ",
        "S9 S10 H10 C6 C8 C9 CK D6 DA",
        "S6 SQ H9 HQ HA C7 C10 CA DK",
    ]
    assert read_code("WX5HT-1DQ2D-3EQJQ-86K22").trump == "clubs"
    assert read_code("3RBHT-1DQ2D-3EQJQ-86K20").shown == "S7"


@pytest.mark.parametrize(
    ("code", "rules", "players", "deck"),
    [
        ("W7H80-2413A-W0FJQ-00000", "classic", 2, CLASSIC_DECK),
        ("FFKG2-24VKF-N95NP-00000", "classic", 4, CLASSIC_DECK),
        ("ABPC1-8CSXS-7ES9M-YQ140", "2019", 3, DECK_OF_2019),
        ("C5QR4-8C97S-FDA46-MS140", "2019", 6, DECK_OF_2019),
    ],
)
def test_a_love_letter_deal_keeps_its_code(code, rules, players, deck):
    game = make_game("loveletter", rules, players)
    fields = {"format": 1, "game": "loveletter", "rules": rules, "players": players}
    record = msgspec.convert(fields | {"first": players - 1, "deck": deck.split()}, Record)
    assert deal_code(game, record, seat=1) == code
    assert deal_code(game, read_code(code)) == code


JOKERS = [f"joker {row} {contract}" for row in (7, 8, 9, 10) for contract in CONTRACTS]


@pytest.mark.parametrize(
    ("game", "after_the_cards"),
    [
        ("jass", [*CONTRACTS, "push", *TURNING]),
        ("coiffeur", ["pass", *CONTRACTS, *TURNING, *JOKERS]),
        ("differenzler", [f"predict {points}" for points in range(158)]),
    ],
)
def test_the_move_numbers_of_jass(game, after_the_cards):
    assert list(make_game(game).move_names(1)) == CARDS + after_the_cards


def test_the_move_numbers_of_love_letter():
    names = [*ROLES[:5], "prince 1", *ROLES[6:]]
    for target in (2, 3, 4, 5, 0):  # counted onwards from seat 1
        names += [f"guard {target} {role}" for role in ROLES if role != "guard"]
        names += [f"{role} {target}" for role in ("priest", "baron", "prince", "king")]
    names += [f"return {role}" for role in ROLES]
    names += [f"return {first} {second}" for first, second in product(ROLES, ROLES)]
    assert list(make_game("loveletter", "2019", 6).move_names(1)) == names
    for_two = make_game("loveletter", "classic", 2).move_names(1)
    assert (for_two[10], for_two[22], for_two[75]) == ("guard 0 spy", "king 0", "return spy")


def test_a_seed_keeps_its_deal():
    assert api.deal("jass", "chibre", seed=7).record["hands"][1] == JASS_HAND.split()
    deal = api.deal("loveletter", "2019", players=3, seed=7)
    assert deal.record["deck"] == DECK_OF_2019.split()
