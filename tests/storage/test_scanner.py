import json

import pytest

from cardtable.storage import scanner
from cardtable.storage.scanner import MAX_RECORD, Scanner

VALUE = {"a": "x {", "list": [{"b": 1.5}, {"b": [True, None]}], "z": "é"}
LINE, PRETTY = json.dumps(VALUE), json.dumps(VALUE, indent=2)
FOLDED = LINE.replace(', "list', ',\n "list')
ARRAY = json.dumps([VALUE] * 3, indent=2)
TALL = PRETTY.count("\n") + 1


def scan(text, size=None):
    size, reader = size or len(text), Scanner()
    found = [each for at in range(0, len(text), size) for each in reader.feed(text[at : at + size])]
    return [
        (line, str(value) if isinstance(value, Exception) else value)
        for line, value in [*found, *reader.finish()]
    ]


@pytest.fixture(params=[None, 1, 7])
def size(request, monkeypatch):
    """Where the pieces are cut must make no difference."""
    monkeypatch.setattr(scanner, "_KEPT", 10)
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
    ("broken", "line", "words"),
    [
        (PRETTY.replace("},", "}"), 7, "expecting ',' delimiter at column 5"),
        (PRETTY.replace('"x {"', '"x {'), 2, "invalid control character at column 13"),
        (PRETTY.replace('"', "'"), 2, "double quotes at column 3"),
        (PRETTY[:-2], TALL - 1, "cut short at column 16"),
        (PRETTY[2:], 1, "unexpected text at column 6"),
        (FOLDED.replace('"a":', '"a"'), 1, "expecting ':' delimiter at column 6"),
        (LINE[: LINE.index("[") + 1], 1, "cut short at column 23"),
        (LINE + ', "more": 1}', 1, f"unexpected text at column {len(LINE) + 1}"),
        ("10:00 | " + LINE.replace(":", "", 1), 1, "at column 14"),
        ('{"a": ' + "9" * 5000 + "}", 1, "too long a number"),
    ],
    ids=range(10),
)
@pytest.mark.parametrize("sequel", [LINE, PRETTY, f"[{LINE}]", f"10:00 | {LINE}"], ids=range(4))
def test_a_broken_value_gets_one_complaint_at_its_place(broken, line, words, sequel, size):
    first, (place, complaint), last = scan(f"{LINE}\n{broken}\n{sequel}", size)
    assert (first, last) == ((1, VALUE), (broken.count("\n") + 3, VALUE))
    assert place == 1 + line
    assert words in complaint


@pytest.mark.parametrize(
    "text",
    [ARRAY, f"[{LINE},\n {LINE},\n {LINE}]", f"[{PRETTY}, {PRETTY}, {PRETTY}]"],
    ids=range(3),
)
@pytest.mark.parametrize("place", range(3))
def test_an_array_is_read_on_after_a_broken_value(text, place, size):
    parts = text.split("1.5")
    text = "1.5".join(parts[: place + 1]) + "1 5" + "1.5".join(parts[place + 1 :])
    values = [value for _, value in scan(text, size)]
    assert "expecting ','" in values.pop(place)
    assert values == [VALUE] * 2


def test_what_an_array_loses_is_told():
    assert "cut short" in scan(f"[{LINE},\n{LINE}")[2][1]
    assert "rest of the line is skipped" in scan(f"[{LINE}, {{x}}, {LINE}]")[1][1]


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
    ['{"a": 1', '{"a": 1,', '{"a": "b', "hello,", '"hello"', "[1,", "[]", "[" * 9999, "]"],
    ids=range(9),
)
def test_a_conversation_gets_one_answer_a_line(broken):
    reader = Scanner()
    for number, line in enumerate([LINE, broken, broken, "hello", LINE], 1):
        (found,) = reader.feed(line + "\n", pause=True)
        assert found.line == number
    assert found.value == VALUE


def test_a_pipe_may_bring_laid_out_values_line_by_line():
    reader, lines = Scanner(), f"{FOLDED}\n{LINE}\n{PRETTY}\n{ARRAY}\n".splitlines(keepends=True)
    assert [value for line in lines for _, value in reader.feed(line, pause=True)] == [VALUE] * 6
