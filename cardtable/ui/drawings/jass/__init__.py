"""Jass on felt."""
