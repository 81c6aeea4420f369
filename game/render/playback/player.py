"""The player of events: it keeps time, and applies each event when its beat says so."""

import math
from collections import deque
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from game.geometry import Point
from game.model.events import Attacked, Checked, Event, GameEnded, RoundBegan, RoundEnded
from game.model.table import Table
from game.model.terms import ModelId
from game.records.wording import Line, describe
from game.render.playback.cues import Age, Cue
from game.render.playback.motions import Fade, Motion, Pose, Slide, at_rest
from game.render.playback.noises import Noise, noises_of
from game.render.playback.rolls import ShownRoll, attack_roll, check_roll
from game.render.playback.script import Beat, beat_of

_TURNING = 18.0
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
        self.lines: list[Line] = []
        self.roll: ShownRoll | None = None
        """The latest Attack or Check."""
        self.herds_moving = False
        self._queue: deque[Event] = deque()
        self._now = 0.0
        self._beat = Beat()
        self._in_flight: Event | None = None
        self._lands = self._ends = 0.0
        self._cues: list[tuple[Cue, float]] = []
        self._noises: list[tuple[Noise, float]] = []
        self._facings: dict[ModelId, float] = {}
        self._headings: dict[ModelId, float] = {}

    @property
    def busy(self) -> bool:
        return bool(self._queue) or self._in_flight is not None or self._now < self._ends

    @property
    def pending(self) -> int:
        """How many of the events that it was given are not yet on its table."""
        return len(self._queue) + (self._in_flight is not None)

    @property
    def focus(self) -> tuple[Point, ...]:
        """Where the action now playing is. Empty when idle."""
        return self._beat.focus if self._now < self._ends else ()

    def enqueue(self, events: Iterable[Event]) -> None:
        self._queue.extend(events)

    def drop_queue(self) -> int:
        """Forgets the events that have not begun, and returns how many there were."""
        dropped = len(self._queue)
        self._queue.clear()
        return dropped

    def cut_to(self, table: Table, lines: Iterable[Line]) -> None:
        """Shows another moment of the game at once, and drops all that was playing."""
        self.table, self.lines, self.roll, self.herds_moving = table, list(lines), None, False
        self._in_flight, self._ends = None, self._now
        for remains in (self._queue, self._cues, self._noises, self._facings, self._headings):
            remains.clear()

    def clear_tray(self) -> None:
        """Picks up the last roll, once the player has moved on."""
        self.roll = None

    def update(self, seconds: float) -> None:
        """Let time pass. What one event leaves of it goes to the next."""
        passed = seconds * self.speed
        before, self._now = self._now, self._now + passed
        while True:
            if self._lands <= self._now:
                self._land()
            if self._ends > self._now or not self._queue:
                break
            self._begin(self._queue.popleft(), max(before, self._ends))
        self._cues = [(cue, at) for cue, at in self._cues if at + cue.seconds > self._now]
        self._turn_figures(math.pi if self.reduced_motion else _TURNING * passed)

    def skip(self) -> None:
        """Apply all that is queued at once, keeping the log and the last roll."""
        self._land()
        while self._queue:
            self._begin(self._queue.popleft(), self._now)
            self._land()
            self._cues.clear()
        self._cues.clear()
        self._noises.clear()
        self._ends = self._now
        self._headings |= self._facings

    def take_noises(self) -> list[Noise]:
        """Those whose time has come since it was last asked. What is skipped is not heard."""
        due = [noise for noise, at in self._noises if at <= self._now]
        self._noises = [(noise, at) for noise, at in self._noises if at > self._now]
        return due

    def showing(self) -> Iterator[tuple[Cue, Age]]:
        """The cues now on show, oldest first. With reduced motion, each is frozen in mid-life."""
        for cue, start in self._cues:
            if start > self._now or (self.reduced_motion and isinstance(cue, Motion)):
                continue
            gone = cue.seconds / 2 if self.reduced_motion else self._now - start
            yield cue, Age(gone, cue.seconds - gone)

    def poses(self, table: Table) -> list[Pose]:
        """How each Model of the table stands now, and each that is still fading from it."""
        motions = [(cue, age) for cue, age in self.showing() if isinstance(cue, Motion)]
        fading = {motion.model for motion, _ in motions if isinstance(motion, Fade)}
        poses = {
            id: at_rest(table, model)
            for id, model in table.models.items()
            if model.on_table or id in fading
        }
        for id, heading in self._headings.items():
            if id in poses:
                poses[id] = replace(poses[id], heading=heading)
        for motion, age in motions:
            if motion.model in poses:
                poses[motion.model] = motion.bend(poses[motion.model], age.share)
        return list(poses.values())

    def _begin(self, event: Event, start: float) -> None:
        beat = self._beat = beat_of(event, self.table)
        self._in_flight = event
        self._lands = start if self.reduced_motion else start + beat.lead
        self._ends = start + beat.lead + beat.hold
        slots = {cue.slot for cue in beat.cues} - {None}
        self._cues = [(cue, at) for cue, at in self._cues if cue.slot not in slots]
        self._cues += [(cue, start + cue.delay) for cue in beat.cues]
        self._noises += [(noise, start + delay) for noise, delay in noises_of(event, beat)]
        for id, facing in beat.facings.items():
            self._headings.setdefault(id, at_rest(self.table, self.table.models[id]).heading)
            self._facings[id] = facing

    def _land(self) -> None:
        event, self._in_flight = self._in_flight, None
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
        """Each turns the short way toward where it is going, or else where it was last faced."""
        going = {
            cue.model: cue.heading(age.share)
            for cue, age in self.showing()
            if isinstance(cue, Slide) and cue.forward
        }
        for id, facing in (self._facings | going).items():
            off = math.remainder(facing - self._headings[id], math.tau)
            self._headings[id] += min(max(off, -radians), radians)
