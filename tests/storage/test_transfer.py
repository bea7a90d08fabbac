"""A History file adds to a store, and nothing is lost or doubled."""

import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import msgspec
import pytest

from cardtable.engine.errors import SetupError, StorageError
from cardtable.engine.verdict import MoveValue, Verdict
from cardtable.games import make_game
from cardtable.storage import history_file, transfer
from cardtable.storage.puzzles import Attempt, Puzzle
from cardtable.storage.reviews import VerdictRow
from cardtable.storage.settings import SavedSeat, Setup
from cardtable.storage.store import MIGRATIONS, Store
from cardtable.storage.transfer import Added
from cardtable.tables.local import LocalTable, local_names
from cardtable.tables.match import Match
from tests.support import full_disk, play_on, random_match

FIXTURES = Path(__file__).parents[1] / "fixtures"
GAME, DAY = make_game("jass"), date(2027, 1, 1)
FIRST = random_match(GAME)
BEGUN = play_on(FIRST.next_hand(1), 6)
ONE_WAY, ANOTHER = play_on(BEGUN, seed=1), play_on(BEGUN, seed=2)
VERDICT = msgspec.json.encode(Verdict([MoveValue(0, 1, 1, 0, 0, "good", 9, {})], 0, [[0]])).decode()


@pytest.fixture
def device(tmp_path):
    """Return a function that opens a store of its own, perhaps from a release's fixture."""
    opened = []

    def open_store(fixture=None, change=""):
        path = tmp_path / f"{len(opened)}.sqlite3"
        if fixture:
            with closing(sqlite3.connect(path)) as db:
                db.executescript((FIXTURES / fixture).read_text("utf-8") + change)
        opened.append(Store(path))
        return opened[-1]

    yield open_store
    for each in opened:
        each.db.close()


def keep(store, *hands, match=None, assisted=False, level="hard", **kind):
    setup = Setup.of(GAME).changed(level=level)
    match = match or store.add_match(setup, 0, local_names(4), **kind)
    for hand in hands:
        before = store.hand(store.hand_id(match, hand.number) or 0)
        store.save_hand(match, hand.progress(0, assisted), before and before.record)
    return match


def review(store, hand):
    store.reviews.save(hand, VerdictRow(1, VERDICT, 9.0, True))
    store.reviews.report(hand, "judge", 9.0, {"": 9.0})
    store.puzzles.add(Puzzle(hand, 1), "jass", "")


def add(store, content):
    return transfer.add(store, store.settings(), "the-file", content)


def send(source, target):
    return add(target, history_file.contents(source))


def exchange(a, b):
    """Send both ways, and check that no further file adds anything, in either direction."""
    old = history_file.contents(a), history_file.contents(b)
    send(a, b), send(b, a)
    for store in (a, b):
        for content in (*old, history_file.contents(a), history_file.contents(b)):
            assert add(store, content) == Added()
    assert sorted(a.records()) == sorted(b.records())


def played(store):
    return [
        [hand.record for hand in store.hands_of(each.id)] for each in store.matches(0, 99)[::-1]
    ]


def records(*matches):
    return [each.record for each in matches]


def dump(store):
    return store.db.transaction(lambda db: list(db.iterdump()))


def changed(content, script):
    with closing(sqlite3.connect(":memory:")) as db:
        db.deserialize(content)
        db.executescript(script)
        return db.serialize()


def with_everything(store):
    keep(store, FIRST, BEGUN)
    review(store, store.last_hand().id)
    store.puzzles.add_attempt("jass", Attempt("p", "", True, True, 1200))
    store.analyses.save("a code")
    progress = {
        "learnt": {"jass": ["a"]},
        "steps_done": {"jass": ["a/1"]},
        "best_runs": {"jass": 4},
    }
    store.db.change_settings({}, progress)
    return store


def test_all_of_history_arrives_once(device):
    a, b = with_everything(device()), device()
    assert send(a, b) == Added(1, 2, 1, 2, 1, 1, 1)
    assert dump(a) == dump(b)
    exchange(a, b)
    assert dump(a) == dump(b)


def test_a_file_has_no_seat_no_table_code_and_no_setting_of_the_device(device):
    a, b = device(), device()
    seat = msgspec.to_builtins(SavedSeat("ws://host/SECRET", "SECRET", True))
    a.db.change_settings({}, {"tables": [seat], "name": "SECRET"})
    keep(a, FIRST, online="SECRET/1/0")
    assert b"SECRET" not in history_file.contents(a)
    exchange(a, b)
    assert [[each.online for each in store.matches(0, 9)] for store in (a, b)] == [[True]] * 2


def test_progress_is_joined_also_in_the_settings_in_use(device):
    a, b = with_everything(device()), device()
    b.db.change_settings({}, {"steps_done": {"jass": ["b/1"]}, "best_runs": {"jass": 9}})
    transfer.add(b, settings := b.settings(), "file", history_file.contents(a))
    for each in (settings, b.settings()):
        assert (each.steps_done, each.best_runs) == ({"jass": ["a/1", "b/1"]}, {"jass": 9})


def test_a_match_that_has_gone_on_elsewhere_stays_one_and_can_be_continued(device):
    a, b = device(), device()
    match = keep(a, FIRST, BEGUN)
    send(a, b)
    keep(b, ONE_WAY, third := ONE_WAY.next_hand(1), match=match)
    exchange(a, b)
    assert played(a) == played(b) == [records(FIRST, ONE_WAY, third)]
    assert a.match(match) == b.match(match)
    keep(a, play_on(third, 1), match=match)


def test_a_take_back_on_the_other_device_makes_no_second_match(device):
    a, b = device(), device()
    match = keep(a, FIRST, BEGUN)
    send(a, b)
    keep(b, other := play_on(BEGUN.rewound(1), 3, seed=5), match=match, assisted=True)
    assert other.record.moves != BEGUN.record.moves[:4]
    exchange(a, b)
    assert played(a) == [records(FIRST, other)]
    assert a.latest_hand_of(match).assisted


def test_a_match_that_has_gone_on_twice_keeps_both_ways_and_its_beginning_once(device):
    a, b = device(), device()
    match = keep(a, FIRST, BEGUN)
    review(a, a.last_hand().id)
    send(a, b)
    keep(a, ONE_WAY, match=match), keep(b, ANOTHER, match=match)
    review(b, b.last_hand().id)
    exchange(a, b)
    assert played(a) == [records(FIRST, ONE_WAY), records(ANOTHER)]
    assert [len(store.reviews.costs("jass", 9)) for store in (a, b)] == [2, 2]
    keep(b, third := ANOTHER.next_hand(1), match=match)
    exchange(a, b)
    assert played(a) == [records(FIRST, ONE_WAY), records(ANOTHER, third)]
    assert a.matches(0, 1)[0].totals == b.match(match).totals


def test_two_online_matches_of_one_name_are_both_kept(device):
    a, b = device(), device()
    keep(a, FIRST, online="T/1/0"), keep(b, random_match(GAME, seed=3), online="T/1/0")
    exchange(a, b)
    assert a.match_count() == b.match_count() == 2


def test_the_first_releases_ids_may_collide(device):
    a = device("games-1.sql")
    b = device("games-1.sql", "UPDATE matches SET started = started + 500;")
    own = played(a)
    exchange(a, b)
    assert played(a) == own + own
    assert len(a.db.rows("SELECT * FROM verdicts")) == 2 * len(
        b.db.rows("SELECT * FROM verdicts WHERE hand < 9")
    )


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS) + 1))
def test_a_releases_own_database_is_added_whole_and_left_alone(device, tmp_path, version):
    own, new, path = device(f"games-{version}.sql"), device(), tmp_path / "old.sqlite3"
    with closing(sqlite3.connect(path)) as db:
        db.executescript((FIXTURES / f"games-{version}.sql").read_text("utf-8"))
        db.execute("PRAGMA journal_mode = WAL")
    before = path.read_bytes()
    assert not transfer.add_file(new, new.settings(), path).damaged
    assert (played(new), path.read_bytes()) == (played(own), before)
    for table in ("verdicts", "practice", "reports", "analyses", "puzzle_attempts"):
        assert len(new.db.rows(f"SELECT * FROM {table}")) == len(
            own.db.rows(f"SELECT * FROM {table}")
        )
    assert (new.settings().name, new.settings().last_table) == ("", None)
    assert add(new, before) == add(own, before) == Added()


def test_a_database_in_use_is_added_with_its_log(device):
    a, b = with_everything(device()), device()
    assert transfer.add_file(a, a.settings(), a.db.path) == Added()
    assert transfer.add_file(b, b.settings(), a.db.path).hands == 2


@pytest.mark.parametrize("first", [FIRST, FIRST.rewound(3)], ids=["finished", "begun"])
def test_of_two_tries_at_a_days_deal_the_first_finished_counts(device, first):
    a, b, second = device(), device(), play_on(FIRST.rewound(0), seed=7)
    keep(a, first, day=DAY), keep(b, second, day=DAY)
    exchange(a, b)
    counted = first if first.hand_over else second
    assert a.daily_hand("jass", DAY).record == b.daily_hand("jass", DAY).record == counted.record
    assert (a.match_count(), a.days_played("jass")) == (2, {DAY})


def test_the_later_answer_to_a_puzzle_sets_its_schedule(device):
    a, b = with_everything(device()), device()
    send(a, b)
    puzzle, later = Puzzle(a.last_hand().id, 1), '{"last_review": "2027-02"}'
    a.puzzles.reschedule(puzzle, True, 500, '{"last_review": "2027-01"}')
    b.puzzles.reschedule(puzzle, False, 100, later)
    exchange(a, b)
    for store in (a, b):
        assert (store.puzzles.schedule(puzzle), store.puzzles.solved("jass")) == (later, 1)


def test_an_analysis_that_both_have_changed_is_kept_twice(device):
    a, b = device(), device()
    row = a.analyses.save("first")
    send(a, b)
    a.analyses.save("a", row, "first"), b.analyses.save("b", row, "first")
    exchange(a, b)
    assert {each.analysis for each in a.analyses.latest(0, 9, str)} == {"a", "b"}


def test_a_file_is_saved_and_added_while_the_disk_is_full(device):
    a, b, c = with_everything(device()), device(), device()
    gap = keep(a, FIRST, ONE_WAY, online="T/1/0")
    content = history_file.contents(a)
    add(b, changed(content, f"DELETE FROM hands WHERE match = {gap} AND number = 1"))
    b.db.rows("DELETE FROM analyses")
    keep(a, FIRST)
    content = history_file.contents(a)
    with full_disk():
        assert add(b, content) == Added(matches=1, hands=2, analyses=1)
        assert b.db.unsaved
        assert add(b, content) == Added()
        content = history_file.contents(b)
    b.db.flush(at_once=True)
    add(c, content)
    assert b.db.on_disk
    assert played(a) == played(b) == played(c)
    assert b.analyses.count() == 1


def test_nothing_is_added_beside_saved_games_that_cannot_be_read(device):
    newer = device("games-1.sql", "PRAGMA user_version = 99;")
    with pytest.raises(StorageError, match="can’t be read"):
        send(with_everything(device()), newer)
    assert not newer.db.unsaved


def server_tables(_content):
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript((FIXTURES / "server-1.sql").read_text("utf-8"))
        return db.serialize()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda content: b"", "is empty"),
        (lambda content: content[:9], "is incomplete"),
        (lambda content: content[:-1], "is incomplete"),
        (lambda content: b"\x89PNG" + content, "is no History file"),
        (server_tables, "is no History file"),
        (lambda content: (FIXTURES / "records-1.jsonl").read_bytes(), "holds exported records"),
        (lambda content: changed(content, "PRAGMA user_version = 5"), "is from a newer"),
        (lambda content: changed(content, "DROP TABLE reports"), "is damaged"),
        (lambda content: content[:-4096] + bytes(4096), "is damaged"),
        (lambda content: content[:100] + bytes(len(content)), "is damaged"),
    ],
)
def test_any_other_file_is_refused_with_its_cause(device, spoil, cause):
    content, b = history_file.contents(with_everything(device())), device()
    before = dump(b)
    with pytest.raises(StorageError, match=f"the-file {cause}"):
        add(b, spoil(content))
    assert dump(b) == before


def test_a_damaged_row_is_left_out_and_counted(device):
    content = history_file.contents(with_everything(device()))
    for script, table, left in (
        ("UPDATE matches SET seat = 9", "matches", 0),
        ("UPDATE matches SET day = '9999-12-31'", "matches", 0),
        (
            "UPDATE hands SET record = json_set(record, '$.moves[3]', 'push') WHERE number = 2",
            "hands",
            1,
        ),
        ("UPDATE hands SET score = '[1, 2]', finished = 5 WHERE number = 2", "hands", 1),
        ("UPDATE hands SET finished = 'soon' WHERE number = 1", "hands", 1),
        ("UPDATE verdicts SET verdict = '{}'", "verdicts", 0),
        ("UPDATE practice SET hand = (SELECT max(id) FROM hands)", "practice", 0),
        ("UPDATE practice SET due = 'never'", "practice", 0),
        ("UPDATE reports SET costs = '[]'", "reports", 0),
        ("UPDATE analyses SET changed = -1", "analyses", 0),
        ("UPDATE puzzle_attempts SET puzzle_rating = 1e9", "puzzle_attempts", 0),
        ("UPDATE settings SET value = '7' WHERE name = 'learnt'", "settings", 2),
    ):
        assert add(b := device(), changed(content, script)).damaged, script
        assert len(b.db.rows(f"SELECT * FROM {table}")) == left, script


def test_a_bot_in_a_file_needs_consent_and_never_plays_a_daily_deal(device):
    a, b, bot = device(), device(), "somebody_elses_bot:play"
    keep(a, Match.new(GAME, 1), level=bot), keep(a, FIRST, level=bot, day=DAY)
    assert send(a, b) == Added(matches=1, hands=1, damaged=2)
    assert b.daily_hand("jass", DAY) is None
    with pytest.raises(SetupError, match="agreed"):
        LocalTable.resume(b.hand_to_continue("jass"), b)
