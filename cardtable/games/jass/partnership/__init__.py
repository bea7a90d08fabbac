"""Card play in two teams, which Schieber and Coiffeur share: its computers and its lessons.

A position is described in Schieber's terms. Coiffeur's has no target, and no points for melds or
for Stöck (the king and queen of trumps).
"""
