"""This package presents Coiffeur to a person, in words and animation steps for any client."""
