"""Training the Differenzler network."""
