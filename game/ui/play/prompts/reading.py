"""Reading a Model's full sheet, over the table, in the middle of a Turn."""

from functools import partial

from pygame import Rect

from game.model.models import Model
from game.model.terms import Role
from game.ui.dossier import draw_dossier
from game.ui.play.buttons import Button, Menu
from game.ui.play.director import Director
from game.ui.play.prompts.picking import AimingPrompt
from game.ui.retained import Retained
from game.ui.sheet import Deed, Sheet
from game.ui.viewer import Pointer

_SIZE = 880, 570


class ReadingPrompt(AimingPrompt):
    def __init__(self, director: Director, model: Model, leave: Deed, first: Model | None) -> None:
        super().__init__(director, model, leave)
        readable = sorted(
            (each for each in self.table.standing if not each.is_animal),
            key=lambda each: (each.role is not Role.ADVERSARY, each != model, each.is_foe),
        )
        self.open = first or readable[0]
        lines = [Button(each.name, partial(self._turn_to, each)) for each in readable]
        self.menu, self._page = Menu(lines, [self.back]), Retained()

    @property
    def hint(self) -> str:
        return "Choose whose sheet to read. Esc goes back to the Turn."

    def click(self, pointer: Pointer, shift: bool) -> None:
        self.open = pointer.model or self.open

    def draw_panel(self, sheet: Sheet, rect: Rect) -> int:
        box = Rect((0, 0), _SIZE).move_to(center=(rect.x // 2 - 6, sheet.rect.centery + 40))
        paint = partial(draw_dossier, sheet, box, self.table, self.open)
        self._page.draw(sheet, box, self.open, paint)
        return self.menu.draw(sheet, rect).top

    def _turn_to(self, model: Model) -> None:
        self.open = model
