"""Plays the Windows download under Wine as a person would. `download/wine` starts this."""

import json
import os
import shutil
import struct
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PIL import ImageGrab

from cardtable.games import GAMES
from cardtable.storage.store import Store
from tests.ui.sitter import Sitter
from tests.web.phones import chromium, phone

WINE = dict(os.environ)
USER = next(path.parent for path in Path("prefix/drive_c/users").glob("*/AppData")).resolve()
HOME, DATA = USER / "AppData/Local/Programs/cardtable", USER / "AppData/Local/cardtable"
LINK = USER / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/cardtable.lnk"


def run(*command: object) -> str:
    words = [str(each) for each in command]
    return subprocess.run(words, input="", text=True, env=WINE, capture_output=True).stdout


def check(what: str, holds: object) -> None:
    if not holds:
        picture("failed")
        raise SystemExit(f"failed: {what}")
    print(f"works: {what}", flush=True)


def within(seconds: float, condition: Callable[[], Any]) -> Any:
    end = time.monotonic() + seconds
    while not (found := condition()) and time.monotonic() < end:
        time.sleep(0.5)
    return found


def command(*words: object) -> str:
    return run("wine", HOME / "cardtable.com", *words)


def hands() -> list[dict[str, Any]]:
    return [json.loads(line) for line in command("export").splitlines()]


def picture(name: str) -> None:
    ImageGrab.grab().save(f"{name}.png")


def subsystem(name: str) -> int:
    """2 for a program that opens no console, and 3 for one that does."""
    program = (HOME / name).read_bytes()
    return struct.unpack_from("<H", program, struct.unpack_from("<I", program, 60)[0] + 92)[0]


class Window:
    def __init__(self, *words: str) -> None:
        quiet = subprocess.DEVNULL
        start = ["wine", str(HOME / "cardtable.exe"), *words]
        self.process = subprocess.Popen(start, stdin=quiet, stdout=quiet, stderr=quiet, env=WINE)
        find = lambda: run("xdotool", "search", "--onlyvisible", "--name", "^cardtable$").split()
        self.id = within(60, find)[0]
        time.sleep(2)
        run("xdotool", "windowfocus", self.id)

    def press(self, key: str = "Return", times: int = 1) -> None:
        run("xdotool", "key", "--delay", 500, *[key] * times)

    def click(self, at: tuple[float, float]) -> None:
        run("xdotool", "mousemove", "--window", self.id, *map(round, at), "sleep", 0.7, "click", 1)

    def play_until(self, condition: Callable[[], object]) -> object:
        return within(240, lambda: self.press(times=16) or condition())

    def kill(self) -> None:
        run("wineserver", "-k")
        self.process.wait()


def places() -> dict[str, tuple[float, float]]:
    """Where the buttons are, from the same screens in this process."""
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    with tempfile.TemporaryDirectory() as folder:
        sitter = Sitter(Store(Path(folder, "games")))
        found = {"online": sitter.controls["online"].box.center}
        sitter.click("online")
        found["host"] = sitter.controls["host"].box.center
        sitter.close()
    return found


def is_finished(number: int) -> bool:
    Path("hand.json").write_text(json.dumps(hands()[number]))
    return json.loads(command("check", "hand.json", "--json"))["finished"]


def play() -> None:
    for game in GAMES:
        before, window = len(hands()), Window("play", game, "--level", "hard")
        done = window.play_until(partial(is_finished, before))
        picture(game)
        check(f"a hand of {game}", done)
        window.kill()


def resume() -> None:
    window = Window("play", "jass", "--level", "master")
    window.play_until(lambda: len(hands()[-1]["moves"]) > 4)
    window.kill()
    *earlier, cut = hands()
    window = Window()
    picture("menu")
    window.play_until(partial(is_finished, len(earlier)))
    window.kill()
    whole = hands()[len(earlier)]
    same = whole["hands"] == cut["hands"] and whole["moves"][: len(cut["moves"])] == cut["moves"]
    check("resuming after a kill, against master", same and is_finished(len(earlier)))
    check("a review", json.loads(command("review", "hand.json", "--seat=0", "--json"))["decisions"])
    window = Window("replay")
    window.press("v")
    time.sleep(20)
    picture("review")
    window.kill()


def host() -> None:
    window = Window()
    for place in places().values():
        window.click(place)
    scan = lambda: picture("lobby") or run("zbarimg", "-q", "--raw", "lobby.png").strip()
    check("a QR code in the lobby", address := within(40, scan))
    with chromium() as browser:
        page = phone(browser)
        page.goto(address)
        page.fill("[name=name]", "Jo")
        page.click(".main")
        page.wait_for_selector(".lobby")
        window.press(times=2)
        page.wait_for_selector(".hand li")
        page.screenshot(path="phone.png")
        check(" ".join(["joining from a browser", *page.faults]), not page.faults)
    window.kill()


def scale() -> None:
    for dpi in (168, 192, 96):
        for key in (r"HKCU\Control Panel\Desktop", r"HKCC\Software\Fonts"):
            run("wine", "reg", "add", key, "/v", "LogPixels", "/t", "REG_DWORD", "/d", dpi, "/f")
        run("wineserver", "-w")
        window = Window()
        height = int(run("xdotool", "getwindowgeometry", window.id).split("x")[-1])
        picture(f"dpi-{dpi}")
        check(f"{dpi / 96:.0%} on 1080p: {height} pixels high", 800 <= height < 1040)
        window.kill()


if __name__ == "__main__":
    shutil.rmtree(DATA, ignore_errors=True)
    run("wine", "installer.exe", "/S")
    check("installing", LINK.exists() and (HOME / "licences").is_dir())
    check("no console", (subsystem("cardtable.exe"), subsystem("cardtable.com")) == (2, 3))
    Path("bot.py").write_text("def play(view):\n    return view['legal'][0]\n")
    arena = command("arena", "jass", "hard", "bot.py:play", "--deals=4", "--jobs=2", "--json")
    check("a command, with workers and a bot", arena and json.loads(arena)["hands"] == 8)
    for step in (play, resume, host, scale):
        step()
    check("no unexpected error", not (DATA / "errors.log").exists())
    run("wine", HOME / "uninstall.exe", "/S")
    gone = within(30, lambda: not HOME.exists() and not LINK.exists())
    check("uninstalling keeps the saved games", gone and (DATA / "cardtable.sqlite3").exists())
