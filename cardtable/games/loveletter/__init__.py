"""Love Letter: the classic and the 2019 edition."""
