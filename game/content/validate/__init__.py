"""Checks and repairs of loaded game values and terrain."""
