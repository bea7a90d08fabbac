"""This package has online play: the protocol, the server's tables and the client."""
