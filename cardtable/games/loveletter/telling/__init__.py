"""This package presents Love Letter to a person, in words and animation steps for any client."""
