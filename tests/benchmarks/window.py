"""The window's figures, all or some: launch, 1280, 3840, memory, hands, history.

xvfb-run -s "-screen 0 3840x2160x24" python -m tests.benchmarks.window [PART…]
"""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import msgspec
import numpy as np
import psutil
import pygame

import cardtable
from cardtable.coach.evaluation import evaluate_decision, judge_name
from cardtable.coach.review import Review
from cardtable.games import make_game
from cardtable.storage.puzzles import Puzzle
from cardtable.storage.reviews import VerdictRow
from cardtable.storage.settings import Setup
from cardtable.storage.store import Store
from cardtable.ui.app import TIME_TO_PAINT
from tests.support import random_match
from tests.ui.sitter import Sitter

SIZES = {"1280": (1280, 800), "3840": (3840, 2160)}
PARTS = "launch", *SIZES, "memory", "hands", "history"
_FIRST_FRAME = """
import sys, cardtable.cli, cardtable.ui.app as ui
ui.App.run = lambda app: (app.step([], 0), print(flush=True), app.quit())
sys.argv = ["cardtable"]
cardtable.cli.main()
"""


def processes():
    return [psutil.Process(), *psutil.Process().children(recursive=True)]


def megabytes():
    """Return all processes' memory as PSS, which counts a shared page once, and as RSS."""
    sizes = []
    for each in processes():
        with suppress(psutil.NoSuchProcess):  # a worker that has just been stopped
            sizes.append(each.memory_full_info())
    return tuple(sum(getattr(size, kind) for size in sizes) >> 20 for kind in ("pss", "rss"))


def launch(language="en"):
    """Return the seconds from starting the program to its first frame."""
    start, env = time.perf_counter(), os.environ | {"LANGUAGE": language}
    command = [sys.executable, "-c", _FIRST_FRAME]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=env) as child:
        child.stdout.readline()
        return time.perf_counter() - start


def frames(sitter, setup, seconds=30):
    """Time frames and clicks in real time, with someone who clicks after half a second.

    A click comes just as a frame has ended, and is timed to the end of the one that shows it.
    """
    scene, app, times, clicks = sitter.sit(setup), sitter.app, [], []
    app.time_to_paint = TIME_TO_PAINT
    start, base, pressed, clicked = time.perf_counter(), app.now, 0, None
    while (began := time.perf_counter()) < start + seconds:
        if drew := app.step(pygame.event.get(), base + began - start):
            times.append(1000 * (time.perf_counter() - began))
            clicks += [1000 * (time.perf_counter() - clicked)] if clicked else []
            clicked = None
        if not (scene.turn or sitter.at_result):
            pressed = began
        elif began > pressed + 0.6 and sitter.focus in sitter.controls:
            pressed = clicked = time.perf_counter()
            box, zoom = sitter.controls[sitter.focus].box, app.frame.scale
            at = {"pos": ((box.x + 0.2 * box.w) * zoom, box.centery * zoom), "button": 1}
            for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
                sitter.post(kind, **at)
        app.rest(began, drew)
    median, slow = np.percentile(times, [50, 99])
    print(
        f"{setup.game} at {app.frame.display_list.size}: {len(times)} frames, "
        f"median {median:.1f} ms, "
        f"99% {slow:.1f} ms; {len(clicks)} clicks, median {np.median(clicks):.0f} ms, "
        f"slowest {max(clicks):.0f} ms; {megabytes()} MB"
    )
    return scene


def idle(sitter, seconds=10):
    """Print the share of a core that the window uses while it waits for the person."""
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
    """Print the peak memory during a hand's review."""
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
    """Print the memory in use over 500 hands."""
    for game, first in (("jass", 1), ("loveletter", 251)):
        scene = sitter.sit(Setup(game))
        for hand in range(first, first + 250):
            sitter.play_hand()
            sitter.press("return")
            if hand % 125 == 0 or hand == 25:
                print(f"after {hand} hands: {megabytes()} MB")
        scene.close()


def history(sitter):
    """Time the opening of each screen with 50,000 reviewed hands in the store."""
    played = random_match(game := make_game("jass"))
    progress = played.progress(0)._replace(won=True)
    verdicts = {
        ply: msgspec.json.encode(evaluate_decision(game, *decision, 1)).decode()
        for ply, decision in Review(played.record, 0).decisions.items()
    }
    for _ in range(5000):
        match = sitter.store.add_match(Setup("jass"), 0, ["", "A", "B", "C"])
        for number in range(1, 11):
            hand = sitter.store.save_hand(match, progress._replace(number=number), None)
            for nth, (ply, verdict) in enumerate(verdicts.items()):
                sitter.store.reviews.save(hand, VerdictRow(ply, verdict, 2.0, is_mistake=nth < 2))
            for ply in [*verdicts][:2]:
                sitter.store.puzzles.add(Puzzle(hand, ply), "jass", "draw-trumps")
            sitter.store.reviews.report(hand, judge_name(game), 12, {"draw-trumps": 9})
    sitter.scene.uncovered()
    for screen in ("history", "progress", "learn", "puzzles"):
        sitter.picture()
        sitter.look()
        start = time.perf_counter()
        sitter.click(screen)
        print(f"{screen} with 50,000 reviewed hands: {time.perf_counter() - start:.3f} s")
        assert len(sitter.app.scenes) == 2
        sitter.press("escape")


def measure(part):
    for language in ("en", "de") if part == "launch" else ():
        print(f"menu in {language} after {np.median([launch(language) for _ in range(7)]):.2f} s")
    sitter = Sitter(Store(), SIZES.get(part, SIZES["1280"]), auto_review=part in SIZES)
    for game in ("jass", "loveletter") if part in SIZES else ():
        frames(sitter, Setup(game, level="master", seed=1)).close()
    if part == "memory":
        scene = sitter.sit(Setup("jass"))
        idle(sitter)
        scene.close()
        for game in ("jass", "loveletter"):
            review(sitter, game)
    if part == "hands":
        many_hands(sitter)
    if part == "history":
        history(sitter)
        print(f"menu with that history after {np.median([launch() for _ in range(5)]):.2f} s")
    sitter.close()


if __name__ == "__main__":
    compileall.compile_dir(Path(cardtable.__file__).parent, quiet=1)  # as installing does
    if len(parts := sys.argv[1:] or PARTS) == 1:
        with tempfile.TemporaryDirectory() as os.environ["XDG_DATA_HOME"]:
            measure(*parts)
    else:
        for part in parts:  # in a process of its own, so that no memory carries over
            subprocess.run([sys.executable, "-m", __spec__.name, part], check=True)
