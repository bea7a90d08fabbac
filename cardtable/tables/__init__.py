"""This package runs a match: its seats and turns, the computers' moves, and saving."""
