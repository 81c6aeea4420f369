"""Input and overlays for any screen that shows the table: camera, ruler and paths."""
