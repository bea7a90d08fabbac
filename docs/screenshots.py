"""This script takes the README's pictures from the real clients: python -m docs.screenshots"""

import os
import tempfile
from io import BytesIO
from pathlib import Path

import pygame
from PIL import Image

from cardtable.games import make_player
from cardtable.online.limits import Limits
from cardtable.players.base import decide
from cardtable.storage.settings import Setup
from cardtable.storage.store import Store
from tests.boards import NINE, THREE_TRICKS
from tests.online.wire import serving
from tests.support import jass
from tests.ui.sitter import Sitter
from tests.web.phones import ASKED, chromium, one_step, phone


def save(sitter: Sitter, name: str) -> None:
    """Save the window's image beside this file."""
    pygame.image.save(sitter.picture(), Path(__file__).with_name(f"{name}.png"))


def film(sitter: Sitter) -> None:
    """Film a hand with one slip, its result and its lesson. The tricks in between are cut."""
    frames: list[tuple[Image.Image, int]] = []

    def shoot(milliseconds: int) -> None:
        window = sitter.app.window.sdl.get_surface()
        picture = Image.frombytes("RGB", window.size, pygame.image.tobytes(window, "RGB"))
        frames.append((picture.resize((800, 500), Image.Resampling.LANCZOS), milliseconds))

    def roll() -> None:
        while not table.turn:
            sitter.wait(0.05)
            shoot(50)
        for _ in range(10):
            sitter.wait(0.05)
            shoot(50)

    held = [
        "HJ H9 HK H7 DA DK D10 D8 S7",
        "H6 HQ SA S10 S8 CK C9 C7 C6",
        "H10 D6 D9 SK S9 S6 CA CJ C8",
    ]
    table = sitter.sit_at(jass(held, "hearts", "schieber"), "hard")
    sitter.app.change("auto_review", True)
    for card in ("HJ", "DA"):
        for _ in range(2):
            sitter.wait(1)
        shoot(700)
        table.turn.play(table.game.read_move(card, 0))
        roll()
    while sitter.my_turn():
        match = table.table.match
        table.turn.play(decide(make_player("hard", match.game), match.view(0), 0))
    sitter.until(lambda: "lesson" in sitter.controls, 0.05)
    sitter.wait()
    shoot(2500)
    sitter.click("lesson")
    sitter.scene.go(5)
    for _ in range(3):
        sitter.app.dirty = True
        sitter.wait()
    shoot(6000)
    pictures, times = zip(*frames, strict=True)
    path = Path(__file__).with_name("hand.webp")
    pictures[0].save(path, save_all=True, append_images=pictures[1:], duration=times, quality=75)
    save(sitter, "coach")
    sitter.app.change("auto_review", False)
    sitter.app.close(sitter.app.scenes[1])


def phones() -> None:
    """Save three screens of the browser pages side by side, as a phone shows them."""
    shots = []
    with serving(Limits()) as address, chromium() as browser:
        page = phone(browser, device_scale_factor=1.5, reduced_motion="reduce")
        page.goto(address.replace("ws", "http"))
        shots.append(page.screenshot())
        page.click(".main")
        page.wait_for_selector(ASKED, state="attached")
        page.request.post(page.url, form={"guide": "False"})
        page.wait_for_selector(".tip", state="detached")
        for _ in range(4):
            one_step(page)
        page.wait_for_selector(ASKED, state="attached")
        shots.append(page.screenshot())
        while one_step(page):
            pass
        page.wait_for_selector(".cost a, .cost .fine", timeout=90_000)
        shots.append(page.screenshot())
    sheet = Image.new("RGBA", (3 * 570 - 30, 960))
    for number, shot in enumerate(shots):
        sheet.paste(Image.open(BytesIO(shot)), (570 * number, 0))
    sheet.save(Path(__file__).with_name("phones.png"), optimize=True)


def main(folder: Path) -> None:
    """Take all the window's pictures, with a store in that folder."""
    sitter = Sitter(Store(folder / "games.sqlite3"), language="en", deck="swiss")
    sitter.sit(Setup("jass", "schieber", seed=11))
    while sitter.my_turn():
        sitter.press("left", "return")
    sitter.click("review")
    sitter.until(lambda: sitter.scene.coach.review.complete, 0.05)
    sitter.press("n", "n")
    save(sitter, "review")
    sitter.app.close(sitter.app.scenes[1])

    sitter.app.change("setups", {"jass": Setup("jass", "schieber")})
    sitter.wait()
    sitter.click("analyse")
    board = sitter.scene.presenter
    for text in (NINE, "Shields", THREE_TRICKS):
        board.type(text)
    board.step(-4)
    board.type("DA D6 D7 D8")
    board.go(0, 13)
    board.type("CQ C6 CA")
    sitter.until(lambda: not board.is_waiting, 0.05)
    save(sitter, "analysis")
    sitter.scene.close()

    film(sitter)

    table = sitter.sit(Setup("jass", "schieber", seed=8))
    while sitter.my_turn():
        sitter.press("left", "return")
    sitter.click("go on")
    while not (sitter.my_turn() and table.picture.taken and len(table.picture.trick) > 1):
        sitter.press("return")
    save(sitter, "jass")

    for game, rules, hands in (("coiffeur", "ten", 7), ("differenzler", "secret", 4)):
        table = sitter.sit(Setup(game, rules, seed=8))
        for _ in range(hands):
            while sitter.my_turn():
                match = table.table.match
                table.turn.play(decide(make_player("hard", match.game), match.view(0), 0))
            sitter.click("go on")
        sitter.my_turn()
        sitter.type("58")
        save(sitter, game)
        table.close()

    table = sitter.sit(Setup("loveletter", "2019", seed=8))
    while not (sitter.my_turn() and table.picture.turns > 6 and "holding" in sitter.texts):
        sitter.press("return")
        sitter.wait(0.5)
    save(sitter, "loveletter")
    sitter.close()


if __name__ == "__main__":
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    with tempfile.TemporaryDirectory() as temporary:
        os.environ["XDG_DATA_HOME"] = temporary
        main(Path(temporary))
        phones()
