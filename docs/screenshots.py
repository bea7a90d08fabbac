"""Takes the README's pictures from the real client: python -m docs.screenshots"""

import os
import tempfile
from pathlib import Path

import pygame

from cardtable.games import make_player
from cardtable.players.base import decide
from cardtable.storage.settings import Setup
from cardtable.storage.store import Store
from tests.support import jass
from tests.ui.sitter import Sitter


def save(sitter: Sitter, name: str) -> None:
    pygame.image.save(sitter.picture(), Path(__file__).with_name(f"{name}.png"))


def main(folder: Path) -> None:
    sitter = Sitter(Store(folder / "games.sqlite3"), language="en", deck="swiss")
    sitter.sit(Setup("jass", "schieber", seed=11))
    while sitter.my_turn():
        sitter.press("left", "return")
    sitter.click("review")
    sitter.until(lambda: sitter.scene.coach.review.complete, 0.05)
    sitter.press("n", "n")
    save(sitter, "review")
    sitter.app.close(sitter.app.scenes[1])

    held = [
        "HJ H9 HK H7 DA DK D10 D8 S7",
        "H6 HQ SA S10 S8 CK C9 C7 C6",
        "H10 D6 D9 SK S9 S6 CA CJ C8",
    ]
    table = sitter.sit_at(jass(held, "hearts HJ H6 H10 H8", "schieber"), "hard")
    table.turn.play(table.game.read_move("DA", 0))
    sitter.app.change("auto_review", True)
    sitter.play_hand()
    sitter.until(lambda: "lesson" in sitter.controls, 0.05)
    sitter.click("lesson")
    sitter.scene.go(5)
    save(sitter, "coach")
    sitter.app.change("auto_review", False)
    sitter.app.close(sitter.app.scenes[1])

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
        main(Path(temporary))
