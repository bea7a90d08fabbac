"""What History gives out is written to new files, by default in the person's documents folder."""

from collections.abc import Iterable
from datetime import datetime
from pathlib import Path

import platformdirs

from cardtable.engine.errors import StorageError
from cardtable.language import _

RECORDS, HISTORY = ".jsonl", ".sqlite3"
"""These end the names of a file of records and of a History file."""


def file_name(suffix: str) -> str:
    """Return a new name for a file, which tells when it was made."""
    return f"cardtable-{datetime.now():%Y-%m-%d-%H%M%S-%f}{suffix}"


def json_lines(records: Iterable[str]) -> Iterable[bytes]:
    """Return the lines of a JSON Lines file with those records."""
    return (f"{record}\n".encode() for record in records)


def unusable(path: Path, error: OSError) -> StorageError:
    """Return the error that tells the person why a file can't be read or written."""
    return StorageError(_("{path} can't be used: {cause}.").format(path=path, cause=error.strerror))


def write_new(path: Path, parts: Iterable[bytes]) -> None:
    """Write a file whole or not at all. Raise a StorageError if that fails, or if it exists."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        file = path.open("xb")
        try:
            with file:
                file.writelines(parts)
        except OSError:
            path.unlink()
            raise
    except OSError as error:
        raise unusable(path, error) from error


def save_document(suffix: str, parts: Iterable[bytes]) -> Path:
    """Write a new file in the documents folder and return its path, or raise a StorageError."""
    write_new(path := platformdirs.user_documents_path() / file_name(suffix), parts)
    return path
