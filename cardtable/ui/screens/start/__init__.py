"""These screens come before a match: the menu, and the dialog for deal codes."""
