"""The list of Packs, and the Pack builder.

`screen` lists them, and `pack_files` stores them. `builder` edits one through `draft_editor`, with
its `member_list`, `shop` and `stat_panels`.
"""

from game.ui.packs.screen import PacksScreen

__all__ = ["PacksScreen"]
