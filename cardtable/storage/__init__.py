"""This package holds the saved games, the settings, and the reader of record files."""
