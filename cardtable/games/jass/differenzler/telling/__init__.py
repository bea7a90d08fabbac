"""Beats and sentences, for any client to draw."""
