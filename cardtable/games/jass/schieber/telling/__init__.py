"""This package presents Schieber to a person, in words and animation steps for any client."""
