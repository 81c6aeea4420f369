"""Reads Tiled maps, starting from `reader.read_map`.

`parser` turns either format into a tree of `nodes`. Its `layers` hold objects, and the tiles that
`tile_layers` loads with pytmx. Those become the map's `art`, and its `terrain_features` as
`terrain_classes` classifies them.
"""
