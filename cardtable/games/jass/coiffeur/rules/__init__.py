"""Coiffeur's rules: its sheet, states, moves, views, events and notation."""
