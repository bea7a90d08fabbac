"""The levels below the network: players who know the book, and little more."""

from dataclasses import replace

import numpy as np

from cardtable.engine.batch import Array, Rng
from cardtable.games.jass import conventions
from cardtable.games.jass.view import View as JassView
from cardtable.games.loveletter.cards import BIT, NO_CARD, ONE_HOT
from cardtable.games.loveletter.rules import Edition
from cardtable.games.loveletter.view import View as LoveLetterView
from cardtable.players.base import best_by_lot
from cardtable.players.counter import Counter
from cardtable.players.network import Network


class ByTheBook:
    """Plays Jass by the conventions alone."""

    def choose(self, view: JassView, rng: Rng) -> Array:
        return best_by_lot(conventions.preferences(view), view.legal, rng)


class ClubPlayer:
    """Plays Jass by the conventions, but takes the network's move where they are badly wrong."""

    _BADLY_WRONG = 9.0

    def __init__(self, network: Network) -> None:
        self.network = network

    def choose(self, view: JassView, rng: Rng) -> Array:
        logits, usual = self.network.logits(view), ByTheBook().choose(view, rng)
        logits[np.arange(len(view)), usual] += self._BADLY_WRONG
        return logits.argmax(1)


class Forgetful:
    """Plays Love Letter on a whim, without counting cards, but never gives up the Princess."""

    _WHIM = 0.08

    def __init__(self, edition: Edition) -> None:
        self.copies, self.counter = np.array(edition.copies), Counter(edition)

    def choose(self, view: LoveLetterView, rng: Rng) -> Array:
        # It remembers a card that it has just been shown, and sees when the last copy is gone.
        shown = view.looked[np.arange(len(view)), view.seat] & (view.known != NO_CARD)
        unseen = (self.copies - ONE_HOT[view.hand].sum(1)) * (view.left > ONE_HOT[view.hand].sum(1))
        possible = np.where(shown, view.possible, ((unseen > 0) @ BIT[:10])[:, None])
        worth = self.counter.worth(replace(view, possible=possible, unseen=unseen))
        return best_by_lot(worth + rng.uniform(0, self._WHIM, worth.shape), view.legal, rng)
