"""The window's figures. Run it on a display, such as under xvfb-run."""

import os
import subprocess
import sys
import tempfile
import time

import numpy as np
import psutil
import pygame

from cardtable.analysis.judge import judge_name
from cardtable.games import make_game
from cardtable.storage.puzzles import Puzzle
from cardtable.storage.reviews import Judged
from cardtable.storage.settings import Setup
from cardtable.storage.store import Store
from tests.support import random_match
from tests.ui.sitter import Sitter

_FIRST_FRAME = """
import sys, cardtable.cli, cardtable.ui.app as ui
ui.App.run = lambda app: (app.step([], 0), print(flush=True))
sys.argv = ["cardtable"]
cardtable.cli.main()
"""


def processes():
    return [psutil.Process(), *psutil.Process().children(recursive=True)]


def megabytes():
    """Of all processes: with each shared page counted once, and once for each process."""
    sizes = [each.memory_full_info() for each in processes()]
    return tuple(sum(getattr(size, kind) for size in sizes) >> 20 for kind in ("pss", "rss"))


def launch():
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", _FIRST_FRAME], stdout=subprocess.PIPE) as child:
        child.stdout.readline()
        return time.perf_counter() - start


def frames(sitter, setup, seconds=30):
    """In real time, with someone who moves after half a second."""
    scene, app, times = sitter.sit(setup), sitter.app, []
    start, base, pressed = time.perf_counter(), app.now, 0
    while (began := time.perf_counter()) < start + seconds:
        if not (scene.turn or sitter.at_result):
            pressed = began
        elif began > pressed + 0.5:
            pressed = began
            for kind in (pygame.KEYDOWN, pygame.KEYUP):
                sitter.post(kind, key=pygame.K_RETURN, mod=0, unicode="")
        if app.step(pygame.event.get(), base + began - start):
            times.append(1000 * (time.perf_counter() - began))
        time.sleep(max(began + 1 / 60 - time.perf_counter(), 0))
    median, slow = np.percentile(times, [50, 99])
    print(
        f"{setup.game}: {len(times)} frames, median {median:.1f} ms, "
        f"99% {slow:.1f} ms, {megabytes()} MB"
    )
    return scene


def idle(sitter, seconds=10):
    sitter.my_turn(0.01)
    spent = lambda: sum(sum(each.cpu_times()[:2]) for each in processes())
    before = spent()
    pygame.time.set_timer(pygame.QUIT, 1000 * seconds, 1)
    sitter.app.quit = lambda: sys.exit()
    try:
        sitter.app.run()
    except SystemExit:
        del sitter.app.quit
    print(f"waiting: {(spent() - before) / seconds:.1%} of a core")


def review(sitter, game):
    sitter.sit(Setup(game, level="master", seed=1))
    sitter.my_turn(0.01)
    sitter.click("hint")
    while not sitter.at_result:
        sitter.press("return") if sitter.scene.turn else sitter.wait()
        time.sleep(0.02)
    sitter.click("review")
    peak = (0, 0)
    while sitter.scene.coach.review.running:
        sitter.wait()
        peak = max(peak, megabytes())
        time.sleep(0.1)
    print(f"{game}, during a review: {peak} MB")
    sitter.app.close(sitter.app.scenes[1])


def many_hands(sitter):
    for game, first in (("jass", 1), ("loveletter", 251)):
        scene = sitter.sit(Setup(game))
        for hand in range(first, first + 250):
            sitter.play_hand()
            sitter.press("return")
            if hand % 125 == 0 or hand == 25:
                print(f"after {hand} hands: {megabytes()} MB")
        scene.close()


def history(sitter):
    progress = random_match(make_game("jass")).progress(0)._replace(won=True)
    for _ in range(5000):
        match = sitter.store.add_match(Setup("jass"), 0, ["", "A", "B", "C"])
        for number in range(1, 11):
            hand = sitter.store.save_hand(match, progress._replace(number=number), None)
            for ply in range(6):
                sitter.store.reviews.save(hand, Judged(ply, " " * 600, 2.0, is_mistake=ply < 2))
            for ply in range(2):
                sitter.store.puzzles.add(Puzzle(hand, ply), "jass", "draw-trumps")
            sitter.store.reviews.report(hand, judge_name(make_game("jass")), 12, {"draw-trumps": 9})
    sitter.scene.uncovered()
    for screen in ("history", "progress", "learn"):
        sitter.picture()
        sitter.look()
        start = time.perf_counter()
        sitter.click(screen)
        print(f"{screen} with 50,000 reviewed hands: {time.perf_counter() - start:.3f} s")
        sitter.press("escape")


def main():
    print(f"menu after {np.median([launch() for _ in range(5)]):.2f} s")
    sitter = Sitter(Store())
    for game in ("jass", "loveletter"):
        scene = frames(sitter, Setup(game, level="master", seed=1))
        if game == "jass":
            idle(sitter)
        scene.close()
        review(sitter, game)
    many_hands(sitter)
    history(sitter)
    print(f"menu with that history after {np.median([launch() for _ in range(5)]):.2f} s")
    sitter.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["XDG_DATA_HOME"]:
        main()
