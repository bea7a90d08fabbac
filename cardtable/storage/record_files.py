"""This module reads records from files and pipes, in bounded memory."""

import codecs
import gzip
import json
import os
import re
import stat
import zlib
from collections.abc import Iterator, Sequence
from io import BufferedReader, IncrementalNewlineDecoder, UnsupportedOperation
from pathlib import Path
from typing import Any, NamedTuple

from cardtable.engine.errors import CardtableError, RecordError, SetupError
from cardtable.engine.record import Record, parse_record
from cardtable.games import GAMES, explained
from cardtable.storage.scanner import Found, Scanner

MAX_MOVES = 100
_CHUNK = 1 << 16
_BATCH = 1000
_BINARY = re.compile(r'%PDF-|(?:(?!{\s*").){0,4096}\x00', re.DOTALL)


class Entry(NamedTuple):
    """Holds a record, or the reason why there is none, with its line in the file, from 1."""

    line: int
    record: Record | CardtableError

    def refusal(self, file: object, error: CardtableError) -> CardtableError:
        """Return the error with the file's name and this entry's line before its message."""
        if isinstance(self.record, Record):
            error = explained(error, self.record)
        return type(error)(f"{file}, line {self.line}: {error}")


def open_records(path: Path) -> BufferedReader:
    """Open a file for `read_records`, or raise a SetupError that says why that fails."""
    try:
        return path.open("rb")
    except OSError as error:
        raise SetupError(f"can't open {path}: {error.strerror}") from error


def _records(value: Any) -> Sequence[Record | CardtableError]:
    """Return the hands in one JSON value, which is a record or a game's log, or their errors."""
    if isinstance(value, RecordError):
        return [value]
    if not isinstance(value, dict):
        return [RecordError("not a record: expected an object in braces, or an array of them")]
    try:
        logged = [hand for package in GAMES.values() for hand in package.read_log(value)]
        return logged or [parse_record(value)]
    except CardtableError as error:
        return [type(error)(*error.args)]  # the original would keep its frames alive


def _entries(found: Found) -> Iterator[Entry]:
    for record in _records(found.value):
        if isinstance(record, Record) and len(record.moves) > MAX_MOVES:
            record = RecordError(f"no hand has more than {MAX_MOVES} moves")
        yield Entry(found.line, record)


def _text(stream: BufferedReader) -> Iterator[str]:
    """Yield the stream's text, decompressed and decoded, in pieces as they arrive."""
    source = gzip.GzipFile(fileobj=stream) if stream.peek(2)[:2] == b"\x1f\x8b" else stream
    chunk = source.read1(_CHUNK)
    characters = codecs.getincrementaldecoder(json.detect_encoding(chunk))("replace")
    decoder = IncrementalNewlineDecoder(characters, translate=True)
    if _BINARY.match(text := decoder.decode(chunk)):
        raise RecordError("this is not a text file, and records are JSON text")
    while chunk:
        yield text
        text = decoder.decode(chunk := source.read1(_CHUNK))


def _may_wait(stream: BufferedReader) -> bool:
    """Tell whether a read may block. `seekable` can't tell: on Windows a pipe is seekable."""
    try:
        return not stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
    except UnsupportedOperation:  # it is in memory
        return not stream.seekable()


def _values(stream: BufferedReader) -> Iterator[Found | None]:
    """Yield the stream's JSON values, and None before each read that may block."""
    scanner, pipe = Scanner(), _may_wait(stream)
    try:
        for text in _text(stream):
            yield from scanner.feed(text, waiting=pipe)
            if pipe:
                yield None
        yield from scanner.finish()
    except RecordError as error:
        yield Found(scanner.line, RecordError(f"{error}; reading stops"))
    except (OSError, EOFError, zlib.error) as cause:
        damage = RecordError(f"the file is damaged or cut short ({cause}); reading stops")
        yield Found(scanner.line, damage)


def read_records(stream: BufferedReader) -> Iterator[list[Entry]]:
    """Yield the stream's entries in order, in batches. A pipe's come as soon as they arrive."""
    batch: list[Entry] = []
    for found in _values(stream):
        if found:
            batch += _entries(found)
        if batch and (not found or len(batch) >= _BATCH):
            yield batch
            batch = []
    if batch:
        yield batch
