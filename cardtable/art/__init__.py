"""The look that the window and the pages share: colours, type and card faces."""
