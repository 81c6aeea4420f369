"""Proof cards. `marks` draws a verdict on any stage, and `card` frames it with its words."""

from game.render.proof.card import png_bytes, proof_card
from game.render.proof.marks import draw_verdict

__all__ = ["draw_verdict", "png_bytes", "proof_card"]
