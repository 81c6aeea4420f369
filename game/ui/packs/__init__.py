"""The Packs and their builder.

`screen` lists them, and `collection` has their files. `builder` edits one on a `workbench`: its
`roster`, its pages of `training` and of `wares` (which `shelves` draws), and the `reckoning`.
"""

from game.ui.packs.screen import PacksScreen

__all__ = ["PacksScreen"]
