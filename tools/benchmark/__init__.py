"""Measures Huntfield's speed on this machine: `python -m tools.benchmark`."""
