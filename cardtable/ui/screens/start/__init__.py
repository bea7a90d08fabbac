"""These screens come before a match: the menu, and the sheet for deal codes."""
