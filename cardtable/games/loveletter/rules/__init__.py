"""This package has Love Letter's rules: its states, moves, views, events and notation."""
