"""This package checks records, advises on them, and measures players in the arena."""
