"""This module words the daily deal's result, and the days on which it was played."""

from cardtable.engine.viewer import Viewer


def streak_text(viewer: Viewer, days: int) -> str:
    """Return the length of a streak in words."""
    return viewer.counted("{count} day in a row", "{count} days in a row", days)
