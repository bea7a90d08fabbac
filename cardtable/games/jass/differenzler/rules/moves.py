"""Moves as integers: a card is its own number, and the predictions follow."""

from cardtable.games.jass.cards import CARD_NAMES

ALL_POINTS = 157
PREDICT = len(CARD_NAMES)
"""The move that predicts no points. Each point adds one."""
MOVE_NAMES = (*CARD_NAMES, *(f"predict {points}" for points in range(ALL_POINTS + 1)))
