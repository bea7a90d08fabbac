"""Card play in two teams, which Schieber and Coiffeur share: its computers and its lessons.

A position is described in Schieber's terms. Coiffeur's has no melds, no Stöck and no target.
"""
