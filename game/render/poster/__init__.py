"""The picture of many games: `spreads` draws how their scores fell, and `heat` where Models did."""

from game.render.poster.layout import Poster, poster_picture
from game.render.poster.spreads import Spread

__all__ = ["Poster", "Spread", "poster_picture"]
