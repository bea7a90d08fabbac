"""Training the network that chooses Coiffeur's rows."""
