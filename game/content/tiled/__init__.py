"""Reads Tiled maps.

A file of either format becomes a tree of `nodes`. Its `layers` give `tilesets`' tiles and
`objects`, each with its `placement`. Those become the map's `art`, and its terrain `pieces`,
whose `classes` are read with the `vocabulary`.
"""

from game.content.tiled.reader import read_map

__all__ = ["read_map"]
