"""The Controls screen, which lists what the mouse and the keys do."""

import pygame
from pygame import Rect

from game.render import theme
from game.ui.dialogs.base import Dialog, heading
from game.ui.keyboard import CONTROL_NAME, key_name, shortcut
from game.ui.widgets.context import UiContext, columns


def _function_key(key: int) -> tuple[str, str]:
    return pygame.key.name(key).title(), shortcut(key)


_GROUPS = {
    "Playing": (
        (("Left click",), "Pick a Model, move or attack"),
        (("Shift-click",), "A waypoint; on a Friend, a group"),
        (("Right click", "Esc"), "Cancel"),
        (("Tab",), "Next Model; skip an animation"),
        (("Space",), "Pass, or end the Turn"),
        ((f"{CONTROL_NAME}+A",), "Order all who are free together"),
        (("Letters",), "The Actions, as on their buttons"),
        (("M",), "More Actions; their keys still work"),
        (("1 to 8", "0"), "Choose from a list; turn its page"),
        ((",", "."), "Slide a shot along a path"),
        ((f"{CONTROL_NAME}, held",), "Move exactly, with no snapping"),
        (_function_key(pygame.K_F3), "Ask for a Hint"),
        (_function_key(pygame.K_F4), "Do as the Hint says"),
        ((f"{CONTROL_NAME}+Z",), "Undo; with Shift, redo"),
    ),
    "Looking": (
        (("Drag", "Arrows"), "Pan, when playing by mouse"),
        (("Wheel", "+", "−"), "Zoom"),
        ((key_name(pygame.K_HOME), key_name(pygame.K_END)), "Fit the table; follow the action"),
        (("Q",), "Ruler"),
        (("T",), "Copy the game to Range & Sight"),
        (("Point",), "Rest on a term to have it explained"),
        (("Right click",), "Pick a target; again, its sheet"),
        (_function_key(pygame.K_F2), "The sheet of the Model pointed at"),
        (("L",), "The whole log"),
        (("F5–7", f"{CONTROL_NAME}+5–7"), "Foresight: odds, herds and Foes"),
        (_function_key(pygame.K_F9), "All the labels"),
        (_function_key(pygame.K_F1), "The rule that is pointed at"),
        (_function_key(pygame.K_F10), "Mute"),
        (_function_key(pygame.K_F11), "Full screen"),
    ),
    "With no mouse": (
        (("Arrows",), "Steer the cursor; hold for speed"),
        ((".", key_name(pygame.K_PAGEDOWN)), "Jump to a target, the best first"),
        ((",", key_name(pygame.K_PAGEUP)), "Jump to a carcass, Mule or camp"),
        (("Enter",), "Click at the cursor"),
        (("Shift+Enter",), "Add a waypoint"),
        (("Backspace",), "Right click"),
        (_function_key(pygame.K_F8), "Ring the next control, anywhere"),
        (("Tab", "Arrows"), "Move the ring; Shift+Tab goes back"),
        (("Enter",), "Press the ringed control"),
        (("Esc",), "Put the ring away"),
    ),
}
_LAYOUTS = "A key that your keyboard lacks is where it is on a US keyboard"
_ROW, _KEYS_WIDTH = 35, 156


class ControlsScreen(Dialog):
    """The dialog that lists the mouse and key bindings."""

    def draw(self, ui: UiContext) -> None:
        inside = self.draw_panel(ui, (1248, 640), "Controls", _LAYOUTS)
        places = columns(inside, len(_GROUPS), gap=20)
        for column, (name, rows) in zip(places, _GROUPS.items(), strict=True):
            heading(ui, name, column.topleft)
            for number, (keys, meaning) in enumerate(rows):
                row = Rect(column.x, column.y + 30 + number * _ROW, column.width, _ROW)
                ui.divider(row.left, row.right, row.top, theme.PANEL)
                _draw_keys(ui, keys, row)
                ui.write(meaning, (row.x + _KEYS_WIDTH, row.centery), 14, anchor="midleft")
        self.back_button(ui, inside)


def _draw_keys(ui: UiContext, keys: tuple[str, ...], row: Rect) -> None:
    left = row.left
    for key in keys:
        cap = Rect(left, row.centery - 14, max(ui.width_of(key, 14, bold=True) + 18, 28), 28)
        ui.panel(cap, theme.PANEL, theme.BORDER)
        ui.write(key, cap.center, 14, bold=True, anchor="center")
        left = cap.right + 5
