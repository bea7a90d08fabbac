"""This package has the pages for browsers, and the server for both them and the protocol."""
