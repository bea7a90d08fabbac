"""The first launch, the course, the marks on the cards and club conditions, in the window."""

from unittest.mock import patch

from cardtable.games import GAMES
from cardtable.games.jass.cards import CARD_NAMES
from cardtable.storage.settings import Setup
from cardtable.tables.local import local_names
from cardtable.ui import launch
from cardtable.ui.screens.start.welcome import WelcomeDialog, welcome
from cardtable.ui.screens.study.learn import CourseScene, WholeHandScene
from cardtable.ui.screens.table.drill import drill_box
from tests.presenter.drills import before_a_drill
from tests.support import jass, love_letter


def card(name):
    return "move", CARD_NAMES.index(name)


def test_a_newcomer_is_asked_once_and_takes_the_first_steps(sitter, store):
    welcome(sitter.app)
    sitter.wait()
    sitter.press("return")
    settings = store.settings()
    assert {settings.setup_for(game).level for game in GAMES} == {"easy"}
    assert settings.card_marks
    sitter.until(lambda: card("H6") in sitter.controls)
    sitter.click(card("H6"))
    assert "The Nine of Hearts is stronger than your Six of Hearts." in sitter.texts
    sitter.until(lambda: card("H10") in sitter.controls)
    sitter.click(card("H10"))
    assert "Well done" in sitter.texts
    for _step in range(2):
        sitter.press("return", "h", "return")
    sitter.press("escape")
    assert "1 of 20" in sitter.texts
    welcome(sitter.app)
    assert not sitter.scene.is_dialog


def test_someone_who_has_played_keeps_the_usual_settings(sitter, store):
    welcome(sitter.app)
    assert isinstance(sitter.scene, WelcomeDialog)
    sitter.wait()
    sitter.click("played")
    settings = store.settings()
    assert (settings.has_played, settings.card_marks, settings.setups) == (True, False, {})


def test_nobody_with_saved_games_is_asked(sitter):
    sitter.sit(Setup("jass", level="easy")).close()
    welcome(sitter.app)
    assert not sitter.scene.is_dialog


def test_a_whole_hand_finishes_its_part_and_is_not_stored(sitter, store):
    sitter.click("learn")
    sitter.press("l")
    sitter.click(("game", "loveletter"))
    sitter.click(("chapter", 12))
    sitter.press("return")
    assert isinstance(sitter.scene, WholeHandScene)
    assert "Unseen cards" not in sitter.texts
    sitter.play_hand()
    sitter.press("return")
    assert isinstance(sitter.scene, CourseScene)
    assert (store.settings().learnt, store.match_count()) == ({"loveletter": ["last-round"]}, 0)


def test_a_newcomers_cards_are_marked_with_their_points(sitter):
    sitter.sit_at(jass(["HJ H9 SA"], "hearts"))
    assert "| 14 | 20 |" not in sitter.texts
    sitter.app.change("card_marks", True)
    sitter.wait()
    assert "| 14 | 20 |" in sitter.texts


def test_one_button_sets_club_conditions_and_a_drill_stops_the_hand(sitter):
    for key in ("settings", "aids", "club", ("drills", True)):
        sitter.click(key)
    sitter.press("escape", "escape")
    scene = sitter.sit_at(before_a_drill("points"))
    sitter.until(lambda: "How many card points" in sitter.texts)
    cards = [sprite.end.box for key, sprite in scene.board.sprites._now.items() if key in range(36)]
    assert cards
    assert drill_box(sitter.app.frame).collidelistall(cards) == []
    sitter.click(("answer", 2))
    assert "Right." in sitter.texts
    sitter.press("return")
    assert sitter.scene is scene
    assert "74" not in sitter.texts
    assert "Last trick" not in sitter.texts
    assert not {"hint", "undo"} & {*sitter.controls}
    scene.close()
    sitter.wait()
    assert "Us 0 · Them 0" in sitter.texts


def test_a_step_that_fails_is_skipped(sitter):
    def run():
        sitter.wait()
        seen.append(sitter.scene.course.index)
        sitter.app.quit()

    seen, first = [], GAMES["jass"].course[0].steps[0].stage
    with patch.dict(first.__dict__, aid=None), patch.object(sitter.app, "run", run):
        sitter.app.open(CourseScene(sitter.app, "jass"))
        launch.run(sitter.app)
    assert seen == [1]


def test_the_answers_stay_in_place_and_the_taught_rules_are_offered(sitter, store):
    sitter.app.open(scene := CourseScene(sitter.app, "jass"))
    scene.open(GAMES["jass"].course[9], 0)
    sitter.wait()
    before = sitter.controls["option", 0].box
    sitter.click(("option", 0))
    assert (scene.step.task.status, sitter.controls["option", 0].box) == ("wrong", before)
    scene.open(GAMES["jass"].course[11])
    sitter.wait()
    sitter.click("play")
    sitter.scene.presenter.end_guide()
    scene.step.finish()
    sitter.scene.close()
    sitter.wait()
    assert "The menu is set to Chibre" in sitter.texts
    sitter.press("return")
    assert (store.settings().setup_for("jass").rules, store.settings().guided) == ("schieber", [])


def test_the_guide_follows_its_setting_at_once_and_repeats_no_tip(sitter):
    sitter.app.change("guided", ["jass"])
    scene = sitter.sit_at(jass([], "hearts"))
    sitter.app.change("guided", [])
    sitter.until(lambda: "Welcome to Jass" in sitter.texts)
    sitter.press("return")
    scene.close()
    sitter.wait()
    sitter.click(("continue", "jass"))
    sitter.until(lambda: "tip" in sitter.controls)
    assert sitter.scene.presenter.tip.title == "Trump is called"


def test_a_run_of_wins_offers_the_next_level(sitter, store):
    match = love_letter("guard king", "priest", "guard 1 king", options={"target": 1})
    setup = Setup.of(match.game).changed(level="easy")
    for _win in range(3):
        store.save_hand(store.add_match(setup, 0, local_names(2)), match.progress(0), None)
    sitter.sit(setup, match.record)
    sitter.until(lambda: sitter.at_result)
    assert "4 wins in a row: try Medium" in sitter.texts
    sitter.click("level")
    assert (
        sitter.scene.table.setup.level == store.settings().setup_for("loveletter").level == "medium"
    )
