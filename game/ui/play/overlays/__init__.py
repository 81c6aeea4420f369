"""Overlays drawn on the table while an order is being planned."""
