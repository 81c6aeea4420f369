"""The bar along the top: what is done to the scene as a whole."""

from typing import NamedTuple

import pygame
from pygame import Rect

from game.render import theme
from game.ui.keyboard import CONTROL_NAME
from game.ui.sandbox.bench import Bench
from game.ui.sheet import Deed, Look, Sheet, Tip

_SHARE = Tip("Proof card", "Copies a picture of the answer, and saves it.")
_NOTHING_TO_SHARE = Tip("Proof card", "Click one Model, then another, to have something to prove.")


class TopBar(NamedTuple):
    bench: Bench
    open: Deed
    save: Deed
    share: Deed
    leave: Deed

    def draw(self, sheet: Sheet, bar: Rect) -> None:
        sheet.fill(bar, theme.BACKDROP)
        bench, draft, middle = self.bench, self.bench.draft, bar.centery
        sheet.write("Range & Sight", (14, middle), 21, theme.GOLD, title=True, anchor="midleft")
        place = Rect(198, middle - 16, 96, 32)
        sheet.button(place, "Open", self.open, key=pygame.K_o)
        sheet.button(place.move(102, 0), "Save", self.save, key=pygame.K_s)
        undo, redo = (place.move(x, 0).move_to(width=112) for x in (220, 338))
        for box, label, keys, step, steps in (
            (undo, "Undo", f"{CONTROL_NAME}+Z", bench.undo, draft.past),
            (redo, "Redo", f"{CONTROL_NAME}+Y", bench.redo, draft.future),
        ):
            why_not = None if steps else Tip(label, f"There is nothing to {label.lower()}.")
            sheet.button(box, label, step if steps else None, note=keys, tip=why_not)
        leave = place.move_to(right=sheet.rect.right - 12)
        sheet.button(leave, "Back", self.leave, note="Esc")
        share = Rect(leave.x - 232, place.y, 226, place.height)
        deed, told = (self.share, _SHARE) if bench.pair else (None, _NOTHING_TO_SHARE)
        sheet.button(share, "Copy proof card", deed, key=pygame.K_c, tip=told, look=Look.PRIMARY)
