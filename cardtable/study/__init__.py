"""This package holds reviews, puzzles, ratings, the course and the daily deal."""
