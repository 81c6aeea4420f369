"""The game's noises. None is recorded: `recipes` makes each from `waves`, and `speaker` plays."""

from game.render.sound.speaker import Speaker

__all__ = ["Speaker"]
