import gzip
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardtable import api
from cardtable.analysis.check import check
from cardtable.engine.errors import CardtableError
from cardtable.games import GAMES, make_game
from cardtable.storage.scanner import MAX_RECORD
from tests.storage.reading import read, respelt
from tests.support import random_match

RECORDS = [random_match(make_game(name)).record for name in ("jass", "loveletter")]
JASS, LOVE_LETTER = (json.loads(record.to_json()) for record in RECORDS)
LINES = "".join(record.to_json() + "\n" for record in RECORDS)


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
        (JASS, {"game": "skat"}, "jass, coiffeur, differenzler, loveletter"),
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
        (JASS, {"Moves": []}, "'moves' and 'Moves' are one key"),
        (JASS, {"options": {"Target": 900, "target ": 800}}, "'Target' and 'target '"),
        (JASS, {"options": {"multipliers": {"clubs": 1, "CLUBS": 2}}}, "'clubs' and 'CLUBS'"),
        (JASS, {"options": {"multipliers": {"clubs": float("nan")}}}, "not 'NaN'"),
        (JASS, {"options": {"\ud800": 1}}, "options can't be read"),
        (JASS, {"first": "\ud800"}, "not a record"),
    ],
)
def test_a_refusal_names_its_cause(base, change, cause):
    assert cause in str(verdicts(json.dumps(base | change))[0])


def test_keys_in_any_case_at_every_level():
    options = {"target": 2000, "multipliers": {"hearts": 3}}
    fields = JASS | {"totals": [990, 0], "options": options}
    (entry,) = read(json.dumps(respelt(fields) | {"first": JASS["first"], "note": 1, "Note": 2}))
    assert (entry.record.totals, entry.record.moves) == ([990, 0], JASS["moves"])
    assert check([entry.record]) == verdicts(json.dumps(fields))
    assert api.from_record(respelt(fields)).score == check([entry.record])[0]["score"]


@pytest.mark.parametrize("name", ["Love Letter", "love-letter", "LOVE_LETTER"])
def test_a_name_in_other_spacing(name):
    assert verdicts(json.dumps(LOVE_LETTER | {"game": name})) == check(RECORDS[1:])


def test_every_title_names_its_game():
    assert all(type(make_game(each.game.title)) is each.game for each in GAMES.values())


def test_totals_tell_the_number_of_players_and_a_refusal_names_the_assumption(tmp_path):
    record = random_match(make_game("loveletter", "2019", 3)).record
    fields = json.loads(record.to_json())
    del fields["players"]
    assert verdicts(json.dumps(fields)) == check([record])
    del fields["totals"]
    (file := tmp_path / "round.json").write_text(json.dumps(fields))
    for attempt in (lambda: api.from_record(fields), lambda: list(api.read(file))):
        with pytest.raises(CardtableError, match="no 'players', and was read with 4"):
            attempt()


@pytest.mark.parametrize(
    "head", [b"\x89PNG\r\n\x1a\n\0\0", b"%PDF-1.7\n", b"SQLite format 3\0", b"PK\3\4\x14\0"]
)
def test_a_binary_file_gets_one_message(head):
    (entry,) = read(head + b"\xe2\x01\n" * 500 + LINES.encode())
    assert "not a text file" in str(entry.record)


def test_a_line_of_zeros_is_one_broken_line():
    assert len(read(LINES + "\0\0\0\n" + LINES)) == 5


def test_a_cut_off_archive_gives_what_it_holds_and_says_so():
    *whole, last = read(gzip.compress(LINES.encode() * 50)[:-8])
    assert len(whole) == 100
    assert "cut short" in str(last.record)


def test_a_laid_out_record_with_a_syntax_error_stops_the_reading_and_says_so():
    *whole, last = read(LINES + json.dumps(JASS, indent=2).replace(",", "", 1) + "\n" + LINES)
    assert ([entry.record for entry in whole], last.line) == (RECORDS, 5)
    assert str(last.record) == "not JSON: expecting ',' delimiter at column 3; reading stops"


@pytest.mark.parametrize(("start", "filling"), [(b'"', b"a"), (b"[", b"1,"), (b"[\n", b" 1,\n")])
def test_an_endless_record_is_refused(start, filling):
    (entry,) = read(gzip.compress(b'{"game": ' + start + filling * 2 * MAX_RECORD))
    assert "longer than" in str(entry.record)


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
