import pytest

from cardtable.coach.hand import PastHand
from cardtable.engine.viewer import Viewer
from cardtable.games.loveletter.rules.cards import BARON, KING, NAMES, PRIEST, SPY
from cardtable.games.loveletter.telling import words
from cardtable.presenter.replay import moments
from cardtable.storage.settings import Setup
from cardtable.ui.screens.study.replay import ReplayScene
from tests.support import for_tables, love_letter, random_match


def test_a_guard_is_aimed_and_names_a_card(sitter):
    scene = sitter.sit_at(love_letter("guard baron king priest", "prince"))
    sitter.click(("hand", 0))
    sitter.click(("target", 2))
    assert "2 left" in sitter.texts
    sitter.press("escape")
    assert sitter.focus == ("hand", 0)
    sitter.press("return", "right", "return")
    sitter.click(("pick", KING))
    assert scene.table.match.record.moves[0] == "guard 2 king"


def test_knocking_myself_out_takes_a_deliberate_second_enter(sitter):
    scene = sitter.sit_at(love_letter("princess baron king priest", "handmaid"))
    assert sitter.focus == ("hand", 1)
    sitter.press("left", "return")
    sitter.press("return", blindly=True)
    assert "This puts you out" in sitter.texts
    assert scene.table.match.ply == 0
    sitter.wait(0.5)
    sitter.press("return")
    assert scene.table.match.record.moves[0] == "princess"
    sitter.until(lambda: "hurry" in sitter.controls)
    sitter.press("s")
    for _ in range(30):
        sitter.wait(0)
    assert sitter.at_result


def test_the_countess_says_why_the_king_is_blocked(sitter):
    sitter.sit_at(love_letter("king baron guard priest", "countess"))
    sitter.click(("hand", 0))
    assert "the Countess must be played" in sitter.texts


def test_the_chancellor_keeps_one_card_and_orders_the_rest(sitter):
    match = love_letter("chancellor guard guard", "priest baron king", "chancellor", rules="2019")
    scene = sitter.sit_at(match)
    sitter.click(("pick", BARON))
    sitter.click(("pick", PRIEST))
    assert scene.table.match.record.moves[1] == "return king priest"
    sitter.until(lambda: "You put under the pile | " in sitter.texts)
    assert "You put under the pile: King, Priest." in sitter.texts


def test_memory_aids_can_be_switched_off(sitter):
    match = love_letter("priest king", "baron handmaid guard", "priest 1, handmaid")
    sitter.sit_at(match)
    assert "Noemi holds the King." in sitter.texts
    assert "Unseen cards" in sitter.texts
    sitter.app.change("memory_aids", False)
    sitter.wait()
    assert not any(words in sitter.texts for words in ("holds the King", "Unseen", "You know"))


def test_a_baron_tie_names_no_card_in_a_third_players_log():
    names = ["A", "B", "C"]
    last = moments(love_letter("prince prince guard", "baron", "baron 1"))[-1]
    logs = [
        str(words.log(last.beats[s].picture.log, Viewer(names=names, me=s), True)) for s in range(3)
    ]
    assert ["Prince" in log for log in logs] == [True, True, False]


@for_tables([("loveletter", "classic", 2), ("loveletter", "2019", 3), ("loveletter", "2019", 6)])
def test_the_pictures_keep_step_with_the_game(game):
    for seed in range(12):
        match = random_match(game, seed=seed)
        for moment in moments(match):
            for seat, beat in enumerate(moment.beats if moment.settled else ()):
                p, view = beat.picture, match.view(seat, moment.ply)
                assert sorted(h.card for h in p.hands[seat]) == sorted(view.hand[view.hand >= 0])
                assert p.pile == view.pile_size[0]
                assert [len(each) for each in p.discards] == view.discarded[0].sum(1).tolist()
                assert p.out == set((~view.alive[0]).nonzero()[0])


def faces(scene):
    return {sprite.face: sprite.end for sprite in scene.board.sprites._now.values()}


def test_three_cards_in_hand_dont_cover_each_other(sitter):
    match = love_letter("chancellor guard", "princess baron king", "chancellor", rules="2019")
    poses = faces(sitter.sit_at(match)).values()
    hand = sorted((pose.box for pose in poses if pose.width > 100 and pose.y > 600), key=tuple)
    assert len(hand) == 3
    assert hand[0].right <= hand[1].left < hand[1].right <= hand[2].left


@pytest.mark.parametrize("card", ["baron", "king", "prince"])
def test_what_i_know_shows_when_i_aim(sitter, card):
    moves = "countess, priest 0, guard 1 princess"
    match = love_letter("countess priest guard", f"{card} handmaid handmaid guard", moves)
    scene = sitter.sit_at(match)
    sitter.click(("hand", 0))
    assert scene.table.match.ply == 3
    assert "Princess | ruled out" in sitter.texts
    assert "Priest | 1 left" in sitter.texts


def test_turns_run_clockwise(sitter):
    sitter.sit_at(love_letter("guard baron king priest", "prince"))
    sitter.click(("hand", 0))
    left, middle, right = (sitter.controls["target", offset].box.x for offset in (1, 2, 3))
    assert left < middle < right


def test_a_forced_discard_looks_unlike_a_played_card(sitter):
    match = love_letter("prince priest", "guard baron handmaid guard", "prince 1, handmaid")
    shown = {NAMES[f.card]: f.forced for f in faces(sitter.sit_at(match)) if hasattr(f, "forced")}
    assert shown == {"prince": False, "priest": True, "handmaid": False}


def test_the_card_set_aside_is_shown_afterwards(sitter):
    match = love_letter("guard priest", "baron", "guard 1 priest", "2019", aside="spy")
    assert [m.beats[0].picture.aside_card for m in moments(match)][-2:] == [-1, SPY]
    sitter.sit(Setup.of(match.game), match.record)
    sitter.until(lambda: sitter.at_result)
    assert "Set aside: Spy" in sitter.texts
    other = love_letter("guard priest", "baron", "guard 1 priest", "2019", aside="king")
    corners = []
    for each in (match, other):
        sitter.app.open(
            ReplayScene(sitter.app, PastHand(each.record, 0, "AB", Setup.of(each.game)))
        )
        for _all_hands in range(2):
            corners.append(sitter.picture().subsurface(70, 50, 40, 60).copy().get_view().raw)
            sitter.press("a")
    assert (corners[0] != corners[2], corners[1] == corners[3]) == (True, True)


def test_the_log_scrolls_back_to_the_first_move(sitter):
    game = love_letter("guard guard guard guard guard guard", rules="2019").game
    match = next(m for m in (random_match(game, 11, seed) for seed in range(99)) if m.turn == 0)
    scene = sitter.sit_at(match)
    first, *_, last = (
        text for _seat, text in words.log(scene.picture.log, scene.board.viewer, True)
    )
    assert first not in sitter.texts
    for _ in range(4):
        sitter.click(("log", "back"))
    assert (first in sitter.texts, last in sitter.texts) == (True, False)
    sitter.press(*["page down"] * 12)
    assert (first in sitter.texts, last in sitter.texts) == (False, True)
