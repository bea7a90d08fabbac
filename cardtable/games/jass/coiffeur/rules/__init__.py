"""States, moves, views, events and notation."""
