"""What the Jass games share: cards, contracts, tricks and their names."""
