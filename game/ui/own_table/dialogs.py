"""The dialogs that play on the table being edited, and that save it as a map."""

import pygame
from pygame import Rect

from game.host.scene_editor.own_tables import map_for_play, save_as_map
from game.host.setup.from_position import match_from_position, scenario_for
from game.model.errors import BadInputError
from game.model.scene_questions import Scene
from game.render import theme
from game.ui.dialogs.base import Dialog
from game.ui.dialogs.confirm_and_name import NameDialog
from game.ui.menus.setup.screen import SetupScreen
from game.ui.screen import ScreenHost
from game.ui.widgets.context import ButtonStyle, Tip, UiContext
from game.ui.widgets.text_field import TextField

_HERE = "Choose any scenario, and set it up on this table."


class PlayDialog(Dialog):
    """The dialog that offers Play here and Play from this position."""

    def __init__(self, app: ScreenHost, scene: Scene) -> None:
        super().__init__(app)
        self._scene = scene
        try:
            self._rules, self._error = scenario_for(scene.table).name, ""
        except BadInputError as error:
            self._rules, self._error = "", _sentence(error)

    def draw(self, ui: UiContext) -> None:
        inside = self.draw_panel(ui, (720, 320), "Play on this table")
        button, style = Rect(inside.x, inside.y + 4, 250, 52), ButtonStyle.PRIMARY
        words = Rect(button.right + 20, button.y + 6, inside.right - button.right - 20, 0)
        ui.button(button, "Play here", self._play_here, key=pygame.K_h, style=style, size=16)
        ui.paragraph(_HERE, words.move(0, 10))
        start = None if self._error else self._play_from_position
        button, words = button.move(0, 76), words.move(0, 76)
        label = "Play from this position"
        tip = Tip(label, self._error) if self._error else None
        ui.button(button, label, start, key=pygame.K_p, tip=tip, style=style, size=16)
        told = f"{self._rules}, from Round 1, with the Models as they stand. It sets no best."
        if any(each.is_plain_token or each.shape for each in self._scene.table.standing):
            told += " Plain tokens stay out, and every base is round."
        ui.paragraph(self._error or told, words, 15, theme.GOLD if self._error else theme.INK)
        self.back_button(ui, inside)

    def _play_here(self) -> None:
        setup = SetupScreen(self.app, str(map_for_play(self._scene)))
        self.close_with(self.app.push, setup)

    def _play_from_position(self) -> None:
        try:
            self.app.navigator.play(match_from_position(self._scene))
        except BadInputError as error:
            self._error = _sentence(error)


def _sentence(error: BadInputError) -> str:
    return f"{error.source} {error.cause}."


def save_as_map_dialog(app: ScreenHost, scene: Scene) -> NameDialog:
    def save(name: str) -> None:
        app.notify(f"It is in the map list, and saved as {save_as_map(scene, name)}")

    return NameDialog(app, "Save as map", TextField("Name", "My table", 40), save)
