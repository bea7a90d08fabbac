"""Finding the JSON values in a text that arrives in pieces."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from cardtable.engine.errors import RecordError

MAX_RECORD = 1_000_000
"""Characters, after decompression."""
_NEAR = 200
"""More characters than a number or a log prefix has."""
_KEPT = 1 << 14

_decode = json.JSONDecoder(parse_constant=str).raw_decode
# JSON knows fewer kinds of space than editors and web pages write.
_PLAIN = {c: " " for c in range(0x3001) if chr(c).isspace() and chr(c) != "\n"} | {0xFEFF: ""}

_PREFIX = rf'(?:[^{{"\n]{{0,{_NEAR // 2}}}\| *(?={{))?'
"""What a logger writes before its message: fields that end in a bar."""
_LOGGED = re.compile(_PREFIX)
_ARRAY = re.compile(r"\[\s*(?={)")
_GAP, _GAP_IN_ARRAY = re.compile(r"\s*"), re.compile(r"[\s,]*")
_END, _END_IN_ARRAY = re.compile(r" *[\n{\[]"), re.compile(r" *[\n{,\]]")
_UNFINISHED_LINE = re.compile(rf"(?: *|.{{0,{_NEAR}}})\Z")
_LAID_OUT = re.compile(r'(?=[{\["]).*[{\[,:] *\n')
_NEXT_LINE = re.compile(r'\n(?= *[^ \n"}\],:])')


class Found(NamedTuple):
    """A value with the line on which it begins, or a fault with its own. Lines count from 1."""

    line: int
    value: Any
    """A RecordError where the text is not JSON."""


def _parse(text: str, start: int, ending: re.Pattern[str]) -> tuple[Any, int]:
    try:
        value, end = _decode(text, start)
    except json.JSONDecodeError:
        raise
    except (RecursionError, ValueError):
        raise json.JSONDecodeError("Nested too deeply, or too long a number", text, start) from None
    if not ending.match(text, end):
        raise json.JSONDecodeError("Unexpected text", text, end)
    return value, end


class Scanner:
    """Values follow each other in any layout. An array of objects gives them one by one."""

    def __init__(self) -> None:
        self.line = 1
        self._text, self._at, self._line_start = "", 0, 0
        self._in_array = self._owes_bracket = self._line_by_line = False
        self._resume: re.Pattern[str] | None = None
        """While a broken value is skipped: where the next begins."""

    def feed(self, text: str, pause: bool = False, last: bool = False) -> Iterator[Found]:
        """The values that are now complete. In a `pause`, the writer may be awaiting an answer."""
        self._text += text.translate(_PLAIN)
        # A program that has sent whole records, a line and then a wait each, sends no sequel.
        talking = self._line_by_line and text.count("\n") == 1 and text.strip() not in "{["
        while self._find_start():
            if not (found := self._value(pause, talking, last)):
                return
            yield found

    def finish(self) -> Iterator[Found]:
        """The text has ended: what is left is a last value, or is cut short."""
        yield from self.feed("\n", last=True)
        if self._owes_bracket:
            yield Found(self.line - 1, RecordError("not JSON: the array is cut short before ']'"))

    def _move(self, to: int) -> None:
        if breaks := self._text.count("\n", self._at, to):
            self.line += breaks
            self._line_start = self._text.rindex("\n", self._at, to) + 1
        self._at = to

    def _pass(self, pattern: re.Pattern[str]) -> bool:
        if match := pattern.match(self._text, self._at):
            self._move(match.end())
        return bool(match)

    def _find_start(self) -> bool:
        # A decoder's error takes time in proportion to the text before it.
        if self._at > _KEPT:
            self._line_start -= self._at
            self._text, self._at = self._text[self._at :], 0
        if self._resume:
            if not (match := self._resume.search(self._text, self._at)):
                self._move(max(self._at, len(self._text) - _NEAR))
                return False
            self._move(match.end())
            self._resume = None
        while self._pass(_GAP_IN_ARRAY if self._in_array else _GAP):
            if not (self._in_array and self._text.startswith("]", self._at)):
                break
            self._in_array = self._owes_bracket = False
            self._at += 1
        if self._pass(_ARRAY):
            self._in_array = self._owes_bracket = True
        return self._at < len(self._text)

    def _value(self, pause: bool, talking: bool, last: bool) -> Found | None:
        """None if the value needs more text."""
        text, line = self._text, self.line
        prefix = _LOGGED.match(text, self._at)
        start = prefix.end() if prefix else self._at
        try:
            value, end = _parse(text, start, _END_IN_ARRAY if self._in_array else _END)
        except json.JSONDecodeError as error:
            laid_out = bool(_LAID_OUT.match(text, start))
            newest = pause and not self._owes_bracket and text.find("\n", start) == len(text) - 1
            due = newest and (talking or not laid_out)
            cut = error.msg.startswith("Unterminated") or _UNFINISHED_LINE.match(text, error.pos)
            if cut and not (last or due):
                self._limit(len(text))
                return None
            found = self._broken(error.pos, error.msg.removesuffix(" at"), laid_out)
            if due:
                self._move(len(text))
                self._resume, self._line_by_line = None, True
            return found
        self._limit(end)
        self._move(end)
        self._line_by_line = self.line == line
        return Found(line, value)

    def _limit(self, end: int) -> None:
        if end - self._at > MAX_RECORD:
            raise RecordError(f"a record is longer than {MAX_RECORD:,} characters")

    def _broken(self, fault: int, cause: str, laid_out: bool) -> Found:
        """Moves to the fault. Lines that are further in than a laid-out value belong to it."""
        indent = self._at - self._line_start
        sibling = rf"\n {{0,{indent}}}(?:}}?, *)?(?=(?:\[\s*|(?! ){_PREFIX}){{)"
        self._resume = re.compile(sibling) if laid_out else _NEXT_LINE
        following = self._resume.search(self._text, self._at, fault + _NEAR)
        end = following.start() if following else len(self._text)
        if fault >= end:
            cause, fault = "Cut short", self._at + len(self._text[self._at : end].rstrip())
        self._move(fault)
        column = fault - self._line_start + 1
        message = f"not JSON: {cause[0].lower()}{cause[1:]} at column {column}"
        if self._in_array and not laid_out:
            message += "; the rest of the line is skipped"
        self._owes_bracket = False
        return Found(self.line, RecordError(message))
