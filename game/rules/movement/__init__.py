"""Where a Model may go, and its going there, by choice or by force."""
