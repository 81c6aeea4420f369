"""The prompt for a Snap Shot (M8)."""

from functools import partial

import pygame
from pygame import Rect

from game.model.commands import HoldFire, TakeShot
from game.model.decisions import Opening, PickShot
from game.records.text_format import percent
from game.render import theme
from game.render.sprites import emblem
from game.rules.preview.lines_of_fire import fire_on, shot_at_mover
from game.ui import formatting
from game.ui.panels import order_preview
from game.ui.play.director import Director
from game.ui.play.hud.button_menu import ButtonMenu, MenuButton, below
from game.ui.play.overlays import shot_marker
from game.ui.play.overlays.shot_marker import ShotMarker
from game.ui.play.prompts.base import Prompt
from game.ui.table.camera_input import TablePointer
from game.ui.table.overlay_painter import OverlayPainter
from game.ui.widgets.context import ButtonStyle, UiContext

_BANNER = 50


class SnapShotPrompt(Prompt):
    """Asks whether to take a Snap Shot, at whom, and where along the move."""

    def __init__(self, director: Director, decision: PickShot) -> None:
        super().__init__(director)
        self.crew = self.table.crews[decision.crew]
        self.subject = self.shooter = self.table.models[decision.shooter]
        self.markers = {each.mover: self._marker(each) for each in decision.openings}
        self.mover = self.table.models[decision.openings[0].mover]
        self.also_shown = [point for each in decision.openings for point in each.path]
        self.menu = self._answers()

    @property
    def hint(self) -> str:
        several = len(self.markers) > 1
        return shot_marker.MARKER_HINT + " Click another mover to aim at it." * several

    def click(self, pointer: TablePointer, shift: bool) -> None:
        if pointer.model and pointer.model.id in self.markers:
            self.mover = pointer.model

    def draw_over(self, painter: OverlayPainter) -> None:
        painter.halo(self.shooter.base, formatting.side_colour(self.table, self.crew.id), 3)
        for id, each in self.markers.items():
            if id != self.mover.id:
                painter.path(each.path, theme.INK_DIM, 1, dashed=True)
                painter.halo(self.table.models[id].base, theme.GOLD, 1.2, dashed=True)
                odds = percent(each.plan.hit_chance)
                painter.label(odds, self.table.models[id].base, theme.INK_DIM, key=id)
        chosen = self.markers[self.mover.id]
        painter.ghost(self.table, self.mover, chosen.path[-1])
        painter.halo(self.mover.base, theme.GOLD)
        chosen.draw(painter)

    def draw_panel(self, ui: UiContext, rect: Rect) -> int:
        self._draw_banner(ui, rect.move_to(height=_BANNER))
        room = self.menu.draw(ui, below(rect, rect.y + _BANNER))
        chosen = self.markers[self.mover.id]
        chosen.capture_input(ui)
        preview = order_preview.of_plan(self.table, chosen.plan)
        preview.say(f"{self.shooter.name} loses its next free Move.", theme.GOLD)
        preview.say(chosen.description, theme.INK_DIM)
        return preview.draw(ui, shot_marker.draw_path_legend(ui, room))

    def _draw_banner(self, ui: UiContext, box: Rect) -> None:
        livery = theme.LIVERIES[self.crew.livery]
        ui.panel(box, theme.mix(theme.PANEL, livery.colour, 0.2), livery.ink)
        ui.picture(emblem(livery, ui.px(32)), (box.x + 26, box.centery))
        left, width = box.x + 50, box.width - 58
        who = formatting.player_label(self.table, self.shooter) or self.crew.name
        ui.write(f"{who}: Snap Shot?", (left, box.y + 5), 17, livery.ink, bold=True, width=width)
        asked = f"{self.shooter.name} can shoot {self.mover.name} on the move."
        ui.write(asked, (left, box.y + 27), 14, width=width)

    def _marker(self, opening: Opening) -> ShotMarker:
        mover = self.table.models[opening.mover]
        along = self.table, mover, opening.path
        shot = partial(shot_at_mover, *along, shooter=self.shooter)
        return ShotMarker(mover, opening.path, fire_on(*along, self.shooter), shot)

    def _answers(self) -> ButtonMenu:
        footer = [
            MenuButton("Shoot", self._shoot, pygame.K_RETURN, look=ButtonStyle.PRIMARY),
            MenuButton("Hold Fire", partial(self.director.submit, HoldFire()), pygame.K_h),
            MenuButton("Best point", self._best, pygame.K_b),
        ]
        if (movers := len(self.markers)) > 1:
            footer.append(MenuButton("Next target", self._next, pygame.K_TAB, str(movers)))
        return ButtonMenu([], footer)

    def _next(self) -> None:
        ids = list(self.markers)
        self.mover = self.table.models[ids[(ids.index(self.mover.id) + 1) % len(ids)]]

    def _best(self) -> None:
        self.markers[self.mover.id].reset()

    def _shoot(self) -> None:
        self.director.submit(TakeShot(self.mover.id, self.markers[self.mover.id].inches))
