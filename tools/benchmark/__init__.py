"""How fast Huntfield is on this machine: `python -m tools.benchmark`."""
