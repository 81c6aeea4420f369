"""Range & Sight: a sandbox in which Models and terrain are placed freely, to test range
and sight.
"""

from game.ui.sandbox.screen import SandboxScreen

__all__ = ["SandboxScreen"]
