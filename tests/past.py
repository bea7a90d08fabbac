"""Builds a stored past, for the tests of the window and of the pages."""

import time
from datetime import date, timedelta
from unittest.mock import patch

from cardtable.coach.evaluation import judge_name
from cardtable.games import review_model_of
from cardtable.storage.puzzles import Puzzle
from cardtable.storage.settings import Setup
from cardtable.tables.local import local_names
from tests.support import rng


def store_a_past(store, match, hands=260):
    """Store three months of reviewed hands, in which the person gets better, and of daily deals."""
    game, generator = match.game.name, rng()
    names = [each.name for each in review_model_of(match.game).ideas][6:13]
    for back in range(hands, 0, -1):
        day = date.today() - timedelta(back) if back < 22 and back not in (13, 19) else None
        stored = store.add_match(Setup.of(match.game), 0, local_names(match.game.players), day=day)
        with patch("time.time", return_value=time.time() - back / hands * 90 * 86_400):
            hand = store.save_hand(stored, match.progress(0)._replace(won=False), None)
        costs = {
            name: generator.exponential((7 - at) * (0.1 + back / hands))
            for at, name in enumerate(names)
        }
        costs[names[0]] = generator.exponential(6 - 5 * back / hands)
        store.reviews.report(hand, judge_name(match.game), sum(costs.values()), costs)
        if back < 8:
            store.puzzles.add(Puzzle(hand, 1), game, names[back % 3])
