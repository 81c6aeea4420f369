"""Movement: where a Model may go, and moving it there, by choice or by force."""
