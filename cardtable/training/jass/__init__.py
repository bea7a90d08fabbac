"""Training JassFormer."""
