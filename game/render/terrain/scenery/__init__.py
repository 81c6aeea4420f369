"""Procedural scenery for each style of terrain piece: woods, walls, water and the rest."""
