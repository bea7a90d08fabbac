import json

import pytest

from cardtable.engine.errors import RecordError
from cardtable.storage import scanner
from cardtable.storage.scanner import MAX_RECORD, Scanner

VALUE = {"a": "x {", "list": [{"b": 1.5}, {"b": [True, None]}], "z": "é"}
LINE, PRETTY = json.dumps(VALUE), json.dumps(VALUE, indent=2)
FOLDED = LINE.replace(', "list', ',\n "list')
ARRAY = json.dumps([VALUE] * 3, indent=2)
TALL = PRETTY.count("\n") + 1


def scan(text, size=None):
    size, reader = size or len(text), Scanner()
    found = []
    try:
        for at in range(0, len(text), size):
            found += reader.feed(text[at : at + size])
        found += reader.finish()
    except RecordError as error:
        found.append((reader.line, f"stop, {error}"))
    return [(line, str(value) if isinstance(value, Exception) else value) for line, value in found]


@pytest.fixture(params=[None, 1, 7])
def size(request):
    """Where the pieces are cut must make no difference."""
    return request.param


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (json.dumps([VALUE] * 3), [1, 1, 1]),
        (ARRAY, [2, 2 + TALL, 2 + 2 * TALL]),
        (f"[{LINE},\n {LINE}]\n[{LINE}]\n{LINE}", [1, 2, 3, 4]),
        (f"{LINE}\n{FOLDED}\n{PRETTY}\n{LINE}", [1, 2, 4, 4 + TALL]),
        (f"{LINE}{LINE}{' ' * 300}\n\ufeff{LINE}", [1, 1, 2]),
        (json.dumps(VALUE, indent=0), [1]),
        (json.dumps(VALUE, indent="\xa0"), [1]),
        (f"01.01.20 10:00:00,000 | INFO |  | {LINE}\n" * 2, [1, 2]),
    ],
    ids=range(8),
)
def test_each_value_is_found_at_its_line(text, lines, size):
    assert scan(text, size) == [(line, VALUE) for line in lines]


@pytest.mark.parametrize(
    ("broken", "words"),
    [
        (LINE[: LINE.index("[") + 1], "cut short at column 23"),
        (LINE[: LINE.index("x")], "cut short at column 8"),
        ("{", "cut short at column 2"),
        (LINE + ', "more": 1}', f"unexpected text at column {len(LINE) + 1}"),
        ("10:00 | " + LINE.replace(":", "", 1), "expecting ':' delimiter at column 14"),
        ('{"a": ' + "9" * 5000 + "}", "too long a number"),
        (f"[{{x}}, {LINE}]", "double quotes at column 3"),
    ],
    ids=range(7),
)
@pytest.mark.parametrize("sequel", [LINE, PRETTY, f"[{LINE}]", f"10:00 | {LINE}"], ids=range(4))
def test_a_broken_line_gets_one_complaint_at_its_place(broken, words, sequel, size):
    first, (line, complaint), last = scan(f"{LINE}\n{broken}\n{sequel}", size)
    assert (first, line, last) == ((1, VALUE), 2, (3, VALUE))
    assert words in complaint


@pytest.mark.parametrize(
    ("broken", "line", "words"),
    [
        (PRETTY.replace("},", "}"), 7, "expecting ',' delimiter at column 5"),
        (PRETTY.replace('"x {"', '"x {'), 2, "invalid control character at column 13"),
        (PRETTY.replace('"', "'"), 2, "double quotes at column 3"),
        (PRETTY[:-2], TALL - 1, "cut short at column 16"),
        (FOLDED.replace('"a":', '"a"'), 1, "expecting ':' delimiter at column 6"),
        (ARRAY.replace("1.5", "1 5"), 6, "expecting ',' delimiter at column 16"),
    ],
    ids=range(6),
)
def test_a_laid_out_value_stops_the_reading_at_its_first_error(broken, line, words, size):
    first, (place, complaint) = scan(f"{LINE}\n{broken}\n", size)
    assert (first, place) == ((1, VALUE), 1 + line)
    assert complaint.startswith("stop")
    assert words in complaint


def test_an_array_gives_its_values_up_to_a_fault():
    assert "cut short" in scan(f"[{LINE},\n{LINE}")[2][1]
    first, (line, complaint) = scan(f"[{LINE},\n{{x}},\n{LINE}]")
    assert (first, line, complaint[:4]) == ((1, VALUE), 2, "stop")


def test_an_error_in_a_line_that_is_too_long_to_skip_is_still_named():
    ((line, complaint),) = scan("[{x}" + f", {LINE}" * 20_000 + "]", 65_536)
    assert (line, complaint[:14], complaint[-11:]) == (1, "stop, not JSON", "at column 3")


def test_a_pipe_may_be_cut_anywhere_in_a_later_line_of_a_value():
    reader = Scanner()
    pieces = f"{LINE}\n{FOLDED[:-5]}", f"{FOLDED[-5:]}\n"
    assert [value for each in pieces for _, value in reader.feed(each, waiting=True)] == [VALUE] * 2


@pytest.mark.parametrize("indent", [None, 1])
def test_an_array_may_be_longer_than_a_record_and_is_not_kept(indent):
    text, reader = json.dumps([{"a": "x" * 500}] * 5000, indent=indent), Scanner()
    assert len(text) > 2 * MAX_RECORD
    count = 0
    for at in range(0, len(text), 50_000):
        count += sum(isinstance(value, dict) for _, value in reader.feed(text[at : at + 50_000]))
        assert len(reader._text) < 100_000
    assert (count, list(reader.finish())) == (5000, [])


def test_a_long_value_is_decoded_once_a_piece_and_not_once_a_line(monkeypatch):
    calls, decode = [], scanner._decode
    monkeypatch.setattr(scanner, "_decode", lambda *at: calls.append(1) or decode(*at))
    value = {"list": [{"b": 1}] * 30_000}
    assert scan(json.dumps(value, indent=2), 500_000) == [(1, value)]
    assert len(calls) <= 3


@pytest.mark.parametrize(
    "broken",
    ['{"a": 1', '{"a": 1,', '{"a": "b', "hello,", '"hello"', "[1,", "[]", "[" * 9999, "]", "[{x}]"],
    ids=range(10),
)
def test_a_conversation_gets_one_answer_a_line(broken):
    reader = Scanner()
    for number, line in enumerate([LINE, broken, broken, "hello", LINE], 1):
        (found,) = reader.feed(line + "\n", waiting=True)
        assert found.line == number
    assert found.value == VALUE


def test_a_pipe_may_bring_laid_out_values_line_by_line():
    reader, lines = Scanner(), f"{FOLDED}\n{LINE}\n{PRETTY}\n{ARRAY}\n".splitlines(keepends=True)
    assert [value for line in lines for _, value in reader.feed(line, waiting=True)] == [VALUE] * 6
