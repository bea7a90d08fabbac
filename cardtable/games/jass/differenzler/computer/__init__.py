"""Differenzler's computer players: the levels, the network's input, a script and the search."""
