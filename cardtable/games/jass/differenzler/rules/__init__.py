"""Differenzler's rules: its states, moves, views, events and notation."""
