"""The browser's pages, and the server that has them beside the protocol."""
