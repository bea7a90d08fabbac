"""Coiffeur's computer players. They choose rows in their own way, and play cards as in Schieber."""
