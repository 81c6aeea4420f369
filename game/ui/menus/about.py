"""The About screen: credits and the licence."""

from pygame import Rect

from game.render import theme
from game.ui.dialogs.base import Dialog, heading
from game.ui.widgets.context import UiContext

_PARTS = {
    "The rules": (
        "Rules adapted, with changes, from Cazadores (playtest v.04) by Jose 'Jae' Espinoza, "
        "Matachin Games, under CC BY 4.0 (https://creativecommons.org/licenses/by/4.0/); "
        "this project is not affiliated with Matachin Games."
    ),
    "With thanks": (
        "Other mechanics come from the scenario “The Hunt” for Wreck Age (Hyacinth Games), "
        "Long Shadow Games’ optional movement rules for WFRP 4e, and the Unusual Encounters of "
        "Fall of Rome (Enlightened Age Entertainment). Huntfield claims no tie with any of them."
    ),
    "Licence": (
        "Huntfield’s code is free software under the MIT licence, and comes with no warranty. "
        "Its typefaces, Atkinson Hyperlegible and Cinzel, are under the SIL Open Font Licence."
    ),
}


class AboutScreen(Dialog):
    """The dialog of credits and the licence."""

    def draw(self, ui: UiContext) -> None:
        inside = self.draw_panel(ui, (780, 484), "Huntfield", "A tabletop battlefield simulator")
        top = inside.top
        for name, words in _PARTS.items():
            box = Rect(inside.x, heading(ui, name, (inside.x, top)).bottom + 4, inside.width, 0)
            top = ui.paragraph(words, box, 16, theme.INK).bottom + 20
        self.back_button(ui, inside)
