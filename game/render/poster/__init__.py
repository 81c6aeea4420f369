"""The poster of a batch of games: histograms of their scores, and heat maps of their kills."""

from game.render.poster.histograms import ScoreHistogram
from game.render.poster.layout import Poster, poster_picture

__all__ = ["Poster", "ScoreHistogram", "poster_picture"]
