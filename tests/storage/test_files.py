import gzip
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardtable.analysis.check import check
from cardtable.engine.errors import CardtableError
from cardtable.games import make_game
from cardtable.storage.files import MAX_RECORD, read_records
from tests.support import random_match

RECORDS = [random_match(make_game(name)).record for name in ("jass", "loveletter")]
JASS, LOVE_LETTER = (json.loads(record.to_json()) for record in RECORDS)
LINES = "".join(record.to_json() + "\n" for record in RECORDS)


def read(data):
    stream = io.BufferedReader(io.BytesIO(data.encode() if isinstance(data, str) else data))
    return [entry for entries in read_records(stream) for entry in entries]


def verdicts(data):
    return check([entry.record for entry in read(data)])


def shouted(value):
    if isinstance(value, list):
        return [shouted(each) for each in value]
    return f" {value.swapcase()} " if isinstance(value, str) else value


@pytest.mark.parametrize(
    "data",
    [
        LINES.rstrip(),
        LINES.encode("utf-8-sig"),
        LINES.encode("utf-16"),
        LINES.encode("utf-16-be"),
        LINES.replace("\n", "\r\n"),
        LINES.replace("\n", "\r"),
        "\n \n" + LINES.replace("\n", "\n\n"),
        gzip.compress(LINES.encode()),
        "\n".join(json.dumps(fields, indent=2) for fields in (JASS, LOVE_LETTER)),
        "\n".join(json.dumps({k: shouted(v) for k, v in f.items()}) for f in (JASS, LOVE_LETTER)),
        LINES.replace("{", '{"note": "Zürich {", ').encode("cp1252"),
    ],
    ids=range(11),
)
def test_files_as_people_save_them(data):
    assert verdicts(data) == check(RECORDS)


def test_one_record_in_any_layout():
    assert verdicts(json.dumps(JASS).replace(", ", "\n , ")) == check(RECORDS[:1])


@pytest.mark.parametrize(
    "broken",
    ["hello", '{"game": "jass",', "[1, 2]", "{}", "[" * 100_000, '{"a":' * 9000],
    ids=range(6),
)
@pytest.mark.parametrize("place", [0, 1])
def test_a_broken_line_is_refused_and_the_next_is_read(broken, place):
    lines = LINES.splitlines()
    lines.insert(place, broken)
    entries = read("\n".join(lines))
    assert [entry.line for entry in entries] == [1, 2, 3]
    assert isinstance(entries.pop(place).record, CardtableError)
    assert [entry.record for entry in entries] == RECORDS


@pytest.mark.parametrize(
    ("base", "change", "cause"),
    [
        (JASS, {"format": 2}, "format 1, not 2"),
        (JASS, {"game": "skat"}, "jass, loveletter"),
        (JASS, {"first": 4}, "from 0 to 3"),
        (JASS, {"first": "north"}, "first"),
        (JASS, {"totals": [1500, 0]}, "already reached"),
        (JASS, {"totals": [0]}, "2 numbers"),
        (JASS, {"hands": [JASS["hands"][0]] * 4}, "dealt twice"),
        (JASS, {"hands": JASS["hands"][:3]}, "four hands of nine"),
        (JASS, {"moves": ["hearts", "X9"]}, "move 2, 'X9': no such move"),
        (JASS, {"moves": [*JASS["moves"], "S6"]}, "The hand is over"),
        (LOVE_LETTER, {"deck": [*LOVE_LETTER["deck"], "spy"]}, "1 'spy' too many"),
        (LOVE_LETTER, {"deck": None}, "needs a 'deck'"),
        (LOVE_LETTER, {"rules": 2019}, "too few"),
    ],
)
def test_a_refusal_names_its_cause(base, change, cause):
    assert cause in str(verdicts(json.dumps(base | change))[0])


def test_a_cut_off_archive_gives_what_it_holds_and_says_so():
    *whole, last = read(gzip.compress(LINES.encode() * 50)[:-8])
    assert len(whole) == 100
    assert "cut short" in str(last.record)


def test_an_endless_record_is_refused():
    (entry,) = read(gzip.compress(b'{"game": "' + b"a" * 20 * MAX_RECORD))
    assert "longer than" in str(entry.record)


def test_a_jass_kit_hand_in_progress():
    # Its seat 3 follows the dealer, and is our seat 1.
    hands = [JASS["hands"][-seat % 4] for seat in range(4)]
    lead = hands[3][0]
    log = {"dealer": 0, "trump": 1, "forehand": 0, "tricks": [{"first": 3, "cards": [lead]}]}
    log["player"] = [{"hand": [card for card in hand if card != lead]} for hand in hands]
    (entry,) = read(json.dumps({"game": log}))
    assert (entry.record.first, entry.record.moves) == (1, ["push", "hearts", lead])
    assert list(map(set, entry.record.hands)) == list(map(set, JASS["hands"]))


anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(
            st.sampled_from(["target", "multipliers", "spades", "tricks", "dealer"]), inner
        )
    ),
    max_leaves=6,
)


@settings(max_examples=300)
@given(
    st.sampled_from([JASS, LOVE_LETTER]),
    st.sampled_from([*JASS, "deck", "players", "options"]),
    anything,
)
def test_no_value_crashes_the_reader(base, key, value):
    (verdict,) = verdicts(json.dumps(base | {key: value}))
    assert isinstance(verdict, CardtableError) or "score" in verdict
