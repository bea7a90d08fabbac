"""The fullest states of the app's start page, settings and analyses."""

import time
from datetime import date, timedelta
from unittest.mock import patch

import numpy as np

from cardtable.coach import daily
from cardtable.coach.rating import Ratings
from cardtable.games import GAMES
from cardtable.storage.settings import Setup
from cardtable.tables.local import LocalTable
from tests.web.app.test_analysis import played
from tests.web.app.test_start import finish


def pages(visitor):
    store, profile = visitor.store, visitor.app.profile
    profile.change("has_played", None)
    # Only an iPhone's browser shows the advice to install, and the measurement has no such class.
    html = visitor.open("").html
    yield "first launch", html
    yield "first launch on an iPhone", html.replace('<body class="', '<body class="in-ios-tab ')
    yield "no analyses", visitor.open("analysis?saved").html
    for back in range(2):
        finish(daily.table(store, Setup("jass"), date.today() - timedelta(back)))
    for game in GAMES:
        LocalTable.new(Setup(game, level="easy"), store)
    profile.change("learnt", {"jass": [each.name for each in GAMES["jass"].course[:3]]})
    ratings = Ratings(time.time() - 86_400 * np.arange(40.0)[::-1], np.linspace(1100, 1700, 40))
    with (
        patch.object(Ratings, "stored", return_value=ratings),
        patch.object(store.puzzles, "counts", return_value={"": 120}),
    ):
        for game in reversed(GAMES):
            profile.change("game", game)
            yield f"start of {game}", visitor.open("").html
    for show in ("configure", "rules", "code"):
        yield show, visitor.open(f"?show={show}").html
    yield "wrong code", visitor.submit(code="ABC").html
    yield "settings", visitor.open("settings").html
    for seed, game in enumerate([*GAMES] * 2):
        store.analyses.save(played(seed, game))
    yield "analyses", visitor.open("analysis?saved").html
    yield "empty board", visitor.open("analysis").html
