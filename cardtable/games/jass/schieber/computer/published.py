"""The input of the published JassFormer: 96 tokens from a vocabulary of 128.

It was laid out for Chibre. Obenabe and Undenufe take two spare words; house rules it can't see.
"""

import numpy as np

from cardtable.engine.batch import Array, seats_from
from cardtable.games.jass.cards import unpack
from cardtable.games.jass.schieber.computer.features import chances
from cardtable.games.jass.schieber.rules.view import View

VERSION = "published-1"
TOKENS = 96
VOCABULARY = 128

_PAD, _CLS = 0, 1
_SECTION, _CARD, _SEAT, _TEAM, _CONTRACT, _FLAG, _CONFIDENCE, _NUMBER = 2, 7, 43, 47, 49, 56, 60, 71


def _numbers(values: Array) -> Array:
    return _NUMBER + np.minimum(values, VOCABULARY - _NUMBER - 1)


def features(view: View) -> Array:
    count, seat = len(view), view.seat[:, None]
    rows, teams = np.arange(count)[:, None], seats_from(view.seat, 2)
    done = view.played_count[:, None]
    cards = np.where(view.plays >= 0, _CARD + view.plays, _PAD)
    tokens = np.zeros((count, TOKENS), np.int64)
    tokens[:, 0] = _CLS
    tokens[:, [1, 10, 20, 27, 68]] = _SECTION + np.arange(5)

    tokens[:, 2] = _FLAG + (view.contract >= 0)
    tokens[:, 3] = _FLAG + 2 + view.pushed
    tokens[:, 4] = _SEAT + (view.caller - view.seat) % 4
    tokens[:, 5] = _CONTRACT + 1 + view.contract
    tokens[:, 6:8] = _numbers(view.score[rows, teams] // 10)
    tokens[:, 8:10] = _numbers(view.totals[rows, teams] // 100)

    hand = np.sort(np.where(unpack(view.hand), np.arange(36), 36), axis=1)[:, :9]
    tokens[:, 11:20] = np.where(hand < 36, _CARD + hand, _PAD)

    trick = np.minimum(done & ~3, 32) + np.arange(3)
    tokens[:, 21:27:2] = (_SEAT + (view.players[rows, trick] - seat) % 4) * (trick < done)
    tokens[:, 22:27:2] = cards[rows, trick]

    # A trick's winner is whoever leads the next.
    leaders = view.players[:, 4::4]
    winners = np.where(leaders >= 0, leaders, view.turn[:, None])
    past = np.dstack([cards[:, :32].reshape(count, 8, 4), _TEAM + (winners - seat) % 2])
    tokens[:, 28:68] = (past * (np.arange(8) < done // 4)[..., None]).reshape(count, 40)

    others = seats_from(view.seat, 4)[:, 1:]
    chance = chances(view.possible[rows, others], view.hand_sizes[rows, others])
    in_melds = unpack(view.shown[rows, others] & view.possible[rows, others])
    likeliest = np.argsort(-(chance + in_melds), axis=2, kind="stable")[..., :4]
    sure = np.take_along_axis(chance, likeliest, 2)
    pairs = (
        np.stack([_CARD + likeliest, _CONFIDENCE + np.rint(10 * sure)], 3) * (sure > 0)[..., None]
    )
    whose = np.broadcast_to(_SEAT + np.arange(1, 4)[:, None], (count, 3, 1))
    tokens[:, 69:] = np.dstack([whose, pairs.reshape(count, 3, 8)]).reshape(count, 27)
    return tokens
