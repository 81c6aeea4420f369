"""The animation of each kind of event. Importing a module registers it with `animate_event`."""

from game.render.playback.event_animations import (
    combat,
    foes,
    gear,
    goals,
    hunt,
    movement,
    optional_rules,
    stalking,
)
from game.render.playback.event_animations.registry import EventAnimation, animate_event

__all__ = [
    "EventAnimation",
    "animate_event",
    "combat",
    "foes",
    "gear",
    "goals",
    "hunt",
    "movement",
    "optional_rules",
    "stalking",
]
