"""This package presents Differenzler to a person, in words and animation steps for any client."""
