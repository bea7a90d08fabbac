"""This module words the matches and hands that History lists, and its charts."""

from cardtable.language import _


def mistakes_note(count: int | None) -> str:
    """Return a hand's count of mistakes in words, or "" if it has no review."""
    return "" if count is None else _("Mistakes: {count}").format(count=count)
