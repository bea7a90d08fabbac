"""Drawing, motion, sound and controls. Nothing here knows a game."""
