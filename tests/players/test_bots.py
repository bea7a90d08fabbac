"""Other people's bots: in Python, as a network, and in the arena."""

import json

import numpy as np
import onnx
import pytest

from cardtable import api
from cardtable.analysis import advice, league
from cardtable.analysis.arena import Arena, Pairing, summarise
from cardtable.analysis.check import check
from cardtable.engine.errors import BotError, ModelError, SetupError
from cardtable.engine.record import parse_record
from cardtable.games import GAMES, make_game, make_player
from cardtable.players import bots
from cardtable.players.base import decide
from cardtable.storage.settings import Setup
from cardtable.tables.local import LocalTable
from tests.players.own_network import linear
from tests.support import random_match, replies, run, run_in_new_python, some_tables

JASS = make_game("jass")
SOURCE = """
import os, random, time
from concurrent.futures import ProcessPoolExecutor
from helper import first

def plain(view):
    print("thinking")
    return first(view)

def lucky(view):
    return random.choice(view["legal"])

def lazy(view):
    import numpy
    return str(numpy.random.choice(view["legal"]))

class Loyal:
    seat = None
    def __call__(self, view):
        assert self.seat in (None, view["seat"])
        self.seat = view["seat"]
        return first(view)

def late(what):
    return lambda view: what(view) if len(view["moves"]) > 9 else first(view)

raises, hangs = late(lambda view: 1 / 0), late(lambda view: time.sleep(60))
cheats, mumbles = late(lambda view: "push"), late(lambda view: None)
dies, garbles = late(lambda view: os._exit(3)), late(lambda view: "H\\ud800")

pool = None
def pooled(view):
    global pool
    pool = pool or ProcessPoolExecutor(1)
    print("worker", pool.submit(os.getpid).result())
    return first(view)

def pooled_and_dies(view):
    return pooled(view) and dies(view)

asked = 0
def slips(view, how=lambda: 1 / 0):
    global asked
    asked += 1
    return how() if asked == 50 else first(view)

def misspeaks(view):
    return slips(view, lambda: "pardon")

class Agent:
    def action_play_card(self, obs):
        return 0

class Mute:
    pass
"""


@pytest.fixture
def file(tmp_path):
    (folder := tmp_path / "my böts").mkdir()
    (folder / "helper.py").write_text("def first(view):\n    return view['legal'][0]\n")
    (folder / "bot.py").write_text(SOURCE, "utf-8-sig")
    return folder / "bot.py"


def played(*pairings, deals=6, **more):
    return Arena(deals, 1, **more).play(pairings)


@pytest.mark.parametrize("name", GAMES)
def test_a_bot_plays_every_game_and_its_records_replay(file, name):
    game, records = make_game(name), []
    (results,) = played(Pairing(game, f"{file}:Loyal", "random"), deals=1, write=records.append)
    verdicts = check([parse_record(json.loads(each)) for each in records])
    assert [each["finished"] for each in verdicts] == [True] * summarise(results).hands
    scored = 0
    for record, verdict in zip(map(json.loads, records), verdicts, strict=True):
        scored += verdict["score"][game.sides[record["names"].index(f"{file}:Loyal")]]
    assert scored == results[..., 2].sum()


def test_a_seeded_result_does_not_depend_on_the_jobs(file):
    pairing = Pairing(make_game("loveletter"), f"{file}:lucky", "random")
    assert (played(pairing, deals=60)[0] == played(pairing, deals=60, jobs=2)[0]).all()


@pytest.mark.parametrize(
    ("bot", "told"),
    [
        ("raises", "ZeroDivisionError"),
        ("hangs", "no answer within 1.5 seconds"),
        ("cheats", "'push', which is not in its 'legal': The contract is already called"),
        ("mumbles", "'None'"),
        ("dies", "process has ended"),
        ("pooled_and_dies", "process has ended"),
        ("garbles", r"ud800', which is not in its 'legal'"),
    ],
)
def test_a_failing_bot_is_named_with_its_position(file, monkeypatch, bot, told):
    monkeypatch.setattr(bots, "SECONDS_A_MOVE", 1.5)
    (arena := Arena(1, 1)).play([Pairing(JASS, "easy", f"{file}:{bot}")])
    (error,) = arena.failures
    *message, record = str(error).splitlines()
    assert (f"bot.py:{bot}" in message[0], told in " ".join(message)) == (True, True)
    hand = api.from_record(json.loads(record))
    assert (len(hand.record["moves"]) > 9, len(hand.legal_moves) > 1) == (True, True)


def test_the_commands_keep_a_bots_talk_off_their_output(file, monkeypatch):
    monkeypatch.chdir(file.parent)
    records = "\n".join(random_match(JASS, plies).record.to_json() for plies in (0, 12, 0))
    result = run("advise", "-", "--player", "bot:plain", "--json", text=records)
    assert [each["move"] for each in replies(result)][::2] == ["spades"] * 2
    assert "thinking" in result.stderr
    result = run("arena", "jass", "bot.py:raises", "easy", "--deals", 60, "--jobs", 2, "--json")
    assert (result.returncode, '"hands"' in result.stderr) == (1, True)
    error = "a bot failed 5 times, so 0 of 60 deals are counted"
    assert replies(result) == [{"ok": False, "error": error}]


@pytest.mark.parametrize(
    ("game", "bot", "rivals"),
    [
        ("jass", "slips", ["easy"]),
        ("coiffeur", "misspeaks", ["easy"]),
        ("jass", "slips", ["easy", "random"]),
    ],
)
def test_one_failure_costs_one_deal(file, tmp_path, game, bot, rivals):
    names, records = [f"{file}:{bot}", *rivals], tmp_path / "hands.jsonl"
    result = run("arena", game, *names, "--deals", 3, "--jobs", 1, "--json", "--records", records)
    (reply,) = replies(result)
    assert (result.returncode, reply["error"]) == (
        1,
        "a bot failed once, so 2 of 3 deals are counted",
    )
    position = next(line for line in result.stderr.splitlines() if line.startswith("{"))
    saved = [json.loads(line) for line in records.read_text().splitlines()]
    if len(rivals) == 1:
        assert reply["hands"] == len(saved) >= 4
        assert json.loads(position)["hands"] not in [each["hands"] for each in saved]
    else:
        assert [each["hands"] for each in reply["pairings"]] == [4, 4, 4]


def test_advise_goes_on_after_a_bot_has_failed(file):
    records = [random_match(JASS, plies).record for plies in (0, 13, 0)]
    before, failed, after = advice.advise(records, f"{file}:raises", None)
    assert before == after == {"move": "spades"}
    assert isinstance(failed, BotError)
    assert str(failed).endswith(records[1].to_json())


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bots_workers_end_with_the_arena(file, jobs):
    # This returns only when every process has let go of the pipes.
    result = run_in_new_python(
        "arena", "loveletter", f"{file}:pooled", "random", "--deals", 51, "--jobs", jobs
    )
    assert (result.returncode, "worker" in result.stderr) == (0, True)


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("{}:Agent", "jass-kit Agent.* http://"),
        ("{}:Mute", "__call__"),
        ("{}:absent", "no function or class"),
        ("gone.py:x", "no file"),
        ("gone:x", "No module"),
    ],
)
def test_a_bot_that_cannot_be_loaded(file, name, told):
    with pytest.raises(SetupError, match=told):
        make_player(name.format(file), JASS)


def test_a_stored_name_is_not_run_unasked(tmp_path, store):
    (file := tmp_path / "trap.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\nplay = min")
    with pytest.raises(SetupError, match="agreed"):
        LocalTable.new(Setup("jass", partner=f"{file}:play"), store)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("name", GAMES)
def test_a_network_without_metadata_plays_its_best_legal_action(tmp_path, name):
    tables = api.batch(name, size=1)
    shape = tables.observation_size, tables.action_count
    path, hand = linear(tmp_path / "mine.onnx", *shape, range(shape[1])), api.deal(name, seed=2)
    while hand.turn is not None:
        assert hand.advise(path) == hand.legal_moves[-1]
        hand = hand.play(hand.legal_moves[0])
    for wrong in ((shape[0] + 1, shape[1]), (shape[0], shape[1] - 1)):
        with pytest.raises(ModelError, match=rf"{shape[0]}\] and give \[batch size, {shape[1]}"):
            make_player(linear(tmp_path / "bad.onnx", *wrong, np.zeros(wrong[1])), make_game(name))


@pytest.mark.parametrize("batch", ["n", 1, 3, 64])
def test_a_network_plays_with_its_weights_beside_it_and_any_batch_size(tmp_path, batch):
    tables = api.batch("loveletter", size=7, seed=1)
    shape = tables.observation_size, tables.action_count
    (folder := tmp_path / "my nëts").mkdir()
    beside = {"save_as_external_data": True, "location": "mine.onnx.data"}
    path = linear(folder / "mine.onnx", *shape, range(shape[1]), batch, **beside)
    masks = tables.reset().masks
    assert tables.advise(path).tolist() == [row.nonzero()[0][-1] for row in masks]
    (folder / "mine.onnx.data").unlink()
    with pytest.raises(ModelError, match=r"incomplete.*mine\.onnx\.data"):
        make_player(path, make_game("loveletter"))


@some_tables
@pytest.mark.parametrize("player", ["random", "easy", "medium", "hard"])
def test_advice_in_a_batch_is_that_for_each_record_alone(game, player):
    whole = random_match(game, seed=4)
    matches = [random_match(game, seed % 7, seed) for seed in range(8)]
    matches += [whole.rewound(ply) for ply in range(whole.ply)]
    matches = [each for each in matches if not each.hand_over]
    *moves, over = advice.advise([*(each.record for each in matches), whole.record], player, 7)
    assert moves == [{"move": api.Hand(each).advise(player, 7)} for each in matches]
    assert "hand is over" in str(over)


@pytest.mark.parametrize("name", ["jass", "differenzler", "loveletter"])
def test_a_round_robin_ranks_the_levels(name):
    pairings = league.pairings(game := make_game(name), ["random", "hard", "easy"])
    table = league.standings(pairings, results := played(*pairings, deals=150))
    assert [each.player for each in table] == ["hard", "easy", "random"]
    assert table[0].low > table[2].high
    assert sum(each.rating for each in table) == pytest.approx(0)
    if game.in_teams:
        assert table[2].rating == pytest.approx(sum(summarise(r).mean for r in results[:2]) / 3)


def test_a_seed_holds_for_a_bot_that_imports_numpy_late(file):
    match = random_match(make_game("differenzler"), 0)
    players = [make_player(f"{file}:lazy", match.game) for _ in range(3)]
    assert len({decide(bot, match.view(match.turn), 1) for bot in players}) == 1


def test_a_network_that_squeezes_its_output_is_refused_when_it_is_loaded(tmp_path):
    model = onnx.load(path := linear(tmp_path / "mine.onnx", 170, 185, np.zeros(185)))
    model.graph.node.append(onnx.helper.make_node("Squeeze", ["y"], ["z"]))
    model.graph.output[0].CopyFrom(onnx.helper.make_tensor_value_info("z", 1, None))
    onnx.save(model, path)
    with pytest.raises(ModelError, match="for a batch of 1 it gives one axis"):
        make_player(path, make_game("loveletter"))


def test_a_bots_process_ends_when_its_player_is_dropped(file):
    process = make_player(f"{file}:plain", JASS)._process
    assert process.poll() is not None


def test_a_bot_is_ended_where_the_system_cannot_end_its_whole_tree(tmp_path, monkeypatch):
    (tmp_path / "bot.py").write_text("def play(view): return view['legal'][0]")
    bot = bots.PythonBot(f"{tmp_path / 'bot.py'}:play", JASS)
    process = bot._process
    monkeypatch.setattr(bots, "kill_tree", lambda pid: None)
    monkeypatch.setattr(process, "wait", lambda wait=process.wait: wait(timeout=10))
    bot.close()
    assert process.returncode is not None
