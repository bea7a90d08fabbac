"""What keeps the launch and the frames short must not change the picture."""

import subprocess
import sys

import pygame
import pytest

from cardtable.storage.settings import Setup

pytestmark = pytest.mark.own_images


def on_screen(sitter):
    return pygame.image.tobytes(sitter.app.window.sdl.get_surface(), "RGB")


@pytest.mark.parametrize("game", ["jass", "loveletter"])
def test_painting_only_the_changes_gives_the_whole_picture(sitter, game):
    sitter.sit(Setup(game, level="easy", seed=3))
    whole = sitter.app.window.sdl.get_surface().copy()
    for frame in range(90):
        if frame % 6 == 0:
            sitter.press("return", blindly=True)
        sitter.app.dirty = True
        sitter.wait(0.11)
        sitter.app.frame.display_list.paint(whole, None)
        assert on_screen(sitter) == pygame.image.tobytes(whole, "RGB")


def test_cards_that_had_no_time_are_painted_in_the_next_frames(sitter):
    pictures, frames = [], []
    for time_to_paint in (1e-9, float("inf")):
        sitter.app.time_to_paint = time_to_paint
        table = sitter.sit(Setup("jass", level="easy", seed=3))
        sitter.my_turn()
        table.board.sprites.jump()
        sitter.app.dirty, count = True, 0
        while sitter.app.dirty:
            sitter.wait(1)
            count += 1
        pictures.append(on_screen(sitter))
        frames.append(count)
        table.close()
    assert frames[0] >= 9 > frames[1]
    assert pictures[0] == pictures[1]


def test_the_screen_may_sleep(sitter):
    assert pygame.display.get_allow_screensaver()


def test_the_menu_loads_no_network_server_or_commands():
    code = """if True:
        import sys, cardtable.cli, cardtable.ui.app as ui
        ui.App.run = lambda app: (app.step([], 0), print(*sys.modules), app.quit())
        sys.argv = ["cardtable"]
        cardtable.cli.main()
    """
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "cardtable.ui.screens.start.menu" in loaded
    assert not loaded & {"onnxruntime", "asyncio", "websockets", "starlette", "typer", "rich"}
