"""The review of a hand, and what is built on it: lessons, the course, puzzles and ratings."""
