"""What the games share: batches, the Game protocol, records and errors."""
