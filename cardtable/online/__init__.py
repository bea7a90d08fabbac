"""Playing with other people: the protocol, the server and the client."""
