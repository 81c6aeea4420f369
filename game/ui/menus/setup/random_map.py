"""The dialog that generates a table: a preview, its land and size, and a re-roll."""

from collections.abc import Callable
from functools import partial

import pygame
from msgspec.structs import replace
from pygame import Rect

from game.content.generator.lands import LANDS
from game.content.generator.request import LARGEST_SIDE, SMALLEST_SIDE, MapRequest
from game.host.setup.random_maps import request_of, suitable_map
from game.host.setups import draw_seed
from game.model.maps import Map
from game.model.setup import Scenario
from game.records.text_format import count
from game.render import theme
from game.render.terrain.thumbnail import Thumbnail
from game.rules.queries.standings import goal_of
from game.scheduler import AwaitedWork, time_slice
from game.timeslice import Pausable
from game.ui.dialogs.base import (
    BUTTON_HEIGHT,
    Dialog,
    close_and_call,
    default_button,
    draw_error,
    footer,
    heading,
)
from game.ui.menus.setup.map_thumbnails import draw_thumbnail, why_unsuitable
from game.ui.screen import ScreenHost
from game.ui.widgets import controls
from game.ui.widgets.context import UiContext, columns

_SIDES = range(SMALLEST_SIDE, LARGEST_SIDE + 1, 6)
_LANDS: dict[str, str | None] = {"Any": None, **{land.title(): land for land in LANDS}}


class RandomMapDialog(Dialog):
    """Generates tables until one is accepted. It closes and gives `on_pick` that table's name."""

    def __init__(
        self,
        app: ScreenHost,
        scenario: Scenario | None,
        request: MapRequest,
        on_pick: Callable[[str], None],
    ) -> None:
        super().__init__(app)
        self._scenario, self._on_pick = scenario, on_pick
        self._thumbnail: Thumbnail | None = None
        self._generate(request)

    def update(self, seconds: float) -> None:
        if self._map is None:
            if self._work.run(time_slice(AwaitedWork.THUMBNAIL)):
                self._show(self._work.answer)
        elif self._thumbnail:
            self._thumbnail.paint()

    def draw(self, ui: UiContext) -> None:
        inside = self.draw_panel(ui, (1216, 684), "A random map")
        body = inside.move_to(height=inside.height - BUTTON_HEIGHT - 14)
        frame = body.move_to(width=body.width - 400)
        ui.panel(frame)
        if self._map:
            self._thumbnail = draw_thumbnail(ui, frame.inflate(-16, -16), self._map)
        else:
            ui.write("Painting the map…", frame.center, 14, theme.INK_DIM, anchor="center")
        self._draw_controls(ui, Rect(frame.right + 24, body.y, 376, body.height))
        self.back_button(ui, inside)
        use = self._pick if self._map and not self._why_not else None
        default_button(ui, footer(inside, 280), "Use this map", use, 18)

    def _draw_controls(self, ui: UiContext, side: Rect) -> None:
        request, row = self._request, side.move_to(height=36)
        if self._map:
            ui.write(self._map.label.name, side.topleft, 24, bold=True, width=side.width)
            facts = f"{count(len(self._map.terrain.pieces), 'piece')} of terrain"
            ui.write(facts, (side.x, side.y + 34), 15, theme.INK_DIM)
            ui.write(self._map.label.source, (side.x, side.y + 56), 13, theme.INK_DIM, width=side.w)
        heading(ui, "Land", (side.x, side.y + 96))
        lands, choose = list(_LANDS.items()), partial(self._change, "land")
        for top, some in ((124, lands[:3]), (164, lands[3:])):
            controls.choice(ui, row.move(0, top), "Land", dict(some), request.land, choose)
        heading(ui, "Deep snow", (side.x, side.y + 221))
        snow = partial(self._change, "deep_snow")
        controls.switch(ui, row.move(0, 214), "Deep snow", request.deep_snow, snow)
        for axis, place in enumerate(columns(row.move(0, 296), 2, 16)):
            name, inches = ("Width", "Depth")[axis], request.size_or_usual[axis]
            heading(ui, name, (place.x, place.y - 28))
            controls.stepper(ui, place, name, _SIDES, inches, partial(self._resize, axis), "”")
        roll = row.move(0, 356).move_to(height=BUTTON_HEIGHT)
        ui.button(roll, "Re-roll", partial(self._change, "seed", None), key=pygame.K_r, size=17)
        notes = Rect(side.x, roll.bottom + 14, side.width, side.bottom - roll.bottom - 14)
        ui.paragraph(self._advice, draw_error(ui, notes, self._why_not or self._error), 14)

    def _change(self, field: str, value: object) -> None:
        self._generate(replace(self._request, **{field: value}))

    def _resize(self, axis: int, inches: int) -> None:
        width, height = self._request.size_or_usual
        self._change("size", (width, inches) if axis else (inches, height))

    def _generate(self, request: MapRequest) -> None:
        """Starts on a request's table. One with no seed is given a new one."""
        seed = draw_seed() if request.seed is None else request.seed
        self._request = replace(request, seed=seed)
        self._map: Map | None = None
        self._why_not = self._advice = self._error = ""
        self._work = Pausable(
            partial(suitable_map, replace(request, seed=None), seed, self._scenario)
        )

    def _show(self, map: Map) -> None:
        self._map, self._thumbnail = map, None
        self._why_not = why_unsuitable(self._scenario, map)
        if self._scenario and not self._why_not:
            short = "; ".join(goal_of(self._scenario).shortfalls(map.terrain))
            self._advice = f"It can be played, but {short}." if short else ""

    def _pick(self) -> None:
        if self._map and (shown := request_of(self._map)):
            name = replace(self._request, seed=shown.seed).name
            self._error = close_and_call(self, partial(self._on_pick, name))
