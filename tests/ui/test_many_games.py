"""The shared screens make room for any number of games."""

from dataclasses import replace

import pytest

from cardtable.games import GAMES
from cardtable.storage.settings import Setup
from cardtable.ui.drawings import BOARDS
from cardtable.ui.kit import surfaces


def add_games(monkeypatch, count):
    """Copies of the real ones, under names of their own."""
    art = surfaces.art
    monkeypatch.setattr(surfaces, "art", lambda name, *more: art(name.rstrip("x"), *more))
    for number, name in enumerate([*GAMES] * 4, 1):
        if len(GAMES) < count:
            facts = {"name": name + "x" * number, "title": f"Game {number}"}
            game = type("Copy", (GAMES[name].game,), facts)
            monkeypatch.setitem(GAMES, game.name, replace(GAMES[name], game=game))
            monkeypatch.setitem(BOARDS, game.name, BOARDS[name])


@pytest.mark.parametrize("count", [4, 5, 6, 9])
def test_every_game_can_be_reached_started_and_continued(sitter, monkeypatch, count):
    add_games(monkeypatch, count)
    sitter.app.change("language", "de")
    sitter.app.change("guided", list(GAMES))
    sitter.app.change("setups", {game: Setup(game, level="random") for game in GAMES})
    for game in GAMES:
        sitter.wait()
        if ("game", game) not in sitter.controls:
            sitter.click("next")
        sitter.click("new" if game == sitter.app.settings.game else ("game", game))
        if len(sitter.app.scenes) == 1:
            sitter.click("new")
        assert sitter.scene.game.name == game
        sitter.press("escape")
        assert ("continue", game) in sitter.controls
    sitter.app.change("setups", {game: Setup(game, GAMES[game].game.rule_sets[-1])})
    sitter.click("history")
    for _ in range(count // 2):
        sitter.click(("charts", "next"))
    assert (
        sitter.app.teller(sitter.app.settings.setup_for(game).make_game()).menu_name
        in sitter.app.frame.texts
    )


def test_the_arrows_turn_the_pages_of_tiles(sitter, monkeypatch):
    add_games(monkeypatch, 9)
    for game in list(GAMES)[1:]:
        sitter.press("right")
        assert (sitter.app.settings.game, sitter.focus) == (game, ("game", game))


def test_a_game_without_a_drawing_has_no_tile(sitter, monkeypatch):
    sitter.app.change("game", gone := next(iter(GAMES)))
    monkeypatch.delitem(BOARDS, gone)
    sitter.wait()
    assert [key[1] for key in sitter.controls if key[0] == "game"] == list(GAMES)[1:]
    assert sitter.scene.setup.game == list(GAMES)[1]
