"""Reads Tiled maps.

`parser` turns either format into a tree of `nodes`. Its `layers` hold objects and the tiles of
`tilesets`. Those become the map's `art`, and its `terrain_features` as `terrain_classes` classifies
them.
"""

from game.content.tiled.reader import read_map

__all__ = ["read_map"]
