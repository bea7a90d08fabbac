"""Training of the Differenzler network."""
