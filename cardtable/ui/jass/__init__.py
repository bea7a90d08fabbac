"""Jass on screen."""
