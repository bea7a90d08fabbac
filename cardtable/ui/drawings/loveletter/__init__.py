"""This package draws the Love Letter table."""
