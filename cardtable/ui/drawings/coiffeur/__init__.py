"""Coiffeur: the Jass table beside a slate of rows."""
