"""Scene editing: pure edit functions, an undo stack, and saved and default scenes."""
