"""The strip under a replay's table: the timeline, and the buttons that move along it."""

from bisect import bisect_right
from functools import partial
from itertools import pairwise

import pygame
from pygame import Rect

from game.render import strokes, theme
from game.ui.keyboard import key_name
from game.ui.replay.projector import PACES, Projector
from game.ui.sheet import Deed, Look, Sheet, Tip, columns

HEIGHT = 92
_SHORTEST_LABEL = 20
_LETTER_KEYS = {pygame.K_LEFTBRACKET: pygame.K_p, pygame.K_RIGHTBRACKET: pygame.K_n}
"""Many layouts need AltGr for a bracket."""


class Transport:
    """Each Round has an equal share of the timeline, and set-up has one too."""

    def __init__(self, projector: Projector) -> None:
        self._projector, reel = projector, projector.reel
        self._marks = [0, *reel.rounds.values(), reel.end]
        self._line = Rect()
        """In pixels."""
        self._held = False

    def handle(self, event: pygame.Event) -> None:
        """Once the timeline is pressed, a drag scrubs."""
        if event.type == pygame.MOUSEMOTION and self._held and event.buttons[0]:
            self._scrub(event.pos[0])
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP):
            self._held = False

    def draw(self, sheet: Sheet, strip: Rect) -> None:
        sheet.fill(strip.inflate(0, 2).move(0, 1), theme.BACKDROP)
        self._draw_timeline(sheet, Rect(strip.x + 16, strip.y + 10, strip.width - 24, 26))
        row = Rect(strip.x + 16, strip.y + 48, strip.width - 24, 34)
        self._draw_steps(sheet, row.move_to(width=row.width - 196))
        self._draw_pace(sheet, row.move_to(width=180).move_to(right=row.right))

    def _draw_timeline(self, sheet: Sheet, line: Rect) -> None:
        self._line, place = sheet.pixels(line), self._projector.place
        spans = list(pairwise(self._marks))
        now = min(bisect_right(self._marks, place), len(spans)) - 1
        names = ["Set-up", *map(str, self._projector.reel.rounds)]
        for number, box in enumerate(columns(line, len(spans), 2)):
            ground = (
                theme.mix(theme.PANEL_RAISED, theme.GOLD, 0.28) if number < now else theme.PANEL
            )
            sheet.panel(box, ground, theme.GOLD if number == now else None)
            name = f"Round {names[number]}" if number else names[0]
            words = name if sheet.width_of(name, 12, True) < box.width else names[number][:3]
            if box.width >= _SHORTEST_LABEL:
                sheet.write(words, box.center, 12, bold=True, anchor="center")
        start, end = spans[now]
        share = (now + (place - start) / max(end - start, 1)) / len(spans)
        head = Rect(0, 0, 4, line.height + 10).move_to(center=line.midleft)
        head = sheet.pixels(head.move(share * line.width, 0))
        strokes.panel(sheet.surface, head, theme.GOLD, radius=head.width // 2)
        sheet.spot(line.inflate(12, 12), "Timeline", partial(self._grab, sheet.pointer[0]))

    def _draw_steps(self, sheet: Sheet, row: Rect) -> None:
        projector = self._projector
        reel, place = projector.reel, projector.place
        boxes = columns(row, 7, 4)
        for number, (unit, stops, keys) in enumerate(
            (
                ("Round", self._marks, (pygame.K_PAGEUP, pygame.K_PAGEDOWN)),
                ("Turn", reel.turns, (pygame.K_LEFTBRACKET, pygame.K_RIGHTBRACKET)),
                ("Event", reel.logged, (pygame.K_COMMA, pygame.K_PERIOD)),
            )
        ):
            onward = partial(projector.forward, stops)
            if stops is self._marks:
                onward = partial(projector.seek, reel.after(stops, place))
            back = partial(projector.back, stops) if place else None
            _step(
                sheet,
                boxes[number],
                f"« {unit}",
                f"Previous {unit}",
                back,
                keys[0],
                "This is the start of the game.",
            )
            deed = onward if place < reel.end else None
            _step(
                sheet,
                boxes[-1 - number],
                f"{unit} »",
                f"Next {unit}",
                deed,
                keys[1],
                "This is as far as the game went.",
            )
        label = "Pause" if projector.playing else "Play"
        tip = Tip(label, "Key: Space")
        sheet.button(boxes[3], label, projector.toggle, tip=tip, look=Look.PRIMARY)
        sheet.hotkey(pygame.K_SPACE, projector.toggle)

    def _draw_pace(self, sheet: Sheet, row: Rect) -> None:
        pace = self._projector.pace
        sheet.write(f"Speed {pace:g}×", row.center, 14, anchor="center")
        left = row.move_to(width=44)
        for box, sign, name, key, next_pace in (
            (left, "−", "Slower", pygame.K_s, pace / 2),
            (left.move_to(right=row.right), "+", "Faster", pygame.K_f, pace * 2),
        ):
            deed = partial(setattr, self._projector, "pace", next_pace)
            _step(
                sheet,
                box,
                sign,
                name,
                deed if next_pace in PACES else None,
                key,
                f"It goes no {name.lower()}.",
            )

    def _grab(self, x: float) -> None:
        self._held = True
        self._scrub(x)

    def _scrub(self, x: float) -> None:
        spans = len(self._marks) - 1
        along = min(max((x - self._line.x) / self._line.width, 0), 1) * spans
        number = min(int(along), spans - 1)
        start, end = self._marks[number : number + 2]
        self._projector.seek(round(start + (end - start) * (along - number)))


def _step(
    sheet: Sheet, box: Rect, label: str, name: str, deed: Deed | None, key: int, why_not: str
) -> None:
    keys = (key, _LETTER_KEYS[key]) if key in _LETTER_KEYS else (key,)
    tip = Tip(name, f"Key: {' or '.join(map(key_name, keys))}" if deed else why_not)
    sheet.button(box, label, deed, tip=tip, size=14, called=name)
    if deed:
        for each in keys:
            sheet.hotkey(each, deed)
