"""This module draws the days on which the daily deal was played, and notices a new day."""

from datetime import date

from cardtable.art.theme import CAPTION, GOLD, INK, NAME, ON_PAPER, ORANGE, SMALL, STRONG, Style
from cardtable.coach import daily
from cardtable.presenter.daily import CalendarWords
from cardtable.ui.app import App, Scene
from cardtable.ui.kit import Box, Frame, Point, around, columns
from cardtable.ui.kit.prose import figure_with


class DatedScene(Scene):
    """Screens that show what is due today derive from this, to read it again at midnight."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._day = date.today()

    def tick(self) -> None:
        if self._day != (today := date.today()):
            self._day, self.app.dirty = today, True
            self.uncovered()


def draw_open_day(ui: Frame, centre: Point, size: float) -> None:
    """Draw the dashed ring that marks today while its deal is not yet played."""
    dash = f'<path d="M{size / 2 - size / 14} 1h{size / 7}" stroke="{INK}" stroke-width="1.5"/>'
    turns = (
        f'<g transform="rotate({a} {size / 2} {size / 2})">{dash}</g>' for a in range(0, 360, 30)
    )
    ui.vector(around(centre, size), "".join(turns))


def draw_streak(ui: Frame, box: Box, calendar: daily.Calendar, words: CalendarWords) -> None:
    """Draw four weeks, with the running streak in gold and earlier days played in pale gold."""
    today, played, y = calendar.today, calendar.played, box.y + 18
    ui.icon("flame", (box.x + 11, y), ORANGE, 28)
    count, unit = words.streak.split(" ", 1)
    figure_with(ui, (box.x + 32, y), (count, Style(32, 700), INK), (unit, NAME, INK), 210)
    ui.text(words.best, (box.right, y + 4), SMALL, ON_PAPER.quiet, "right", 84)
    places = columns(Box(box.x, box.y + 68, box.w, 30), 7)
    for name, place in zip(words.weekdays, places, strict=True):
        ui.text(name, (place.centerx, box.y + 54), CAPTION, ON_PAPER.quiet, "centre")
    for index, day in enumerate(calendar.days):
        x, y = places[index % 7].move(0, 35 * (index // 7)).center
        if day in calendar.streak:
            ui.box(Box(x - 15, y - 15, 30 + places[0].w * calendar.joins_next(day), 30), GOLD, 15)
        elif day in played:
            ui.disc((x, y), 30, "#F2E1B5")
        elif day == today:
            draw_open_day(ui, (x, y), 30)
        style, colour = (STRONG, INK) if day in played or day == today else (SMALL, ON_PAPER.quiet)
        ui.text(str(day.day), (x, y), style, colour if day <= today else ON_PAPER.line, "centre")
