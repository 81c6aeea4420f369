"""The table rules that a scenario's data picks from."""
