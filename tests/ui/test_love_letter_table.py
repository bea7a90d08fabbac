from cardtable.games.loveletter.cards import BARON, KING, NAMES, PRIEST
from cardtable.ui.company import Company
from cardtable.ui.loveletter import words
from cardtable.ui.screens.hand import moments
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
    sitter.press("left", "return", "return")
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
    last = moments(love_letter("prince prince guard", "baron", "baron 1"), names)[-1]
    logs = [str(words.log(last.beats[s].picture.log, Company(names, s), True)) for s in range(3)]
    assert ["Prince" in log for log in logs] == [True, True, False]


@for_tables([("loveletter", "classic", 2), ("loveletter", "2019", 3), ("loveletter", "2019", 6)])
def test_the_pictures_keep_step_with_the_game(game):
    for seed in range(12):
        match = random_match(game, seed=seed)
        for moment in moments(match, NAMES[: game.players]):
            for seat, beat in enumerate(moment.beats if moment.settled else ()):
                p, view = beat.picture, match.view(seat, moment.ply)
                assert sorted(h.card for h in p.hands[seat]) == sorted(view.hand[view.hand >= 0])
                assert p.pile == view.pile_size[0]
                assert [len(each) for each in p.discards] == view.discarded[0].sum(1).tolist()
                assert p.out == set((~view.alive[0]).nonzero()[0])
