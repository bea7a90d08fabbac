"""These screens are the analysis board, which draws `presenter.analysis`, and its saved list."""
