"""Swiss Jass, a family of trick-taking games for four seats and 36 cards.

The games are the packages `schieber`, `coiffeur` and `differenzler`, and none imports another. The
modules here hold what all three share, and `partnership` what the two team games share.
"""
