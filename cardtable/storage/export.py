"""History's exports are written to files in the person's documents folder."""

from collections.abc import Iterable
from datetime import datetime
from pathlib import Path

import platformdirs

from cardtable.engine.errors import StorageError
from cardtable.language import _


def export(records: Iterable[str]) -> Path:
    """Write the records to a new JSON Lines file and return its path, or raise a StorageError."""
    name = f"cardtable-{datetime.now():%Y-%m-%d-%H%M%S-%f}.jsonl"
    path = platformdirs.user_documents_path() / name
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.writelines(f"{record}\n" for record in records)
    except OSError as error:
        message = _("{path} can't be used: {cause}.")
        raise StorageError(message.format(path=path, cause=error.strerror)) from error
    return path
