"""The ideas and reasons that the coach gives for a card."""
