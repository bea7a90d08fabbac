"""A miner appends what it finds to a work file, a line at a time, so it can stop at any moment."""

from pathlib import Path
from typing import TypeVar

import msgspec

from cardtable.engine.errors import StorageError

_T = TypeVar("_T")


def _whole_lines(path: Path) -> bytes:
    """Return the file without a last line that was cut short, or is still being written."""
    content = path.read_bytes() if path.exists() else b""
    return content[: content.rfind(b"\n") + 1]


def read(path: Path, kind: type[_T]) -> list[_T]:
    """Return the file's entries, or none if there is no file. Damage raises a StorageError."""
    try:
        return msgspec.json.Decoder(kind).decode_lines(_whole_lines(path))
    except (OSError, msgspec.MsgspecError) as error:
        raise StorageError(f"the work file {path} can't be read: {error}") from error


def resume(path: Path, kind: type[_T]) -> list[_T]:
    """Return the file's entries, and make it ready for more. A missing one is made."""
    entries = read(path, kind)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("ab") as file:
            file.truncate(len(_whole_lines(path)))
    except OSError as error:
        raise StorageError(f"the work file {path} can't be written: {error}") from error
    return entries


def append(path: Path, entry: msgspec.Struct) -> None:
    """Add an entry to a file that has been resumed."""
    with path.open("ab") as file:
        file.write(msgspec.json.encode(entry) + b"\n")
