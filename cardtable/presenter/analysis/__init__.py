"""This package is the analysis board's presenter: all that it shows and does, as plain values."""
