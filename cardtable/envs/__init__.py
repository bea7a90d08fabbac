"""Environments for other people's training code. Neither needs torch."""
