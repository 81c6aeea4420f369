"""Batch simulation: many games between bots, and their statistics."""
