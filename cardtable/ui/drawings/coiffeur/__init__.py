"""This package draws Coiffeur: the Jass table beside a slate with a row for each contract."""
