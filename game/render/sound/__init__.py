"""Sound effects. None is recorded: `synthesis` makes each, and `speaker` plays it."""

from game.render.sound.speaker import Speaker

__all__ = ["Speaker"]
