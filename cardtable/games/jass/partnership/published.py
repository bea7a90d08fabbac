"""The input of the published JassFormer, the first design of the network that plays Jass.

A seat's view becomes 96 tokens from a vocabulary of 128 words. The layout was made for Chibre, the
rules in which a suit is always trump. Obenabe and Undenufe, the contracts without trumps, take two
spare words, and house rules it can't see. Seats and teams count from the viewer on, and a place
with nothing to say holds the padding word. "Pushed" means that the call was left to the partner.

    0      start          the class token, which the heads read
    1      game_mark      each mark is a word that opens a section
    2      called
    3      pushed
    4      caller
    5      contract
    6-7    score          by team, in tens
    8-9    totals         by team, in hundreds
    10     hand_mark
    11-19  hand
    20     trick_mark
    21-26  trick          the open one: seat and card, three times
    27     history_mark
    28-67  history        eight tricks: four cards, and the team that took them
    68     beliefs_mark
    69-95  beliefs        each other seat, then its four likeliest cards with their chances
"""

import numpy as np

from cardtable.engine.batch import Array, seats_from
from cardtable.games.jass.cards import unpack
from cardtable.games.jass.partnership.features import holder_chances
from cardtable.games.jass.partnership.state import View

VERSION = "published-1"
TOKENS = 96
VOCABULARY = 128
HAND, HISTORY, BELIEFS = slice(11, 20), slice(28, 68), slice(69, 96)

PAD, _CLS = 0, 1
_SECTION, CARD, _SEAT, _TEAM, CONTRACT, _FLAG, _CONFIDENCE, _NUMBER = 2, 7, 43, 47, 49, 56, 60, 71


def _numbers(values: Array) -> Array:
    return _NUMBER + np.minimum(values, VOCABULARY - _NUMBER - 1)


def _beliefs(view: View) -> Array:
    """Return the words for each other seat and its four likeliest cards, as [row, 27]."""
    at = np.arange(len(view))[:, None], seats_from(view.seat, 4)[:, 1:]
    chance = holder_chances(view.possible[at], view.hand_sizes[at])
    in_melds = unpack(view.shown[at] & view.possible[at])
    likeliest = np.argsort(-(chance + in_melds), axis=2, kind="stable")[..., :4]
    sure = np.take_along_axis(chance, likeliest, 2)
    tokens = np.empty((len(view), 3, 9), np.int64)
    whose, cards, confidences = tokens[..., 0], tokens[..., 1::2], tokens[..., 2::2]
    whose[:] = _SEAT + np.arange(1, 4)
    cards[:] = (CARD + likeliest) * (sure > 0)
    confidences[:] = (_CONFIDENCE + np.rint(10 * sure)) * (sure > 0)
    return tokens.reshape(-1, 27)


def _tokens(view: View) -> dict[str, Array]:
    count, seat, done = len(view), view.seat[:, None], view.played_count[:, None]
    rows, teams = np.arange(count)[:, None], seats_from(view.seat, 2)
    cards = np.where(view.plays >= 0, CARD + view.plays, PAD)
    hand = np.sort(np.where(unpack(view.hand), np.arange(36), 36), axis=1)[:, :9]
    trick = np.minimum(done & ~3, 32) + np.arange(3)
    players = (_SEAT + (view.players[rows, trick] - seat) % 4) * (trick < done)
    # A trick's winner is whoever leads the next.
    leaders = view.players[:, 4::4]
    winners = np.where(leaders >= 0, leaders, view.turn[:, None])
    past = np.dstack([cards[:, :32].reshape(count, 8, 4), _TEAM + (winners - seat) % 2])
    mark = np.full(count, _SECTION)
    return {
        "start": np.full(count, _CLS),
        "game_mark": mark,
        "called": _FLAG + (view.contract >= 0),
        "pushed": _FLAG + 2 + view.pushed,
        "caller": _SEAT + (view.caller - view.seat) % 4,
        "contract": CONTRACT + 1 + view.contract,
        "score": _numbers(view.score[rows, teams] // 10),
        "totals": _numbers(view.totals[rows, teams] // 100),
        "hand_mark": mark + 1,
        "hand": np.where(hand < 36, CARD + hand, PAD),
        "trick_mark": mark + 2,
        "trick": np.dstack([players, cards[rows, trick]]).reshape(count, 6),
        "history_mark": mark + 3,
        "history": (past * (np.arange(8) < done // 4)[..., None]).reshape(count, 40),
        "beliefs_mark": mark + 4,
        "beliefs": _beliefs(view),
    }


def features(view: View) -> Array:
    """Return the words of the view, as [row, token]."""
    return np.column_stack(list(_tokens(view).values()))
