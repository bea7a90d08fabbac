"""What any release stored must always open. Add a fixture for each new version, and change none."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

import msgspec
import numpy as np
import pytest

from cardtable import api
from cardtable.coach.analyses.code import read_analysis
from cardtable.coach.analyses.positions import walk
from cardtable.coach.hand import PastHand
from cardtable.coach.review import Review
from cardtable.coach.review_queue import Coach
from cardtable.engine.record import Record
from cardtable.games import game_of
from cardtable.games.codes import read_code
from cardtable.online import table_store
from cardtable.storage import store
from cardtable.storage.schema import connect, migrate
from cardtable.tables.local import LocalTable
from cardtable.tables.match import Match

FIXTURES = Path(__file__).parents[1] / "fixtures"


def restored(name, folder):
    with closing(sqlite3.connect(folder / name)) as db:
        db.executescript((FIXTURES / f"{name}.sql").read_text("utf-8"))
    return folder / name


def first_hand(game):
    records = msgspec.json.Decoder(Record).decode_lines((FIXTURES / "records-1.jsonl").read_bytes())
    record = next(each for each in records if each.game == game)
    return Match.at(game_of(record), record)


def test_every_version_has_its_fixture():
    for name, migrations in (("games", store.MIGRATIONS), ("server", table_store.MIGRATIONS)):
        assert len(list(FIXTURES.glob(f"{name}-*.sql"))) == len(migrations)


def test_a_migration_may_hold_a_semicolon():
    statements = ["CREATE TABLE notes (text)", "INSERT INTO notes VALUES ('a; b')"]
    with closing(migrate(connect(), [statements])) as db:
        assert db.execute("SELECT text FROM notes").fetchone()["text"] == "a; b"


def test_records_of_format_1():
    scores = [hand.score for hand in api.read(FIXTURES / "records-1.jsonl")]
    assert scores == [[83, 74], [2, 0, 0], [214, 0]]


def test_numbers_may_be_written_with_a_point_or_in_quotes():
    record = next(api.read(FIXTURES / "records-1.jsonl")).record
    loose = record | {"format": "1", "first": float(record["first"]), "totals": ["0", 0.0]}
    assert api.from_record(loose).record == record


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_saved_games_of_every_version(tmp_path, version):
    saved = store.Store(restored(f"games-{version}", tmp_path))
    assert list(saved.records()) == (FIXTURES / "records-1.jsonl").read_text().splitlines()
    settings = saved.settings()
    assert (settings.name, settings.get("deck"), settings.last_table.hosted) == (
        "Zoë",
        "swiss",
        True,
    )
    assert settings.setup_for("jass").make_game().target == 2000
    assert LocalTable.resume(saved.hand_to_continue("jass"), saved).match.ply == 7
    (verdict,) = saved.reviews.of(1, Review(saved.hand(1).record, 0).read_verdict).values()
    assert len(verdict.options) > 1
    assert (len(saved.matches(0, 9)), saved.notices) == (3, [])


def test_the_releases_mistakes_become_puzzles(tmp_path):
    saved = store.Store(restored("mistakes-58947ca", tmp_path))
    (unsolved,) = saved.puzzles.due("loveletter", time.time(), 9)
    assert len(saved.puzzles.due("loveletter", time.time() + 8 * 86_400, 9)) == 2
    assert saved.puzzles.solved("loveletter") == 1
    coach = Coach(saved, PastHand.stored(saved.hand(unsolved.hand)))
    assert coach.lesson(unsolved.ply).idea.name == "use-what-you-know"
    assert saved.notices == []


def test_a_servers_tables_of_version_1(tmp_path):
    tables = table_store.TableStore(restored("server-1", tmp_path))
    ((code, roster, _),) = tables.load_tables()
    assert (roster.members[0].name, tables.hands(code)[0].state) == ("Zoë", 8)


@pytest.mark.parametrize(
    ("game", "code"),
    [
        ("jass", "FJ8GS-K1HFT-K55JJ-E2KW0"),
        ("jass", "“FJ8GS–K1HFT\u00a0K55JJ–E2KW0”."),
        ("loveletter", "5APC8-H28PY-CR22D-H0B40"),
    ],
)
def test_a_deal_code_keeps_its_deal(game, code):
    read, dealt = read_code(code), first_hand(game).record
    assert (read.hands, read.deck, read.first) == (dealt.hands, dealt.deck, dealt.first)


def test_an_analysis_code_keeps_its_hand():
    entered = read_analysis(
        "PPBKG-01G2P-A3B3J-J9D00-DDHGA-TG62G-1SSJP-0GAE0-0EAG0-49G80-10000-R1468-C08E6-ZNF53"
    )
    draft, nine = entered.draft, ["S6", "S9", "SJ", "H8", "C7", "C10", "CK", "D10", "DA"]
    assert (draft.rules, draft.options, draft.totals) == ("schieber", {"target": 1500}, [1200, 980])
    assert (draft.hands, draft.melds[3]) == ([nine, None, None, None], ["D6", "D7", "D8"])
    assert (entered.lines, entered.line, entered.ply) == (((36, 5, 1), (36, 5, 8)), 1, 3)
    replayed = read_analysis("VM888-SG00M-814BF-6C1HP-8G520-G007A-Q9NAS-87CZ6-EZ5N5-RKDGF")
    end, played = walk(replayed.draft, replayed.moves).positions[-1], first_hand("loveletter")
    assert (end.record.deck, end.record.moves) == (played.record.deck, played.record.moves)


@pytest.mark.parametrize(
    ("game", "version", "checksum"),
    [
        ("jass", "1", -30.7506),
        ("jass", "published-1", -49.3051),
        ("loveletter", "1", 3.1055),
        ("loveletter", "published-1", -5.7411),
    ],
)
def test_a_stored_network_gets_the_features_that_it_learnt(game, version, checksum):
    match = first_hand(game)
    views = [match.game.view(state, state.turn) for state in match.states[:-1]]
    numbers = np.concatenate([match.game.encoders[version](view).ravel() for view in views])
    assert numbers @ np.sin(np.arange(numbers.size)) == pytest.approx(checksum, abs=1e-3)
