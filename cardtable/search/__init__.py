"""This package is the determinized Monte Carlo search that `master` and the review share."""
