"""Reviews, puzzles, ratings, the course and the daily deal."""
