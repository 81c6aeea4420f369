"""Range & Sight: a table on which anything can be put anywhere, and asked what it sees.

The `screen` lays out a `bench`, which holds the draft and what is picked. On the `rail` are the
`overlays` and the `tools` (`measuring`, `placing` and `watching` have the rest), whose `drags` are
begun by a `touch`. `answer` gives the verdict, and `readings` what a path comes to. The `inspector`
changes things by `entries` and `picking`. `opening` and `sharing` take scenes in and out.
"""

from game.ui.sandbox.screen import SandboxScreen

__all__ = ["SandboxScreen"]
