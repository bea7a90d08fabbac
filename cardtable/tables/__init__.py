"""Running a match: seats, turns, computers and saving."""
