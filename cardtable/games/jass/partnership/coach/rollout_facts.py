"""The facts that a review reads from its rollouts of a Jass in two teams, beside their result.

A review plays each move on over sampled deals. The means of these facts, such as who took the
trick, let the coach say why one move did better. "Match" here means taking all nine tricks.
"""

from typing import Any

import numpy as np

from cardtable.engine.batch import Array
from cardtable.games.jass.cards import BIT_OR_0, POINTS, TRUMPS, cards_in
from cardtable.games.jass.review import trick_winners
from cardtable.games.jass.state import TrickView


def home(card: int) -> str:
    """Return the name of the fact that the viewer's team ends up taking this card of its hand."""
    return f"home {card}"


def trick_facts(
    view: TrickView, ends: Any, match: Array, owners: Array | float = 0
) -> dict[str, Array]:
    """Return each fact by name, with a value for each rollout in `ends` from a view of one row.

    `match` is the chance of all nine tricks, as [rollout, team]. `owners` is the chance that team 0
    takes a card that is still in a hand, as [rollout, card].
    """
    seat, trick = view.seat[0], view.played_count[0] // 4
    team, taken_by = seat & 1, trick_winners(ends)
    ours = taken_by & 1 == team
    facts = {
        "trick": ours[:, trick],
        "match": match[:, team],
        "match_against": match[:, 1 - team],
        "card_points": ends.card_points[:, team],
    }
    if view.contract[0] < 0:
        return facts
    cards, trumps = ends.plays[:, 4 * trick : 4 * trick + 4], TRUMPS[view.contract[0]]
    is_trump, later = BIT_OR_0[cards] & trumps != 0, BIT_OR_0[ends.plays[:, 4 * trick + 4 :]]
    by_rivals = (later * (ends.players[:, 4 * trick + 4 :] & 1 != team)).sum(1)
    rivals_cards = by_rivals | ends.hands[:, 1 - team] | ends.hands[:, 3 - team]
    facts |= {
        "trick_points": POINTS[view.contract[0], cards].sum(1) * ours[:, trick],
        "partner": taken_by[:, trick] == seat ^ 2,
        "trumped": ~ours[:, trick] & ~is_trump[:, 0] & is_trump.any(1),
        "drawn": rivals_cards & trumps == 0,
    }
    expected = np.broadcast_to(abs(team - np.asarray(owners)), (len(ends), 36))
    for card in cards_in(int(view.hand[0])):
        fell = ends.plays == card
        in_our_trick = ours[np.arange(len(ends)), fell.argmax(1) // 4]
        facts[home(card)] = np.where(fell.any(1), in_our_trick, expected[:, card])
    return facts
