"""The Long Winter's screens. `screen` shows the village, and the rest are its parts and dialogs."""
