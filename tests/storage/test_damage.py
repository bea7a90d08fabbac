"""Whatever is damaged, the rest goes on."""

import json
import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from cardtable.coach.review import Review
from cardtable.online.limits import Limits
from cardtable.online.registry import RoomRegistry
from cardtable.online.table_store import TableStore
from cardtable.storage import database
from cardtable.storage.settings import Settings, Setup
from cardtable.storage.store import Store, default_path
from cardtable.tables.local import LocalTable
from tests.storage.test_formats import restored
from tests.support import replies, run


def spoilt(name, folder, *statements):
    path = restored(name, folder)
    with closing(sqlite3.connect(path)) as db, db:
        for statement in statements:
            db.execute(statement)
    return path


def use(store):
    """Reads all that the screens do. Returns how many hands History lists."""
    store.settings()
    store.last_hand()
    store.tallies()
    store.analyses.latest(0, 9, str)
    for game in ("jass", "loveletter"):
        store.reviews.average_losses(game, 60)
        store.puzzles.due(game, 0, 9)
        store.reviews.costs(game, 9)
        store.days_played(game)
        if hand := store.hand_to_continue(game):
            LocalTable.resume(hand, store)
    hands = [hand for match in store.matches(0, 12) for hand in store.hands_of(match.id)]
    for hand in hands:
        if store.reviews.mistakes_in(hand.id) is not None:
            store.reviews.of(hand.id, Review(hand.record, hand.match.seat).read_verdict)
    list(store.records())
    return len(hands)


def swap(table, column, old, new, where="1"):
    return f"UPDATE {table} SET {column} = replace({column}, '{old}', '{new}') WHERE {where}"


@pytest.mark.parametrize(
    ("statement", "hands"),
    [
        (swap("settings", "value", "swiss", "swisr"), 3),
        (swap("settings", "value", "jass", "jasr", "name = 'game'"), 3),
        (swap("settings", "value", "schieber", "skat"), 3),
        (swap("settings", "value", "hard", "hare"), 3),
        ("UPDATE settings SET value = CAST(x'22ff22' AS TEXT) WHERE name = 'name'", 3),
        (swap("matches", "setup", "chibre", "skat"), 2),
        ("UPDATE matches SET seat = 7 WHERE id = 3", 2),
        ("UPDATE matches SET started = 1e200 WHERE id = 2", 2),
        (swap("hands", "record", "}", "", "id = 3"), 2),
        (swap("hands", "record", '"chibre"', '"skat"'), 2),
        (swap("hands", "record", '"first":1', '"first":2', "id = 1"), 2),
        (swap("hands", "record", "moves", "mover", "id = 1"), 2),
        (swap("verdicts", "verdict", "options", "optionr"), 3),
        ("UPDATE verdicts SET ply = 30", 3),
    ],
)
def test_a_damaged_row_is_set_aside_and_told_once(tmp_path, statement, hands):
    store = Store(path := spoilt("games-1", tmp_path, statement))
    assert use(store) == hands
    (notice,) = store.notices
    kept = tmp_path / "games-1-damaged.jsonl"
    assert str(kept) in str(notice)
    (entry,) = map(json.loads, kept.read_text().splitlines())
    assert entry["table"] == statement.split()[1]
    assert store.settings().last_table.hosted
    again = Store(path)
    assert (use(again), again.notices) == (hands, [])


def test_the_hands_of_a_damaged_match_are_still_exported(tmp_path):
    store = Store(spoilt("games-1", tmp_path, swap("matches", "names", "[", "{")))
    assert (use(store), len(list(store.records()))) == (0, 3)


@pytest.mark.parametrize(
    ("sound", "damaged"),
    [(b"CREATE TABLE hands", b"CREATE TABLE,hands"), (b"tablehandshands", b"tablehandrhands")],
)
def test_a_damaged_definition_costs_no_row(tmp_path, sound, damaged):
    path = restored("games-1", tmp_path)
    path.write_bytes(path.read_bytes().replace(sound, damaged))
    store = Store(path)
    assert (use(store), store.settings().name, len(store.notices)) == (3, "Zoë", 1)


@pytest.mark.parametrize("name", ["games-1", "games-2"])
def test_a_header_that_forbids_writing_is_repaired(tmp_path, name):
    data = bytearray((path := restored(name, tmp_path)).read_bytes())
    data[18] ^= 4
    path.write_bytes(data)
    store = Store(path)
    store.save_settings(Settings(speed="fast"), "speed")
    assert (use(store), store.db.unsaved, Store(path).settings().speed) == (3, False, "fast")


def test_export_gives_what_is_sound_and_names_the_rest(tmp_path):
    path = spoilt("games-1", tmp_path, swap("hands", "record", "}", "", "id = 3"))
    default_path().parent.mkdir(parents=True)
    path.rename(default_path())
    result = run("export")
    assert (len(replies(result)), result.returncode) == (2, 1)
    assert "set aside" in result.stderr


@pytest.mark.parametrize("check_limit", [0, 2**24])
def test_no_flipped_bit_stops_a_launch(tmp_path, monkeypatch, check_limit):
    monkeypatch.setattr(database, "_INTEGRITY_CHECK_LIMIT", check_limit)
    sound, luck = restored("games-2", tmp_path).read_bytes(), random.Random(check_limit)
    used = [place for place, byte in enumerate(sound) if byte or place % 4096 < 12]
    listed = []
    for flip, place in enumerate(luck.sample(used, 100)):
        data = bytearray(sound)
        data[place] ^= 1 << luck.randrange(8)
        (path := tmp_path / f"{flip}.sqlite3").write_bytes(data)
        listed.append(use(store := Store(path)))
        store.db.close()
    assert sum(count >= 2 for count in listed) >= 95


@pytest.mark.parametrize(
    ("table", "column", "old", "new", "rooms"),
    [
        ("tables", "roster", "jass", "skat", 1),
        ("tables", "roster", '"seat":0', '"seat":8', 1),
        ("tables", "roster", "}", "", 1),
        ("hands", "hand", "}", "", 2),
        ("hands", "hand", '"first":', '"first":1', 2),
    ],
)
def test_a_server_goes_on_without_what_is_damaged(tmp_path, caplog, table, column, old, new, rooms):
    path = spoilt(
        "server-1",
        tmp_path,
        "INSERT INTO tables SELECT 'SOUND', roster, touched FROM tables",
        "INSERT INTO hands SELECT 'SOUND', opening, hand FROM hands",
        swap(table, column, old, new, "code != 'SOUND'"),
    )
    for _ in range(2):
        registry = RoomRegistry(TableStore(path), Limits())
        assert (len(registry.rooms), registry.rooms["SOUND"].match.ply) == (rooms, 7)
    assert caplog.text.count("set aside") == 1


@pytest.mark.parametrize(
    "change",
    [
        lambda moves: [*moves[:5], "X9", *moves[6:]],
        lambda moves: [*moves[:5], moves[4], *moves[6:]],
        lambda moves: moves[:-1],
    ],
    ids=["unknown", "illegal", "lost"],
)
def test_a_hand_with_a_damaged_move_is_not_exported(tmp_path, change):
    store = Store(restored("games-3", tmp_path))
    record = store.hand(1).record
    damaged = record.with_moves(change(record.moves)).to_json()
    store.db.rows("UPDATE hands SET record = ? WHERE id = 1", damaged)
    assert (len(list(store.records())), store.db.whole) == (2, False)
    assert "set aside" in str(store.notices[0])


def saved_hands(kind, path):
    """Opens the person's file or a server's, and writes to it. Returns its hands as text."""
    if kind == "games":
        store = Store(path)
        store.save_settings(Settings(speed="fast"), "speed")
        assert not store.db.unsaved
        db, query = store.db, "SELECT record FROM hands"
    else:
        (table_store := TableStore(path)).remove("NONE")
        db, query = table_store.db, "SELECT hand FROM hands"
    with closing(db):
        return {row[0] for row in db.rows(query)}


@pytest.fixture(params=["games", "server"])
def many_hands(request, tmp_path):
    """A file whose hands fill many pages, as its kind, its bytes and its hands."""
    kind = request.param
    name, columns = {
        "games": ("games-3", "n, match, n, record || n, assisted, score, finished"),
        "server": ("server-1", "code, n, hand || n"),
    }[kind]
    copies = f"""WITH numbers(n) AS (SELECT 10 UNION SELECT n + 1 FROM numbers WHERE n < 70)
        INSERT INTO hands SELECT {columns} FROM numbers, (SELECT * FROM hands LIMIT 1)"""
    hands = saved_hands(kind, path := spoilt(name, tmp_path, copies))
    return kind, path.read_bytes(), hands


@pytest.mark.parametrize("lost", [1, 4096, 4096 + 2000, 3 * 4096])
def test_a_truncated_file_keeps_every_hand_on_its_whole_pages(tmp_path, many_hands, lost):
    kind, data, hands = many_hands
    (path := tmp_path / "copy").write_bytes(data := data[:-lost])
    left = {hand for hand in hands if hand.encode() in data[: len(data) // 4096 * 4096]}
    assert len(left) > 20
    assert saved_hands(kind, path) >= left


def test_the_hands_between_two_lost_pages_are_kept(tmp_path, many_hands):
    kind, data, hands = many_hands
    pages = [data[start : start + 4096] for start in range(0, len(data), 4096)]
    pages[-2] = pages[-5] = bytes(4096)
    (path := tmp_path / "copy").write_bytes(data := b"".join(pages))
    assert saved_hands(kind, path) == {hand for hand in hands if hand.encode() in data}


# The magic string, page size, write and read versions, reserved bytes, a payload fraction, page
# count, free list, schema format, vacuum mode, text encoding and schema version.
HEADER_BYTES = (0, 16, 18, 19, 20, 21, 29, 31, 35, 47, 55, 59, 60, 62)


@pytest.mark.parametrize("killed", [False, True])
def test_a_wrong_header_costs_no_hand(tmp_path, many_hands, killed):
    kind, sound, hands = many_hands
    (path := tmp_path / "open").write_bytes(sound)
    log = b""
    if killed:  # the last commit is then only in the log beside the file
        with closing(sqlite3.connect(path, isolation_level=None)) as db:
            column = "record" if kind == "games" else "hand"
            db.execute(f"UPDATE hands SET {column} = 'latest' WHERE rowid = 20")
            hands = {row[0] for row in db.execute(f"SELECT {column} FROM hands")}
            log = (tmp_path / "open-wal").read_bytes()
    for place in HEADER_BYTES:
        data = bytearray(sound)
        data[place] ^= 4
        (path := tmp_path / f"copy{place}").write_bytes(data)
        (tmp_path / f"copy{place}-wal").write_bytes(log)
        assert saved_hands(kind, path) == hands, place


@pytest.mark.parametrize("version", [0, 1, 2])
def test_a_schema_version_that_is_too_low_costs_nothing(tmp_path, version):
    puzzle = "INSERT INTO practice VALUES (1, 30, 'jass', 'kept', 0, 0, NULL)"
    store = Store(spoilt("games-3", tmp_path, puzzle, f"PRAGMA user_version = {version}"))
    assert (use(store), store.puzzles.of_idea("jass", "kept", 9)) == (3, [(1, 30)])


@pytest.mark.parametrize("left", [b"", None], ids=["emptied", "missing"])
def test_the_log_of_a_killed_program_outlives_its_database(tmp_path, left):
    running = Store(tmp_path / "running.sqlite3")
    record = LocalTable.new(Setup("jass"), running).match.record
    shutil.copy(tmp_path / "running.sqlite3-wal", tmp_path / "copy.sqlite3-wal")
    if left is not None:
        (tmp_path / "copy.sqlite3").write_bytes(left)
    assert list(Store(tmp_path / "copy.sqlite3").records()) == [record.to_json()]
