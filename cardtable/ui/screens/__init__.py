"""The screens and sheets that both games share."""
