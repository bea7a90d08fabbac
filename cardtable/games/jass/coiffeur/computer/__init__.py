"""Choosing a row, imagined deals and levels. The cards are played as in Schieber."""
