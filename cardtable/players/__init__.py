"""Computer players. Each sees a view, never the state."""
