"""Training of the Love Letter networks."""
