"""A Snap Shot: whether to take it, at whom, and where along the move (M8)."""

from functools import partial

import pygame
from pygame import Rect

from game.model.commands import HoldFire, TakeShot
from game.model.decisions import Opening, PickShot
from game.render import theme
from game.render.charts import percent
from game.render.miniatures import emblem
from game.rules.options.lines_of_fire import fire_on, shot_at_mover
from game.ui import forecast, phrases
from game.ui.pen import Pen
from game.ui.play import marker
from game.ui.play.buttons import Button, Menu, below
from game.ui.play.director import Director
from game.ui.play.marker import Marker
from game.ui.play.prompts.prompt import Prompt
from game.ui.sheet import Look, Sheet
from game.ui.viewer import Pointer

_BANNER = 50


class SnapPrompt(Prompt):
    def __init__(self, director: Director, decision: PickShot) -> None:
        super().__init__(director)
        self.crew = self.table.crews[decision.crew]
        self.subject = self.shooter = self.table.models[decision.shooter]
        self.markers = {each.mover: self._marker(each) for each in decision.openings}
        self.mover = self.table.models[decision.openings[0].mover]
        self.menu = self._answers()

    @property
    def hint(self) -> str:
        return marker.HINT + " Click another mover to aim at it." * (len(self.markers) > 1)

    def click(self, pointer: Pointer, shift: bool) -> None:
        if pointer.model and pointer.model.id in self.markers:
            self.mover = pointer.model

    def draw_over(self, pen: Pen) -> None:
        pen.halo(self.shooter.base, phrases.side_colour(self.table, self.crew.id), 3)
        for id, each in self.markers.items():
            if id != self.mover.id:
                pen.path(each.path, theme.INK_DIM, 1, dashed=True)
                pen.halo(self.table.models[id].base, theme.GOLD, 1.2, dashed=True)
                odds = percent(each.plan.hit_chance)
                pen.label(odds, self.table.models[id].base, theme.INK_DIM, key=id)
        chosen = self.markers[self.mover.id]
        pen.stage.draw_ghost(pen.surface, self.table, self.mover, chosen.path[-1])
        pen.halo(self.mover.base, theme.GOLD)
        chosen.draw(pen)

    def draw_panel(self, sheet: Sheet, rect: Rect) -> int:
        self._draw_banner(sheet, rect.move_to(height=_BANNER))
        room = self.menu.draw(sheet, below(rect, rect.y + _BANNER))
        chosen = self.markers[self.mover.id]
        chosen.listen(sheet)
        outlook = forecast.of_plan(self.table, chosen.plan)
        outlook.say(f"{self.shooter.name} loses its next free Move.", theme.GOLD)
        outlook.say(chosen.words, theme.INK_DIM)
        return outlook.draw(sheet, marker.with_key(sheet, room))

    def _draw_banner(self, sheet: Sheet, box: Rect) -> None:
        livery = theme.LIVERIES[self.crew.livery]
        sheet.panel(box, theme.mix(theme.PANEL, livery.colour, 0.2), livery.ink)
        sheet.picture(emblem(livery, sheet.px(32)), (box.x + 26, box.centery))
        left, width = box.x + 50, box.width - 58
        who = phrases.player(self.table, self.shooter) or self.crew.name
        sheet.write(f"{who}: Snap Shot?", (left, box.y + 5), 17, livery.ink, bold=True, width=width)
        asked = f"{self.shooter.name} can shoot {self.mover.name} on the move."
        sheet.write(asked, (left, box.y + 27), 14, width=width)

    def _marker(self, opening: Opening) -> Marker:
        mover = self.table.models[opening.mover]
        along = self.table, mover, opening.path
        shot = partial(shot_at_mover, *along, shooter=self.shooter)
        return Marker(mover, opening.path, fire_on(*along, self.shooter), shot)

    def _answers(self) -> Menu:
        footer = [
            Button("Shoot", self._shoot, pygame.K_RETURN, look=Look.PRIMARY),
            Button("Hold Fire", partial(self.director.submit, HoldFire()), pygame.K_h),
            Button("Best point", self._best, pygame.K_b),
        ]
        if len(self.markers) > 1:
            footer.append(Button("Next target", self._next, pygame.K_TAB, str(len(self.markers))))
        return Menu([], footer)

    def _next(self) -> None:
        ids = list(self.markers)
        self.mover = self.table.models[ids[(ids.index(self.mover.id) + 1) % len(ids)]]

    def _best(self) -> None:
        self.markers[self.mover.id].reset()

    def _shoot(self) -> None:
        self.director.submit(TakeShot(self.mover.id, self.markers[self.mover.id].inches))
