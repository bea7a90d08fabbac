"""Before a match: the menu and deal codes."""
