"""A player of ours against ChallengePlayer of the package `schieber`, on duplicate deals.

Our engine is the referee, and tells ChallengePlayer which cards are legal.
"""

import sys

import numpy as np
from schieber.card import Card
from schieber.player.challenge_player.challenge_player import ChallengePlayer
from schieber.suit import Suit
from schieber.trumpf import Trumpf

from cardtable.analysis.arena import duplicate, summarise
from cardtable.games import make_game, make_player
from cardtable.games.jass.cards import cards_in
from cardtable.games.jass.partnership.moves import FIRST_CALL

SUITS = "SHIELD", "ROSE", "BELL", "ACORN"
CALLS = [Trumpf[name] for name in (*SUITS, "OBE_ABE", "UNDE_UFE", "SCHIEBEN")]
CARDS = [Card(Suit[suit], value) for suit in SUITS for value in range(6, 15)]


def status(view, count):
    """What the package's own game would tell its players after `count` cards."""
    plays = zip(view.players[0, :count].tolist(), view.plays[0, :count], strict=True)
    played = [{"player_id": seat, "card": str(CARDS[card])} for seat, card in plays]
    return {
        "stiche": [{"played_cards": played[at : at + 4]} for at in range(0, count - 3, 4)],
        "table": played[count - count % 4 :],
        "trumpf": CALLS[view.contract[0]].name,
        "geschoben": bool(view.pushed[0]),
    }


class Challenger:
    def choose(self, view, rng):
        return np.array([self._move(view.take([row])) for row in range(len(view))])

    def _move(self, view):
        """The player keeps a memory, which is rebuilt by telling it the hand again."""
        seat, count = int(view.seat[0]), int(view.played_count[0])
        player = ChallengePlayer(seed=1)
        player.id = seat
        for card in cards_in(int(view.hand[0] | view.played[0, seat])):
            player.set_card(CARDS[card])
        if view.contract[0] < 0:
            return FIRST_CALL + CALLS.index(next(player.choose_trumpf(bool(view.pushed[0]))))
        caller = view.caller[0]
        player.role = {0: "Trumpf", 2: "Partner"}.get((seat - caller) % 4, "Off")
        for index in range(count):
            mover, card = int(view.players[0, index]), CARDS[view.plays[0, index]]
            if mover == seat:
                player.cards.remove(card)
            player.move_made(mover, card, status(view, index))
        legal = [CARDS[card] for card in view.legal[0].nonzero()[0]]
        player.allowed_cards = lambda state: legal
        card = next(player.choose_card(status(view, count)))
        if card not in legal:
            self.illegal += 1
            card = legal[0]
        return CARDS.index(card)

    illegal = 0


if __name__ == "__main__":
    name = sys.argv[1] if len(sys.argv) > 1 else "jassformer"
    for options in ({}, {"melds": False, "stoeck": False}):
        game, rival = make_game("jass", "schieber-simple", options=options), Challenger()
        ours = make_player(name, game)
        results = duplicate(game, [ours, rival, ours], 2000, [1001])
        scored, whole = results[..., 2].sum(1), results[..., 3].sum(1)
        result = summarise(results)
        error = 1.96 * np.std(scored - result.points * whole) / whole.mean() / len(whole) ** 0.5
        print(f"{options}: {result.points:.1%} ± {error:.1%} of the points, {result}")
        print(f"illegal choices of ChallengePlayer: {rival.illegal}")
