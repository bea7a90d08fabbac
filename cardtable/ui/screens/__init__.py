"""This package has the window's screens and dialogs, which all games share."""
