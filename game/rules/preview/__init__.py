"""Predictions of what an order, a Foe or a herd would do. None rolls a die."""
