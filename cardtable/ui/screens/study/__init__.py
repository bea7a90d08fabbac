"""These screens are for stored matches and learning: History, replays, the coach and puzzles."""
