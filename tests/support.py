"""Builders of positions, shared by the tests."""

import json
import subprocess
import sys
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pytest

from cardtable.engine.batch import pick
from cardtable.engine.record import parse_record
from cardtable.engine.viewer import Person, Viewer
from cardtable.games import GAMES, game_of, make_game, review_model_of
from cardtable.games.jass.cards import CARD_NAMES
from cardtable.games.jass.schieber.computer import determinization as jass_imagine
from cardtable.games.loveletter.computer import determinization as love_letter_imagine
from cardtable.games.loveletter.rules.cards import NAMES
from cardtable.games.loveletter.rules.editions import EDITIONS
from cardtable.players import network
from cardtable.tables.match import COMPUTER_NAMES, Match
from tests.processes import started_command

TABLES = [
    *(("jass", rules, 4) for rules in ("chibre", "chibre-simple", "schieber", "schieber-simple")),
    *(("loveletter", "classic", players) for players in (2, 3, 4)),
    *(("loveletter", "2019", players) for players in (2, 3, 4, 5, 6)),
    ("jass", "tournament", 4, {"multipliers": {"slalom": 4, "guschti": 4, "spades": 0}}),
    *(("coiffeur", rules, 4) for rules in ("eight", "ten")),
    *(("differenzler", rules, 4) for rules in ("secret", "open")),
]
SAMPLE_DEALS = {"jass": jass_imagine.sample_deals, "loveletter": love_letter_imagine.sample_deals}
COMMAND = [sys.executable, "-m", "cardtable"]


def for_tables(tables):
    ids = ["-".join(map(str, table[:3])) for table in tables]
    return pytest.mark.parametrize("game", [make_game(*table) for table in tables], ids=ids)


every_table = for_tables(TABLES)
some_tables = for_tables([TABLES[index] for index in (0, 2, 4, 10, 12, 14, 15)])


def rng(seed=0):
    return np.random.default_rng(seed)


def random_states(game, count, seed=0, state=None):
    """Every state of `count` hands played at random."""
    dice = rng(seed)
    states = [game.deal(count, dice) if state is None else state]
    while not states[-1].finished.all():
        states.append(game.step(states[-1], pick(game.legal(states[-1]), dice)))
    return states


def play_on(match, plies=99, seed=0):
    dice = rng(seed)
    while plies and not match.hand_over:
        match, plies = match.after(int(pick(match.view(match.turn).legal, dice)[0])), plies - 1
    return match


def random_match(game, plies=99, seed=0):
    return play_on(Match.new(game, seed), plies, seed)


def at(fields):
    record = parse_record(fields)
    return Match.at(game_of(record), record)


def jass(hands, moves="", rules="chibre", first=0, **more):
    """Hands are strings of cards. Short ones are filled up in a way that makes few melds.

    A move of several words is written as `slalom_obenabe`.
    """
    hands = [hand.split() for hand in hands] + [[] for _ in range(4 - len(hands))]
    spare = [card for card in CARD_NAMES if not any(card in hand for hand in hands)]
    while spare:
        for hand in hands:
            if len(hand) < 9:
                hand.append(spare.pop())
    fields = {"game": "jass", "rules": rules, "first": first, "hands": hands}
    return at(fields | {"moves": [move.replace("_", " ") for move in moves.split()]} | more)


def love_letter(hands, pile="", moves="", rules="classic", aside=None, bottom="", **more):
    """`pile` is its top and `bottom` its end; the lowest spare cards go between."""
    hands, pile, bottom = hands.split(), pile.split(), bottom.split()
    named = Counter(hands + pile + bottom + ([aside] if aside else []))
    spare = list((Counter(NAMES[card] for card in EDITIONS[rules].deck) - named).elements())
    hidden = [aside or spare.pop(0)] + [spare.pop(0) for _ in range(3 * (len(hands) == 2))]
    fields = {"game": "loveletter", "rules": rules, "players": len(hands), "first": 0}
    moves = [move for move in moves.split(", ") if move]
    return at(fields | {"deck": hidden + hands + pile + spare + bottom, "moves": moves} | more)


def play(match, text):
    return match.after(match.game.read_move(text, match.turn))


def legal(match):
    names = match.game.move_names(match.turn)
    return {names[move] for move in match.view(match.turn).legal[0].nonzero()[0]}


def score(match):
    return match.game.score(match.states[-1])[0].tolist()


@contextmanager
def full_disk():
    """No file of this process can be written, as on a full disk."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def advance(table, moves=1):
    """Makes my first legal move so many times, and stops at my turn or at the hand's end."""
    while not table.match.hand_over:
        if table.match.turn != table.seat:
            table.poll()
        elif moves:
            table.submit(int(table.match.view(table.seat).legal.argmax()))
            moves -= 1
        else:
            break
    return table


def run(*arguments, text=None):
    """Run the command in a process whose imports are done, and return its status and output."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        files = stdin, stdout, stderr = [Path(folder, name) for name in ("in", "out", "errors")]
        for file, content in zip(files, (text or "", "", ""), strict=True):
            file.write_text(content)
        process = started_command(*arguments, stdin=stdin, stdout=stdout, stderr=stderr)
        process.join(200)
        if (status := process.exitcode) is None:
            process.kill()
            raise TimeoutError(f"the command {arguments} doesn't end")
        return subprocess.CompletedProcess(
            arguments, status, stdout.read_text(), stderr.read_text()
        )


def run_in_new_python(*arguments, text=None):
    """Run the command as a shell does, for a test of how its process starts or ends."""
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], input=text, capture_output=True, text=True, timeout=200
    )


def replies(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def search_model(game):
    return review_model_of(game).search_model(game)


def bundled_path(game):
    return network.bundled_path(GAMES[game.name].roster.network)


def viewer(language="en", me=0, **preferences):
    return Viewer(Person(language, preferences=preferences), COMPUTER_NAMES, me)
