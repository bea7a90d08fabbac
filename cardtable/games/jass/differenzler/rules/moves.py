"""Differenzler's moves as integers: a card is its own number, and the predictions follow.

Before the first card, each seat predicts how many of the hand's 157 card points it will take.
"""

from cardtable.games.jass.cards import CARD_NAMES

ALL_POINTS = 157
PREDICT = len(CARD_NAMES)
"""This move predicts no points, and each further point adds one to it."""
MOVE_NAMES = (*CARD_NAMES, *(f"predict {points}" for points in range(ALL_POINTS + 1)))
