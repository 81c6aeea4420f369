"""Mouse and keyboard input on the play screen."""
