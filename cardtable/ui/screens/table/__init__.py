"""These screens are for playing at a table."""
