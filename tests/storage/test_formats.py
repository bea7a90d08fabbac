"""What any release stored must always open. Add a fixture for each new version, and change none."""

import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec

from cardtable import api
from cardtable.analysis.verdict import Verdict
from cardtable.online import ledger
from cardtable.storage import store
from cardtable.tables.local import LocalTable

FIXTURES = Path(__file__).parents[1] / "fixtures"


def restored(name, folder):
    with closing(sqlite3.connect(folder / name)) as db:
        db.executescript((FIXTURES / f"{name}.sql").read_text("utf-8"))
    return folder / name


def test_every_version_has_its_fixture():
    for name, migrations in (("games", store.MIGRATIONS), ("server", ledger.MIGRATIONS)):
        assert len(list(FIXTURES.glob(f"{name}-*.sql"))) == len(migrations)


def test_records_of_format_1():
    scores = [hand.score for hand in api.read(FIXTURES / "records-1.jsonl")]
    assert scores == [[83, 74], [2, 0, 0], [214, 0]]


def test_numbers_may_be_written_with_a_point_or_in_quotes():
    record = next(api.read(FIXTURES / "records-1.jsonl")).record
    loose = record | {"format": "1", "first": float(record["first"]), "totals": ["0", 0.0]}
    assert api.from_record(loose).record == record


def test_saved_games_of_version_1(tmp_path):
    saved = store.Store.open(restored("games-1", tmp_path))
    assert list(saved.records()) == (FIXTURES / "records-1.jsonl").read_text().splitlines()
    settings = saved.settings()
    assert (settings.name, settings.deck, settings.last_table.hosted) == ("Zoë", "swiss", True)
    assert settings.setup_for("jass").make_game().target == 2000
    assert LocalTable.resume(saved.hand_to_continue("jass"), saved).match.ply == 7
    (verdict,) = saved.reviews.of(1).values()
    assert len(msgspec.json.decode(verdict, type=Verdict).options) > 1


def test_a_servers_tables_of_version_1(tmp_path):
    tables = ledger.Ledger(restored("server-1", tmp_path))
    ((code, roster, _),) = tables.tables()
    assert (roster.members[0].name, tables.hands(code)[0].state) == ("Zoë", 8)
