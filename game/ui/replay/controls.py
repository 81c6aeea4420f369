"""The replay's playback controls: the timeline, and the step and speed buttons."""

from bisect import bisect_right
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import pygame
from pygame import Rect

from game.records.deeds import Kill
from game.render import strokes, theme
from game.ui.keyboard import key_name
from game.ui.replay.playhead import SPEEDS, Playhead
from game.ui.widgets.context import ButtonStyle, Callback, Tip, UiContext, columns

HEIGHT = 92
_SHORTEST_LABEL = 20
_PAST = theme.mix(theme.PANEL_RAISED, theme.GOLD, 0.28)
_AT_START, _AT_END = "This is the start of the game.", "This is as far as the game went."
_LETTER_KEYS = {pygame.K_LEFTBRACKET: pygame.K_p, pygame.K_RIGHTBRACKET: pygame.K_n}
"""Many layouts need AltGr for a bracket."""


class _KillMark(NamedTuple):
    """A kill's mark on the timeline."""

    share: float
    """How far along the timeline it is."""
    colour: theme.Colour
    tip: Tip
    turn: int
    """The position of the last Turn to begin before it."""


class ReplayControls:
    """The strip under the table. Set-up and each Round have equal shares of its timeline."""

    def __init__(self, playhead: Playhead) -> None:
        self._playhead, index = playhead, playhead.index
        self._round_starts = [0, *index.rounds.values(), index.end]
        self._kill_marks = [
            _KillMark(
                self._share(kill.position),
                _kill_colour(kill),
                Tip("Kill", f"{kill.text} Key: K for the next"),
                index.previous_stop(index.turns, kill.position),
            )
            for kill in index.kills
        ]
        self._timeline = Rect()
        """In pixels."""
        self._scrubbing = False

    def handle(self, event: pygame.Event) -> None:
        """Scrubs while the timeline is dragged."""
        if event.type == pygame.MOUSEMOTION and self._scrubbing and event.buttons[0]:
            self._scrub(event.pos[0])
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP):
            self._scrubbing = False

    def draw(self, ui: UiContext, strip: Rect) -> None:
        ui.fill(strip.inflate(0, 2).move(0, 1), theme.BACKDROP)
        self._draw_timeline(ui, Rect(strip.x + 16, strip.y + 16, strip.width - 24, 24))
        row = Rect(strip.x + 16, strip.y + 48, strip.width - 24, 34)
        self._draw_steps(ui, row.move_to(width=row.width - 196))
        self._draw_speed(ui, row.move_to(width=180).move_to(right=row.right))

    def _draw_timeline(self, ui: UiContext, line: Rect) -> None:
        self._timeline, position = ui.pixels(line), self._playhead.position
        spans = list(pairwise(self._round_starts))
        now = min(bisect_right(self._round_starts, position), len(spans)) - 1
        names = ["Set-up", *map(str, self._playhead.index.rounds)]
        for number, box in enumerate(columns(line, len(spans), 2)):
            background = _PAST if number < now else theme.PANEL
            ui.panel(box, background, theme.GOLD if number == now else None)
            name = f"Round {names[number]}" if number else names[0]
            words = name if ui.width_of(name, 12, True) < box.width else names[number][:3]
            if box.width >= _SHORTEST_LABEL:
                ui.write(words, box.center, 12, bold=True, anchor="center")
        head = Rect(0, 0, 4, line.height + 10).move_to(center=line.midleft)
        head = ui.pixels(head.move(self._share(position) * line.width, 0))
        strokes.panel(ui.surface, head, theme.GOLD, radius=head.width // 2)
        ui.region(line.inflate(12, 12), "Timeline", partial(self._start_scrub, ui.pointer[0]))
        self._draw_kills(ui, line)

    def _share(self, position: int) -> float:
        """How far along the timeline a position is, from 0 to 1."""
        spans = len(self._round_starts) - 1
        number = min(bisect_right(self._round_starts, position), spans) - 1
        start, end = self._round_starts[number : number + 2]
        return (number + (position - start) / max(end - start, 1)) / spans

    def _draw_kills(self, ui: UiContext, line: Rect) -> None:
        playhead = self._playhead
        for number, mark in enumerate(self._kill_marks, 1):
            box = Rect(0, 0, 10, 12).move_to(center=(line.x + mark.share * line.width, line.y - 7))
            strokes.disc(ui.surface, ui.pixels(box).center, ui.px(4), mark.colour)
            ui.region(box, f"Kill {number}", partial(playhead.seek, mark.turn), tip=mark.tip)
        if later := [mark.turn for mark in self._kill_marks if mark.turn > playhead.position]:
            ui.hotkey(pygame.K_k, partial(playhead.seek, later[0]))

    def _draw_steps(self, ui: UiContext, row: Rect) -> None:
        playhead = self._playhead
        index, position = playhead.index, playhead.position
        boxes = columns(row, 7, 4)
        units = (
            ("Round", self._round_starts, pygame.K_PAGEUP, pygame.K_PAGEDOWN),
            ("Turn", index.turns, pygame.K_LEFTBRACKET, pygame.K_RIGHTBRACKET),
            ("Event", index.line_ends, pygame.K_COMMA, pygame.K_PERIOD),
        )
        for n, (unit, stops, back_key, next_key) in enumerate(units):
            onward = partial(playhead.forward, stops)
            if stops is self._round_starts:
                onward = partial(playhead.seek, index.next_stop(stops, position))
            back = partial(playhead.back, stops) if position else None
            _draw_step(ui, boxes[n], f"« {unit}", f"Previous {unit}", back, back_key, _AT_START)
            forward = onward if position < index.end else None
            _draw_step(ui, boxes[-1 - n], f"{unit} »", f"Next {unit}", forward, next_key, _AT_END)
        label = "Pause" if playhead.playing else "Play"
        tip = Tip(label, "Key: Space")
        ui.button(boxes[3], label, playhead.toggle, tip=tip, style=ButtonStyle.PRIMARY)
        ui.hotkey(pygame.K_SPACE, playhead.toggle)

    def _draw_speed(self, ui: UiContext, row: Rect) -> None:
        speed = self._playhead.speed
        ui.write(f"Speed {speed:g}×", row.center, 14, anchor="center")
        left = row.move_to(width=44)
        for box, sign, name, key, next_speed in (
            (left, "−", "Slower", pygame.K_s, speed / 2),
            (left.move_to(right=row.right), "+", "Faster", pygame.K_f, speed * 2),
        ):
            choose = partial(setattr, self._playhead, "speed", next_speed)
            callback = choose if next_speed in SPEEDS else None
            _draw_step(ui, box, sign, name, callback, key, f"It goes no {name.lower()}.")

    def _start_scrub(self, x: float) -> None:
        self._scrubbing = True
        self._scrub(x)

    def _scrub(self, x: float) -> None:
        spans = len(self._round_starts) - 1
        along = min(max((x - self._timeline.x) / self._timeline.width, 0), 1) * spans
        number = min(int(along), spans - 1)
        start, end = self._round_starts[number : number + 2]
        self._playhead.seek(round(start + (end - start) * (along - number)))


def _kill_colour(kill: Kill) -> theme.Colour:
    if kill.victim.is_crew:
        return theme.DANGER
    return theme.INK_DIM if kill.victim.is_animal else theme.GOLD


def _draw_step(
    ui: UiContext,
    box: Rect,
    label: str,
    name: str,
    callback: Callback | None,
    key: int,
    why_not: str,
) -> None:
    keys = (key, _LETTER_KEYS[key]) if key in _LETTER_KEYS else (key,)
    tip = Tip(name, f"Key: {' or '.join(map(key_name, keys))}" if callback else why_not)
    ui.button(box, label, callback, tip=tip, size=14, region_label=name)
    if callback:
        for each in keys:
            ui.hotkey(each, callback)
