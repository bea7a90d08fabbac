"""Swiss Jass: Chibre and Schieber."""
