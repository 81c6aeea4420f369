"""Remakes the pictures of the README, the docs and the rulebook from the real game.

python -m tools.pictures [NAME ...] [--out FOLDER]
"""
