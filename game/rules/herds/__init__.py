"""Herds: where they start and how they run (H5, H6, H10-H14)."""
