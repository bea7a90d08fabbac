"""Reading records from files and pipes, in constant memory."""

import codecs
import gzip
import json
import zlib
from collections.abc import Iterator
from io import BufferedIOBase, BufferedReader, IncrementalNewlineDecoder
from pathlib import Path
from typing import NamedTuple

import msgspec

from cardtable.engine.errors import CardtableError, RecordError, SetupError
from cardtable.engine.record import Record, parse_record
from cardtable.games.jass import jasskit

MAX_RECORD = 1_000_000
"""Characters, after decompression."""
MAX_MOVES = 100
_CHUNK = 1 << 19
_BATCH = 1000


class Entry(NamedTuple):
    line: int
    record: Record | CardtableError


def open_records(path: Path) -> BufferedReader:
    try:
        return path.open("rb")
    except OSError as error:
        raise SetupError(f"can't open {path}: {error.strerror}") from error


def _parse(text: str) -> Record:
    try:
        fields = msgspec.json.decode(text)
    except msgspec.DecodeError as error:
        raise RecordError(f"not JSON: {str(error).removeprefix('JSON is malformed: ')}") from None
    except RecursionError:
        raise RecordError("not a record: its brackets are nested too deeply") from None
    if not isinstance(fields, dict):
        raise RecordError("a record is a JSON object in braces; put several on a line each")
    record = jasskit.to_record(fields) if jasskit.is_log(fields) else parse_record(fields)
    if len(record.moves) > MAX_MOVES:
        raise RecordError(f"no hand has more than {MAX_MOVES} moves")
    return record


class _Splitter:
    """Cuts lines into records: one on each line, or one laid out over several."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.number = self.start = self.size = 0
        self.pending: list[str] = []
        self.line_by_line = False

    def add(self, line: str) -> None:
        self.number += 1
        if line.startswith("{"):
            self.flush()
        if not (line := line.strip().lstrip("\ufeff")):
            return
        if not self.pending:
            self.start = self.number
        self.pending.append(line)
        self.size += len(line)
        if self.size > MAX_RECORD:
            raise OverflowError
        laid_out = self.pending[0][0] in "{[" and (not self.line_by_line or self.pending[0] == "{")
        if not laid_out or (line[-1] == "}" and self._balanced()):
            self.flush()

    def _balanced(self) -> bool:
        try:
            msgspec.json.decode("\n".join(self.pending), type=msgspec.Raw)
        except (msgspec.DecodeError, RecursionError):
            return False
        return True

    def pause(self) -> None:
        """No more input is here. A line that promises no sequel must get its answer now."""
        if len(self.pending) == 1 and self.pending[0][-1] not in "{[,:":
            self.flush()

    def flush(self) -> None:
        if not self.pending:
            return
        try:
            self.entries.append(Entry(self.start, _parse("\n".join(self.pending))))
        except CardtableError as error:
            self.entries.append(Entry(self.start, error.with_traceback(None)))
        self.line_by_line = len(self.pending) == 1
        self.pending, self.size = [], 0

    def take(self) -> Iterator[list[Entry]]:
        entries, self.entries = self.entries, []
        if entries:
            yield entries


def _text(stream: BufferedIOBase) -> Iterator[str]:
    """Whatever is there, without waiting for more."""
    chunk = stream.read1(_CHUNK)
    characters = codecs.getincrementaldecoder(json.detect_encoding(chunk))("replace")
    decoder = IncrementalNewlineDecoder(characters, translate=True)
    while chunk:
        yield decoder.decode(chunk)
        chunk = stream.read1(_CHUNK)


def read_records(stream: BufferedReader) -> Iterator[list[Entry]]:
    """Batches of records and refusals, in order."""
    splitter, rest = _Splitter(), ""
    # Only a pipe can keep us waiting; a file is read on until a batch is worth its while.
    eager = not stream.seekable()
    source = gzip.GzipFile(fileobj=stream) if stream.peek(2)[:2] == b"\x1f\x8b" else stream
    try:
        for text in _text(source):
            *lines, rest = (rest + text).split("\n")
            for line in lines:
                splitter.add(line)
                if len(splitter.entries) >= _BATCH:
                    yield from splitter.take()
            if len(rest) > MAX_RECORD:
                splitter.start = splitter.number + 1
                raise OverflowError
            if eager:
                splitter.pause()
                yield from splitter.take()
        splitter.add(rest)
        splitter.flush()
    except OverflowError:
        error = RecordError(f"a record is longer than {MAX_RECORD:,} characters; reading stops")
        splitter.entries.append(Entry(splitter.start, error))
    except (OSError, EOFError, zlib.error) as cause:
        error = RecordError(f"the file is damaged or cut short ({cause}); reading stops")
        splitter.entries.append(Entry(splitter.number + 1, error))
    yield from splitter.take()
