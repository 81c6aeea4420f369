"""Proof cards: pictures that show why a verdict on range, sight or a route is so."""

from game.render.proof.card import png_bytes, proof_card
from game.render.proof.side_view import draw_side_view
from game.render.proof.verdict_overlay import draw_finding, draw_verdict

__all__ = ["draw_finding", "draw_side_view", "draw_verdict", "png_bytes", "proof_card"]
