"""These tabs choose the game on the Learn and Progress screens."""

from collections.abc import Callable, Sequence

from cardtable.ui.app import App
from cardtable.ui.kit import Box, Frame, around
from cardtable.ui.kit.widgets import choice


def draw_tabs(
    ui: Frame, app: App, page: Box, games: Sequence[str], chosen: str, pick: Callable[[str], object]
) -> None:
    """Draw a tab for each game beside the title, above the `page`'s box."""
    names = {game: app.teller(app.settings.setup_for(game).make_game()).menu_name for game in games}
    place = around((page.centerx - 18, page.y - 48), min(120 * len(names), 620), 44)
    choice(ui, "game", place, names, chosen, pick)
