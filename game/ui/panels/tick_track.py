"""The Tick track: who acts when."""

from collections.abc import Callable
from functools import partial
from math import ceil

from pygame import Rect

from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import ModelId
from game.render import strokes, theme
from game.render.table import portrait
from game.ui import formatting
from game.ui.widgets.context import Tip, UiContext
from game.ui.widgets.tooltips import tip

_CHIP = 30
_GAP = 3


def draw_tick_track(
    ui: UiContext,
    rect: Rect,
    table: Table,
    round_over: bool,
    chosen: ModelId | None,
    pick: Callable[[Model], None],
) -> None:
    """Draws a box for each Tick of this Round, and one for all that comes after it.

    A crowd stands in two rows, and overlaps only if that is not enough.
    """
    ticks, now = table.scenario.ticks, table.clock.now
    before = max(table.clock.round - 1, 0) * ticks
    boxes: list[list[Model]] = [[] for _ in range(ticks + 1)]
    for model in sorted((m for m in table.standing if not m.inert), key=lambda model: model.due):
        if not model.is_animal:
            boxes[min(max(model.due, now) - before - 1, ticks)].append(model)
    herds = any(model.is_animal for model in table.standing)
    # Those in the last box act after the herds, and must not seem to be running with them.
    last = "Next" if not herds else "Herds, then" if boxes[-1] else "Herds run"
    names = [*map(str, range(1, ticks + 1)), last]
    fixed = [ui.width_of(name, 14, bold=True) + 15 for name in names]
    spare = rect.width - sum(fixed) - _GAP * ticks
    rows = 1 if _CHIP * sum(map(len, boxes)) <= spare else 2
    size = min(_CHIP, rect.height // rows)
    columns = [ceil(len(models) / rows) for models in boxes]
    pitch = min(size, spare / max(sum(columns), 1))
    padding = min((spare - pitch * sum(columns)) / len(boxes), 40)
    x = float(rect.x)
    for place, (name, least, models) in enumerate(zip(names, fixed, boxes, strict=True)):
        box = Rect(x, rect.y, least + padding + pitch * columns[place], rect.height)
        current = place == (ticks if round_over else now - before - 1)
        ui.panel(box, theme.PANEL, theme.GOLD if current else None)
        ui.region(box, tip=tip("Tick" if place < ticks else "herd" if herds else "Round"))
        ink = theme.GOLD if current else theme.INK_DIM
        ui.write(name, (box.x + 8, box.centery), 14, ink, bold=True, anchor="midleft")
        top = box.centery - size * min(rows, len(models)) // 2
        for n, model in enumerate(models):
            chip = Rect(box.x + least - 4 + n // rows * pitch, top + n % rows * size, pitch, size)
            _chip(ui, chip, table, model, model.id == chosen)
            when = formatting.tick_text(table, max(model.due, now, 1))
            tooltip = Tip(model.name, f"Acts {when}.")
            ui.region(chip, model.name, partial(pick, model), tip=tooltip)
        x += box.width + _GAP


def _chip(ui: UiContext, chip: Rect, table: Table, model: Model, chosen: bool) -> None:
    ui.picture(portrait(table, model, ui.px(chip.height)), chip.center)
    if chosen:
        centre, radius = (ui.px(chip.centerx), ui.px(chip.centery)), chip.height / 2
        strokes.ring(ui.surface, centre, ui.px(radius), theme.GOLD, 2 * ui.scale)
