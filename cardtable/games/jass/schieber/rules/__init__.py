"""Schieber's rules: its rule sets, states, moves, views, events and notation."""
