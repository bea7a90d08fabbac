"""Training of JassFormer, the network that plays Schieber (`cardtable train jass`)."""
