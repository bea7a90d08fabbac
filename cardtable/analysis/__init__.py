"""Measuring players and judging records."""
