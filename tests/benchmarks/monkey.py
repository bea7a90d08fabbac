"""Clicks and types at random, and prints what breaks.

    python -m tests.benchmarks.monkey SEEDS [FIRST]

Every third seed seats two windows at one table on loopback, and another third begins in a course.
Other processes answer in their own time, so a seed need not repeat exactly.
"""

import os
import random
import sys
import tempfile
import traceback
from collections import Counter, deque
from pathlib import Path

import pytest

from cardtable.games import GAMES
from cardtable.games.loveletter.rules.editions import EDITIONS
from cardtable.storage.settings import Setup
from cardtable.storage.store import Store
from cardtable.ui.screens.online import join as online
from cardtable.ui.screens.online import lobby
from cardtable.ui.screens.study.learn import CourseScene
from cardtable.ui.screens.table.scene import TableScene
from tests.ui.loopback import host_on_loopback
from tests.ui.sitter import Sitter

KEYS = "left,right,up,down,tab,return,space,home,end,page down,backspace,f1,h,u,s,t,r,a,v,n"
TEXTS = "é", "%s", "{0}", "7K-", "😀"
TRIED = Counter()


def any_setup(rng):
    game = rng.choice(list(GAMES))
    rules = rng.choice(GAMES[game].game.rule_sets)
    if game == "jass":
        turning = {"multipliers": {"slalom": rng.choice([0, 3]), "guschti": rng.choice([0, 2])}}
        return Setup(game, rules, options={"target": rng.choice([100, 400])} | turning)
    if game != "loveletter":
        return Setup(game, rules, options={"length": 2} if game == "differenzler" else {})
    return Setup(game, rules, rng.choice(EDITIONS[rules].player_counts), {"target": 2})


def any_action(sitter, rng):
    scene, chance = sitter.scene, rng.random()
    name = type(scene).__name__
    # Random text is no address to connect to.
    if isinstance(scene, online.OnlineDialog):
        return "press", "escape"
    if isinstance(scene, TableScene) and rng.random() < 0.6:
        return ("press", "return") if scene.turn else ("wait", 3)
    if chance < 0.5 and sitter.controls:
        keys = list(sitter.controls)
        [key] = rng.choices(keys, [1 / (1 + TRIED[name, key]) for key in keys])
        TRIED[name, key] += 1
        return "click", key
    if chance < 0.7:
        return "press", rng.choice(KEYS.split(","))
    if chance < 0.73:
        return "type", rng.choice(TEXTS)
    if chance < 0.85 and scene.is_dialog:
        return "press", "escape"
    return "wait", rng.choice([0.05, 0.4, 3])


def meet(host, friend, setup):
    host_on_loopback(pytest.MonkeyPatch())
    friend.join(host.host(setup))
    friend.until(lambda: isinstance(friend.scene, lobby.LobbyScene), 0.01)


def visit(seed, folder):
    rng, last = random.Random(seed), deque(maxlen=8)
    names = ["host", "friend"] if seed % 3 == 0 else ["alone"]
    stores = {name: Store(folder / f"{name}-{seed}.sqlite3") for name in names}
    sitters = [Sitter(store, (1024, 640), name=name) for name, store in stores.items()]
    try:
        if len(sitters) > 1:
            meet(*sitters, any_setup(rng))
        elif seed % 3 == 2:
            sitters[0].app.open(scene := CourseScene(sitters[0].app, rng.choice(list(GAMES))))
            scene.open(rng.choice(scene.course.chapters))
        else:
            sitters[0].app.change("drills", True)
            sitters[0].sit(any_setup(rng))
        for _ in range(1000):
            sitter = rng.choice(sitters)
            if sitter.app.scenes:
                action, argument = any_action(sitter, rng)
                last.append((type(sitter.scene).__name__, action, argument))
                getattr(sitter, action)(argument)
    except Exception:
        print(f"seed {seed}, after {list(last)}:\n{traceback.format_exc()}", flush=True)
    for sitter in sitters:
        if sitter.overflows:
            print(f"seed {seed}: no room for {sitter.overflows}", flush=True)
        sitter.close()


if __name__ == "__main__":
    count, first = map(int, [*sys.argv[1:], 0][:2])
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(HOME=home, XDG_DATA_HOME=home, XDG_CONFIG_HOME=home)
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        for seed in range(first, first + count):
            visit(seed, Path(home))
    print("controls clicked, by screen:", dict(Counter(name for name, _key in TRIED)))
