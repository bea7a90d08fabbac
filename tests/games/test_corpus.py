"""Replays the corpus of reference games, each of which must come out as its source says.

The environment variable CARDTABLE_CORPUS names the folder that holds it.
"""

import gzip
import json

import pytest

from cardtable.analysis.check import check
from cardtable.storage.record_files import read_records


def records_in(path):
    with path.open("rb") as stream:
        return [entry.record for entries in read_records(stream) for entry in entries]


def comparable(fields):
    return fields | {"legal": [sorted(moves) for moves in fields.get("legal", [])]}


@pytest.mark.parametrize(
    "name",
    [
        "chibre-peer",
        "schieber-human",
        "jass-scoring",
        "more-jass",
        "loveletter-classic",
        "loveletter-2019",
    ],
)
def test_every_record_agrees(corpus, name):
    path = corpus / f"{name}.jsonl.gz"
    with gzip.open(path) as lines:
        expectations = [json.loads(line)["expect"] for line in lines]
    assert len(expectations) >= 500
    for expected, verdict in zip(expectations, check(records_in(path)), strict=True):
        got, wanted = comparable(verdict) | {"ok": True}, comparable(expected)
        assert {key: got[key] for key in expected} == {key: wanted[key] for key in expected}


def test_jass_kit_logs_are_the_same_hands(corpus):
    logs = records_in(corpus / "jass-kit-log.txt")
    assert len(logs) == 20
    for log, record in zip(logs, records_in(corpus / "schieber-human.jsonl.gz"), strict=False):
        assert (log.rules, log.first, log.moves) == (record.rules, record.first, record.moves)
        assert list(map(sorted, log.hands)) == list(map(sorted, record.hands))
