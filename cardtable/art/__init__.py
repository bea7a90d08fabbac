"""This package has the look that the window and the browser pages share: colours, type, cards."""
