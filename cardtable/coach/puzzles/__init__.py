"""This package has the bundled puzzles: how they are mined and packed, chosen and rated."""
