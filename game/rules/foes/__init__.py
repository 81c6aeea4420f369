"""Minions and Adversaries, which play themselves (F1-F6)."""
