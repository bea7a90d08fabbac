"""This package draws the table that all Jass games share, and Schieber's additions to it."""
