"""The networks' features, imagined deals, scripts and levels."""
