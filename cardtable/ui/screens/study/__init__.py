"""Looking back: History, replays, reviews and puzzles."""
