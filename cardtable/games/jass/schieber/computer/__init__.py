"""Schieber's computer players: the levels, and the deal sampling and leaf values of its search."""
