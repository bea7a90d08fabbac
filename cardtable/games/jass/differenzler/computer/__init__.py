"""The network's features, imagined deals, scripts and levels."""
