"""The dialog at the end of the First Hunt: how it went, and what to try next."""

import pygame
from pygame import Rect

from game.host.match import Match
from game.host.setups import Choices, resolve
from game.model.table_state import Table
from game.records.text_format import count
from game.rules.queries.standings import total
from game.ui.campaign.start import StartCampaignDialog
from game.ui.dialogs.base import Dialog, footer, heading
from game.ui.formatting import score_text
from game.ui.keyboard import key_name
from game.ui.menus.setup.screen import SetupScreen
from game.ui.menus.title import TitleButton, draw_title_button
from game.ui.screen import ScreenHost
from game.ui.widgets.context import UiContext, columns

_BUTTON, _GAP = 66, 10


class TutorialCompleteDialog(Dialog):
    """The closing dialog, shown over the result screen."""

    def __init__(self, app: ScreenHost, table: Table) -> None:
        super().__init__(app)
        self._table, self._crew = table, next(iter(table.crews.values()))

    def draw(self, ui: UiContext) -> None:
        app, ru = self.app, score_text(total(self._table, self._crew.id))
        inside = self.draw_panel(ui, (680, 596), "Your first hunt is over", f"{ru} RU")
        ui.paragraph(self._summary, inside.move_to(height=0), 17)
        heading(ui, "What to try next", (inside.x, inside.y + 84))
        buttons = (
            TitleButton(
                "The Wild Hunt",
                "The main game: a crew of five, six herds, two Wolves and a giant",
                pygame.K_h,
                lambda: app.navigator.play(Match.new(resolve(Choices()), [None])),
            ),
            TitleButton(
                "Campaign",
                "Ten hunts with one Pack, to keep a village alive through the Long Winter",
                pygame.K_w,
                lambda: app.push(StartCampaignDialog(app)),
            ),
            TitleButton(
                "New Hunt",
                "Face an Adversary, or race your friends at one laptop",
                pygame.K_n,
                lambda: app.push(SetupScreen(app)),
            ),
            TitleButton(
                "Rules",
                f"Focus, Defend, Parry and all the rest. {key_name(pygame.K_F1)} opens them",
                pygame.K_b,
                app.navigator.rules,
            ),
        )
        for n, button in enumerate(buttons):
            place = Rect(inside.x, inside.y + 114 + n * (_BUTTON + _GAP), inside.width, _BUTTON)
            draw_title_button(ui, place, button, primary=n == 0)
        result, title = columns(footer(inside), 2, 10)
        ui.button(result, "See the score", app.pop, key=pygame.K_ESCAPE, size=16)
        ui.button(title, "Title", app.navigator.title, key=pygame.K_t, size=16)

    @property
    def _summary(self) -> str:
        taken = self._crew.banked + sum(each.load for each in self._table.members(self._crew.id))
        haul = count(taken, "carcass") if taken else "nothing, this time"
        return (
            f"You brought home {haul}. With a larger crew, Together gives everybody one order. "
            f"Other hunts also show where to shoot from ({key_name(pygame.K_F5)}), "
            f"herds’ runs ({key_name(pygame.K_F6)}) "
            f"and Foes’ plans ({key_name(pygame.K_F7)})."
        )
