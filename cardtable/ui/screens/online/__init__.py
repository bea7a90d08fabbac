"""These screens are for playing with other people over a network."""
