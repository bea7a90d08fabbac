"""Love Letter on screen."""
