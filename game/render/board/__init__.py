"""The table itself: its ground, its terrain and its rim."""

from game.render.board.board import Board

__all__ = ["Board"]
