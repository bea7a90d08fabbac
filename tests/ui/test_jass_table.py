import pytest

from cardtable.games import make_game
from cardtable.games.jass.cards import CARD_NAMES, HEARTS
from cardtable.games.jass.claim import sure_lead
from cardtable.games.jass.telling import words
from cardtable.storage.settings import Setup
from tests.support import jass, play_on, random_match, viewer

FOLLOWING = ["S6 S7 HA C6 C8 D6 D8 D10 DQ", "", "", "SA"]


def move(name):
    return "move", CARD_NAMES.index(name)


def test_a_blocked_card_says_why_and_is_not_played(sitter):
    scene = sitter.sit_at(jass(FOLLOWING, "hearts SA", first=3))
    sitter.click(move("C6"))
    assert "You must follow suit or trump." in sitter.texts
    assert scene.table.match.ply == 2


def test_the_arrows_visit_legal_cards_only(sitter):
    sitter.sit_at(jass(FOLLOWING, "hearts SA", first=3))
    seen = []
    for _ in range(4):
        seen.append(sitter.focus)
        sitter.press("right")
    assert seen == [move("S6"), move("S7"), move("HA"), move("S6")]


def test_no_card_is_dimmed_before_the_lead_is_shown(sitter):
    scene = sitter.sit(Setup("jass", seed=1), jass(FOLLOWING, first=3).record)
    while not scene.turn:
        assert not any(key[0] == "move" for key in sitter.controls)
        sitter.wait(0.1)
    assert len(scene.picture.trick) == scene.table.match.states[-1].played_count[0] == 1


def test_a_card_is_taken_back_and_the_hand_is_marked(sitter):
    scene = sitter.sit_at(jass(FOLLOWING, "hearts SA", first=3))
    sitter.press("return")
    sitter.my_turn()
    sitter.press("u")
    sitter.my_turn()
    assert scene.table.match.record.moves == ["hearts", "SA"]
    assert len(scene.picture.hand) == 9
    assert sitter.store.hand_to_continue("jass").assisted


def test_melds_that_are_pointed_at_are_taken_back_with_their_trick(sitter):
    sitter.sit_at(jass(["S6 S7 S8 S9 S10 SJ SQ SK SA", "", "", ""], "spades"))
    sitter.press("return")
    sitter.my_turn()
    sitter.click(("melds", 0))
    assert "Our melds count" in sitter.texts
    sitter.press("u")
    assert "melds count" not in sitter.texts


def test_the_prompt_makes_way_for_the_melds(sitter):
    sitter.sit_at(jass(["S6 S7 S8 S9 S10 SJ SQ SK SA", "", "", ""], "spades"))
    sitter.press("left", "return")
    sitter.my_turn()
    assert "Your lead" in sitter.texts
    sitter.click(("melds", 0))
    assert "Our melds count" in sitter.texts
    assert "Your lead" not in sitter.texts


def test_a_sure_rest_is_never_lost():
    game, claims = make_game("jass", "schieber"), 0
    for seed in range(40):
        whole = random_match(game, seed=seed)
        for ply in range(20, whole.ply - 4):
            match = whole.rewound(ply)
            seat = match.turn
            if sure_lead(match.view(seat)) is not None:
                claims += 1
                while not match.hand_over:
                    assert match.turn == seat
                    match = play_on(match.after(sure_lead(match.view(seat))), 3, seed)
                assert match.states[-1].taker[0] == seat
    assert claims > 3


def test_nine_tricks_have_their_own_heading_and_the_card_points_agree(sitter):
    sitter.sit_at(jass(["HJ H9 HA HK HQ SA SK CA DA"], "hearts"))
    sitter.press("s")
    sitter.until(lambda: sitter.at_result)
    assert "All nine tricks are yours!" in sitter.texts
    assert "157 | Us | Card points" in sitter.texts
    assert "for the last trick | 157 | 0" in sitter.texts


@pytest.mark.parametrize(
    ("hand", "prompt"),
    [
        ("S6 S7 S8 C6 C7 C8 D6 D7 D8", "You can’t follow"),
        ("HJ S7 S8 C6 C7 C8 D6 D7 D8", "keep the Puur"),
    ],
)
def test_the_prompt_tells_cant_from_need_not(sitter, hand, prompt):
    sitter.sit_at(jass([hand, "", "", "HA"], "hearts HA", first=3))
    assert prompt in sitter.texts
    assert "Led: Hearts" in sitter.texts
    assert "Winning the trick" not in sitter.texts


def test_the_top_trumps_go_by_their_names():
    names = [
        words.card_name(viewer(deck="swiss"), CARD_NAMES.index(c), HEARTS)
        for c in ("HJ", "H9", "SJ")
    ]
    assert names == ["Puur of Roses", "Nell of Roses", "Under of Shields"]
