"""Training of the network that chooses a row of Coiffeur's score sheet."""
