"""Training the Love Letter network."""
