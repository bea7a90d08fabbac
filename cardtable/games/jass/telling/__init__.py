"""The beats and sentences of trick play, for every kind of Jass."""
