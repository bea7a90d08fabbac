"""Determinized Monte Carlo search, which `master` and the review share."""
