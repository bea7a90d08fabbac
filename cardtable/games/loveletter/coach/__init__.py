"""This package has what Love Letter's review measures, and what its coach teaches."""
