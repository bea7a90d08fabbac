"""This package has Love Letter's computer players, with their features and search model."""
