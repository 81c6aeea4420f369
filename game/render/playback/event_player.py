"""Plays a queue of events: keeps time, and applies each event partway through its animation."""

import math
from collections import deque
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from game.geometry import Point
from game.model.events import Attacked, Checked, Event, GameEnded, RoundBegan, RoundEnded
from game.model.table_state import Table
from game.model.terms import ModelId
from game.records.log_text import LogLine, describe
from game.render.playback.animations import (
    Animation,
    AnimationTime,
    FadeOut,
    FigurePose,
    ModelMotion,
    Slide,
    resting_pose,
)
from game.render.playback.event_animations import EventAnimation, animate_event
from game.render.playback.roll_summary import RollSummary, attack_roll, check_roll
from game.render.playback.sound_effects import SoundEffect, sounds_of

_TURN_SPEED = 18.0
"""Radians a second."""


class Playback:
    """Plays events against a lagging copy of the table, so Wounds drop when the arrow lands.

    Call `update` on every frame, busy or not: words and dice linger after their events.
    """

    def __init__(self, table: Table) -> None:
        self.table = table
        self.speed = 1.0
        self.reduced_motion = False
        """Things cut instead of sliding. Nothing is shown for any less time."""
        self.lines: list[LogLine] = []
        self.roll: RollSummary | None = None
        """The latest Attack or Check."""
        self.herds_moving = False
        self._queue: deque[Event] = deque()
        self._now = 0.0
        self._current = EventAnimation()
        self._unapplied: Event | None = None
        self._applies_at = self._ends_at = 0.0
        self._animations: list[tuple[Animation, float]] = []
        self._sounds: list[tuple[SoundEffect, float]] = []
        self._facings: dict[ModelId, float] = {}
        self._headings: dict[ModelId, float] = {}

    @property
    def busy(self) -> bool:
        return bool(self._queue) or self._unapplied is not None or self._now < self._ends_at

    @property
    def pending(self) -> int:
        """How many of the events that it was given are not yet on its table."""
        return len(self._queue) + (self._unapplied is not None)

    @property
    def focus(self) -> tuple[Point, ...]:
        """Where the action now playing is. Empty when idle."""
        return self._current.focus if self._now < self._ends_at else ()

    def enqueue(self, events: Iterable[Event]) -> None:
        self._queue.extend(events)

    def drop_queue(self) -> int:
        """Forgets the events that have not begun, and returns how many there were."""
        dropped = len(self._queue)
        self._queue.clear()
        return dropped

    def jump_to(self, table: Table, lines: Iterable[LogLine]) -> None:
        """Shows another moment of the game at once, and drops all that was playing."""
        self.table, self.lines, self.roll, self.herds_moving = table, list(lines), None, False
        self._unapplied, self._ends_at = None, self._now
        for pending in (self._queue, self._animations, self._sounds, self._facings, self._headings):
            pending.clear()

    def clear_roll(self) -> None:
        """Forgets the last roll, once the player has moved on."""
        self.roll = None

    def update(self, seconds: float) -> None:
        """Let time pass. What one event leaves of it goes to the next."""
        passed = seconds * self.speed
        before, self._now = self._now, self._now + passed
        while True:
            if self._applies_at <= self._now:
                self._apply_current()
            if self._ends_at > self._now or not self._queue:
                break
            self._begin(self._queue.popleft(), max(before, self._ends_at))
        self._animations = [
            (each, at) for each, at in self._animations if at + each.seconds > self._now
        ]
        self._turn_figures(math.pi if self.reduced_motion else _TURN_SPEED * passed)

    def skip(self) -> None:
        """Apply all that is queued at once, keeping the log and the last roll."""
        self._apply_current()
        while self._queue:
            self._begin(self._queue.popleft(), self._now)
            self._apply_current()
            self._animations.clear()
        self._animations.clear()
        self._sounds.clear()
        self._ends_at = self._now
        self._headings |= self._facings

    def take_sounds(self) -> list[SoundEffect]:
        """Returns the sounds that have come due since the last call. Skipped events have none."""
        due = [sound for sound, at in self._sounds if at <= self._now]
        self._sounds = [(sound, at) for sound, at in self._sounds if at > self._now]
        return due

    def active_animations(self) -> Iterator[tuple[Animation, AnimationTime]]:
        """The animations now playing, oldest first. Reduced motion freezes each half way."""
        for animation, start in self._animations:
            if start > self._now or (self.reduced_motion and isinstance(animation, ModelMotion)):
                continue
            elapsed = animation.seconds / 2 if self.reduced_motion else self._now - start
            yield animation, AnimationTime(elapsed, animation.seconds - elapsed)

    def poses(self, table: Table) -> list[FigurePose]:
        """How each Model of the table stands now, and each that is still fading from it."""
        motions = [
            (each, age) for each, age in self.active_animations() if isinstance(each, ModelMotion)
        ]
        fading = {motion.model for motion, _ in motions if isinstance(motion, FadeOut)}
        poses = {
            id: resting_pose(table, model)
            for id, model in table.models.items()
            if model.on_table or id in fading
        }
        for id, heading in self._headings.items():
            if id in poses:
                poses[id] = replace(poses[id], heading=heading)
        for motion, age in motions:
            if motion.model in poses:
                poses[motion.model] = motion.pose_at(poses[motion.model], age.share)
        return list(poses.values())

    def _begin(self, event: Event, start: float) -> None:
        current = self._current = animate_event(event, self.table)
        self._unapplied = event
        self._applies_at = start if self.reduced_motion else start + current.lead
        self._ends_at = start + current.lead + current.hold
        slots = {animation.slot for animation in current.animations} - {None}
        self._animations = [(each, at) for each, at in self._animations if each.slot not in slots]
        self._animations += [(each, start + each.delay) for each in current.animations]
        self._sounds += [(sound, start + delay) for sound, delay in sounds_of(event, current)]
        for id, facing in current.facings.items():
            self._headings.setdefault(id, resting_pose(self.table, self.table.models[id]).heading)
            self._facings[id] = facing

    def _apply_current(self) -> None:
        event, self._unapplied = self._unapplied, None
        if event is None:
            return
        match event:
            case Attacked():
                self.roll = attack_roll(event, self.table)
            case Checked():
                self.roll = check_roll(event, self.table)
            case RoundEnded() | RoundBegan() | GameEnded():
                self.herds_moving = isinstance(event, RoundEnded)
        if line := describe(event, self.table):
            self.lines.append(line)
        self.table = event.apply(self.table)

    def _turn_figures(self, radians: float) -> None:
        """Turns each Model the short way toward where it is going, or else where it last faced."""
        going = {
            animation.model: animation.heading(age.share)
            for animation, age in self.active_animations()
            if isinstance(animation, Slide) and animation.forward
        }
        for id, facing in (self._facings | going).items():
            off = math.remainder(facing - self._headings[id], math.tau)
            self._headings[id] += min(max(off, -radians), radians)
