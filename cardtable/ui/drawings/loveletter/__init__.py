"""Love Letter on velvet."""
