"""In a browser, this module takes polib's place, since the build has compiled the translations."""

from pathlib import Path
from types import SimpleNamespace


def pofile(path: str, encoding: str) -> SimpleNamespace:
    """Return what gives the compiled form of that .po file."""
    return SimpleNamespace(to_binary=Path(path).with_suffix(".mo").read_bytes)
