"""The Settings screen. Each setting takes effect, and is saved, as soon as it is changed."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect

from game.records.text_format import listed
from game.render import theme
from game.ui.dialogs.base import Dialog, footer
from game.ui.keyboard import key_name
from game.ui.widgets import controls
from game.ui.widgets.context import Tip, UiContext


class SettingRow(NamedTuple):
    """One setting's field, label, description and choices."""

    field: str
    name: str
    description: str
    options: Mapping[str, float] | None = None
    """With none, it is on or off."""


ROWS = (
    SettingRow(
        "ui_scale",
        "Interface size",
        "Panels and lettering, as far as the window has room.",
        {"80%": 0.8, "90%": 0.9, "100%": 1.0, "110%": 1.1, "125%": 1.25},
    ),
    SettingRow(
        "speed",
        "Animation speed",
        "How fast moves, shots and dice play out.",
        {"½×": 0.5, "1×": 1.0, "1½×": 1.5, "2×": 2.0, "4×": 4.0},
    ),
    SettingRow(
        "reduced_motion", "Reduced motion", "Models jump to their places, and nothing shakes."
    ),
    SettingRow("follow", "Follow the action", "The view goes to whatever happens out of sight."),
    SettingRow(
        "centimetres",
        "Lengths",
        "As shown and typed. Files and the rulebook stay in inches.",
        {"Inches": False, "Centimetres": True},
    ),
    SettingRow("grid", "Grid", "Faint lines. They are only a guide: Models move freely."),
    SettingRow(
        "outlines", "Terrain outlines", "Where terrain begins and ends on a photo or a painted map."
    ),
    SettingRow(
        "end_spent_turns",
        "End spent Turns",
        "A Turn ends by itself after its Move and Action, unless a Drop or Retreat would count.",
    ),
    SettingRow(
        "sound",
        "Sound",
        f"Dice, footfalls and blows. {key_name(pygame.K_F10)} mutes them from anywhere.",
    ),
    SettingRow("volume", "Volume", "How loud they are.", {"Soft": 0.3, "Medium": 0.6, "Loud": 1.0}),
    SettingRow(
        "attack_from_here",
        "Attack from here",
        f"Shades where a target can be attacked from. {key_name(pygame.K_F5)} in play.",
    ),
    SettingRow(
        "herd_forecast",
        "Herd forecast",
        f"Where herds may run, and whom they may trample. {key_name(pygame.K_F6)} in play.",
    ),
    SettingRow(
        "foe_intent",
        "Foe intent",
        f"What each Foe would do if it acted now. {key_name(pygame.K_F7)} in play.",
    ),
    SettingRow(
        "fullscreen",
        "Full screen",
        f"Fill the desktop. {key_name(pygame.K_F11)} does this from anywhere.",
    ),
)
_ROW = 40
_FORGET = "Forget “Always” answers"


class SettingsScreen(Dialog):
    """The dialog that edits the settings."""

    def draw(self, ui: UiContext) -> None:
        inside = self.draw_panel(ui, (800, 150 + len(ROWS) * _ROW), "Settings")
        for number, row in enumerate(ROWS):
            place = Rect(inside.x, inside.y - 12 + number * _ROW, inside.width, _ROW)
            self._draw_row(ui, row, place)
        self.back_button(ui, inside)
        self._draw_forget_button(ui, inside)

    def _draw_forget_button(self, ui: UiContext, inside: Rect) -> None:
        settings, answers = self.app.settings, []
        if settings.always_first is not None:
            answers.append(f"“Always {'us' if settings.always_first else 'Foes'} first”")
        if settings.always_fire:
            answers.append("“Always fire them”")
        words = f"Takes back {listed(answers)}." if answers else "None has been given."
        box = footer(inside).move_to(width=250, right=inside.right)
        ui.button(box, _FORGET, self._forget if answers else None, tip=Tip(_FORGET, words))

    def _forget(self) -> None:
        self.app.settings.always_first = None
        self._set("always_fire", False)
        self.app.notify("Those questions will be asked again.")

    def _draw_row(self, ui: UiContext, row: SettingRow, place: Rect) -> None:
        ui.write(row.name, place.topleft, 16, bold=True)
        ui.write(row.description, (place.x, place.y + 19), 14, theme.INK_DIM)
        ui.divider(place.left, place.right, place.bottom, theme.PANEL)
        value, choose = getattr(self.app.settings, row.field), partial(self._set, row.field)
        if row.options:
            buttons = Rect(0, 0, 320, 32).move_to(midright=place.midright)
            controls.choice(ui, buttons, row.name, row.options, value, choose)
        else:
            controls.switch(ui, place, row.name, value, choose)

    def _set(self, field: str, value: object) -> None:
        setattr(self.app.settings, field, value)
        self.app.remember_settings()
