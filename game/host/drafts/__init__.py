"""Editing a scene.

A `Draft` holds the scene and its history. The edits are pure functions: `cast` has those of the
Models and the question, `pieces` those of the terrain, and `shapes` their arithmetic. `kept`
writes scenes to files, and `starter` is the first of all.
"""

from game.host.drafts.draft import Draft

__all__ = ["Draft"]
