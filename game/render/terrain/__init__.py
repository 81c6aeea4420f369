"""Draws the table's ground, terrain and ruled rim."""

from game.render.terrain.board import Board

__all__ = ["Board"]
