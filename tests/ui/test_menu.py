from pathlib import Path

import msgspec
import pygame
import pytest

from cardtable.art.theme import CRIMSON, TEAL
from cardtable.coach.evaluation import evaluate_decision
from cardtable.engine.errors import CardtableError
from cardtable.engine.verdict import MISTAKES
from cardtable.games import GAMES, make_game
from cardtable.games.codes import deal_code
from cardtable.language import LANGUAGES
from cardtable.storage.reviews import VerdictRow
from cardtable.storage.settings import Setup
from cardtable.tables import computers
from cardtable.tables.local import LocalTable
from cardtable.ui import launch
from cardtable.ui.kit import sound
from tests.support import random_match


def test_house_rules_and_levels_reach_the_table(sitter):
    sitter.click(("level", "easy"))
    sitter.click("rules")
    for key in (("rule set", "schieber"), ("Target", -1), ("Melds", "Off"), ("Hearts", -1)):
        sitter.click(key)
    sitter.click(("partner", "medium"))
    sitter.click("done")
    sitter.click("new")
    table = sitter.app.scenes[1].table
    assert table.game.options == {"target": 2250, "melds": False, "multipliers": {"hearts": 0}}
    assert table.levels == [None, "easy", "medium", "easy"]


def test_six_players_go_back_to_four_with_the_classic_rules(sitter):
    sitter.click(("game", "loveletter"))
    sitter.click("rules")
    for key in (("rule set", "2019"), *[("Players", 1)] * 3):
        sitter.click(key)
    assert sitter.scene.setup.players == 6
    sitter.click(("rule set", "classic"))
    assert sitter.scene.setup.make_game().players == 4


def test_settings_last_and_a_name_stays_text(sitter, store):
    sitter.click("settings")
    sitter.click(("deck", "swiss"))
    sitter.click("name")
    sitter.type("{name} %s'\x00--")
    assert (store.settings().get("deck"), store.settings().name) == ("swiss", "{name} %s'--")


def test_a_friends_code_gives_the_same_cards(sitter):
    match = random_match(make_game("jass", "schieber"))
    code = deal_code(match.game, match.record)
    sitter.click("code")
    sitter.type(code[:-1])
    sitter.press("return")
    assert "typing mistakes" in sitter.texts
    sitter.type(code[-1].lower())
    sitter.press("return")
    assert sitter.scene.table.match.record.hands == match.record.hands


@pytest.mark.parametrize("opened", [None, "settings", "rules", "history", "online", "profile"])
def test_the_arrows_reach_every_control(sitter, opened):
    if opened:
        sitter.click(opened)
    controls, reached = sitter.scene.controls, {sitter.focus}
    waiting = [sitter.focus]
    while waiting:
        start = waiting.pop()
        for key in (pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN):
            controls.focus = start
            controls.key(pygame.Event(pygame.KEYDOWN, key=key, mod=0, unicode=""))
            waiting += {controls.focus} - reached
            reached.add(controls.focus)
    assert reached == set(controls.all)


def test_a_tile_bears_the_name_of_its_rule_set(sitter):
    assert {"Chibre", "New game of Chibre", "Coiffeur"} <= set(sitter.app.frame.texts)
    sitter.click("rules")
    sitter.click(("rule set", "schieber"))
    sitter.click("done")
    assert "New game of Schieber" in sitter.app.frame.texts
    sitter.click(("game", "differenzler"))
    assert {"Schieber", "New game of Differenzler"} <= set(sitter.app.frame.texts)
    assert "Chibre" not in sitter.texts


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_rule_set_fits_the_menu(sitter, code):
    sitter.app.change("language", code)
    for game, package in GAMES.items():
        LocalTable.new(Setup(game, level="random"), sitter.store).close()
        sitter.scene.uncovered()
        sitter.app.change("game", game)
        for rules in package.game.rule_sets:
            sitter.app.change("setups", {game: Setup(game, rules)})
            sitter.wait(0)
            assert not sitter.overflows, rules


def test_only_left_and_right_on_a_tile_change_the_game(sitter):
    sitter.press("right")
    assert sitter.app.settings.game == "coiffeur"
    sitter.press("tab")
    assert sitter.focus == "rules"
    sitter.press(*["tab"] * 6)
    assert sitter.focus == "new"
    sitter.press("up", "up", *["tab"] * 30)
    assert sitter.app.settings.game == "coiffeur"


def test_the_chosen_games_match_is_offered_or_else_the_newest(sitter):
    offered = lambda: [key[1] for key in sitter.controls if key[0] == "continue"]
    for game in list(GAMES)[1:]:
        LocalTable.new(Setup(game, level="random"), sitter.store).close()
    sitter.scene.uncovered()
    sitter.picture()
    assert offered() == ["loveletter"]
    sitter.press("right")
    sitter.click(("continue", "coiffeur"))
    assert sitter.scene.game.name == "coiffeur"


def test_a_reviewed_hand_shows_its_mistakes_and_its_course(sitter):
    match = random_match(make_game("jass", "schieber"), seed=3)
    table = LocalTable.new(Setup.of(match.game).changed(level="random"), sitter.store, match.record)
    grades = []
    for ply in reversed(match.choices(0)):
        played = match.game.read_move(match.record.moves[ply], 0)
        verdict = evaluate_decision(match.game, match.view(0, ply), played, 0)
        # An earlier release may have stored any move as a mistake, so that flag mustn't count.
        row = VerdictRow(ply, msgspec.json.encode(verdict).decode(), 20, True)
        sitter.store.reviews.save(table.hand_id, row)
        grades.append(verdict.chosen.grade)
        if grades[-1] in MISTAKES:
            break
    assert len(grades) > 1
    sitter.scene.uncovered()
    bar = sitter.picture().subsurface(sitter.app.frame.pixels(sitter.controls["replay"].box))
    assert "Mistakes: 1" in sitter.texts
    assert any(pygame.mask.from_threshold(bar, c, (9, 9, 9)).count() for c in (TEAL, CRIMSON))


def test_a_missing_network_is_told_and_starts_no_match(sitter, tmp_path, monkeypatch):
    monkeypatch.setattr("cardtable.players.network.MODELS", tmp_path)
    computers.player_for.cache_clear()
    sitter.click("new")
    assert "jassformer.onnx is missing" in sitter.texts
    assert sitter.store.match_count() == 0
    sitter.overflows.clear()


def test_no_audio_device_is_no_trouble(monkeypatch):
    pygame.mixer.quit()
    sound._has_device.cache_clear()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    sound.play("card")
    assert pygame.mixer.get_init() is None
    assert 0 < abs(sound.waveform("win")).max() < 2**13


def test_an_unexpected_error_keeps_the_match_and_says_where_the_log_is(sitter, monkeypatch):
    scene, told = sitter.sit(Setup("jass", seed=1)), []
    monkeypatch.setattr(scene, "tick", lambda: 1 / 0)
    monkeypatch.setattr(sitter.app, "tell", lambda text: (told.append(text), sitter.app.quit()))
    launch.run(sitter.app)
    assert "ZeroDivisionError" in Path(told[0].split("The log is ")[1]).read_text()
    assert sitter.store.hand_to_continue("jass").record == scene.table.match.record


def test_without_a_display_no_invisible_window_opens(store, monkeypatch):
    pygame.display.init()
    monkeypatch.delenv("SDL_VIDEODRIVER")
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "offscreen")
    with pytest.raises(CardtableError, match="no display was found"):
        launch.at_menu(store)
