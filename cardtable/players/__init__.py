"""This package has the computer players that games share. Each sees a view, never the state."""
