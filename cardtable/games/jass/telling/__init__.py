"""This package presents trick play to a person, in the words and animations of every Jass game."""
