"""The scanner finds the JSON values in a text that arrives in pieces."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from cardtable.engine.errors import RecordError

MAX_RECORD = 1_000_000
"""A record may have this many characters, after decompression."""

_decode = json.JSONDecoder(parse_constant=str).raw_decode
# JSON knows fewer kinds of space than editors and web pages write.
_SPACES = {c: " " for c in range(0x3001) if chr(c).isspace() and chr(c) != "\n"} | {0xFEFF: ""}
_LOG_PREFIX = re.compile(r'[^{"\n]{0,100}\| *(?={)')
_ARRAY_START = re.compile(r"\[\s*(?={)")
_VALUE_END = re.compile(r" *[\n{\[]")


class Found(NamedTuple):
    """Holds a value and the line on which it begins, or a broken line's RecordError."""

    line: int
    value: Any


class Scanner:
    """Reads values in any layout, and an array of objects one object at a time.

    A broken line is reported and skipped. A syntax error in a value that is laid out over several
    lines raises a RecordError, since nothing tells where the next value begins.
    """

    def __init__(self) -> None:
        self.line, self._column = 1, 1
        self._text = ""
        self._array_line: int | None = None
        """While an array is open, this is the line on which it began."""
        self._after_single_line = False

    def feed(self, text: str, waiting: bool = False, last: bool = False) -> Iterator[Found]:
        """Yield the values that the text completes. A `waiting` writer expects an answer now."""
        self._text += text.translate(_SPACES)
        while self._skip_to_value() and (found := self._next_value(waiting, last)):
            self._after_single_line = found.line == self.line
            yield found

    def finish(self) -> Iterator[Found]:
        """Yield what is left at the end of the text."""
        yield from self.feed("\n", last=True)
        if self._array_line:
            yield Found(self.line - 1, RecordError("not JSON: the array is cut short before ']'"))

    def _consume(self, count: int) -> None:
        passed, self._text = self._text[:count], self._text[count:]
        self.line += passed.count("\n")
        self._column = count - passed.rindex("\n") if "\n" in passed else self._column + count

    def _skip_to_value(self) -> bool:
        """Skip spaces, an array's punctuation and a log's prefix. Return whether text is left."""
        gap = " \n," if self._array_line else " \n"
        self._consume(len(self._text) - len(self._text.lstrip(gap)))
        if self._array_line and self._text.startswith("]"):
            self._array_line = None
            self._consume(1)
            return self._skip_to_value()
        if prefix := _ARRAY_START.match(self._text):
            self._array_line = self.line
        if prefix := prefix or _LOG_PREFIX.match(self._text):
            self._consume(prefix.end())
        return bool(self._text)

    def _next_value(self, waiting: bool, last: bool) -> Found | None:
        """Return None if more text is needed."""
        try:
            value, end = _decode(self._text)
        except json.JSONDecodeError as error:
            return self._syntax_error(error.msg.removesuffix(" at"), error.pos, waiting, last)
        except (RecursionError, ValueError):
            return self._syntax_error("Nested too deeply, or too long a number", 0, waiting, last)
        is_element = self._array_line and isinstance(value, dict)
        if not (is_element or _VALUE_END.match(self._text, end)):
            return self._syntax_error("Unexpected text", end, waiting, last)
        _check_length(end)
        found = Found(self.line, value)
        self._consume(end)
        return found

    def _syntax_error(self, cause: str, place: int, waiting: bool, last: bool) -> Found | None:
        """Report a broken line, raise for a laid-out value, or return None to await more text."""
        line, newline, rest = self._text.partition("\n")
        line, rest = line.rstrip(), rest.lstrip("\n")
        opens = line[0] in "{[" and line[-1] in "{[,:"
        in_laid_out_array = self._array_line not in (None, self.line)
        # A program that sends a record a line, and then waits, will not send this one's sequel.
        goes_on = in_laid_out_array or (opens and (len(line) == 1 or not self._after_single_line))
        undecided = "\n" not in self._text[place:] if rest else goes_on or not (waiting and newline)
        if undecided and not last:
            if len(self._text) <= MAX_RECORD:
                return None
            _check_length(len(self._text) if cause.startswith("Unterminated") else place)
        laid_out = in_laid_out_array or (opens and rest.startswith((" ", '"')))
        if place >= len(extent := self._text if laid_out else line):
            cause, place = "Cut short", len(extent.rstrip())
        self._consume(place)
        error = RecordError(f"not JSON: {cause[0].lower()}{cause[1:]} at column {self._column}")
        if laid_out or not newline:
            raise error
        self._consume(self._text.index("\n"))
        self._array_line = None
        return Found(self.line, error)


def _check_length(characters: int) -> None:
    if characters > MAX_RECORD:
        raise RecordError(f"a record is longer than {MAX_RECORD:,} characters")
