"""The pause menu, and its list of earlier Turns to rewind to."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect

from game.bots import ABOUT
from game.host.match import Match
from game.host.saves.autosaves import autosave
from game.host.undo_history import PastTurn
from game.model.errors import IllegalCommandError
from game.model.terms import CrewId
from game.render import theme
from game.render.sprites import emblem
from game.ui.dialogs.base import BUTTON_HEIGHT, Dialog, ScrollingDialog, footer, heading
from game.ui.formatting import progress_text
from game.ui.menus.controls_help import ControlsScreen
from game.ui.menus.save_browser import SavesScreen
from game.ui.menus.settings import SettingsScreen
from game.ui.screen import Screen, ScreenHost
from game.ui.widgets.context import ButtonStyle, Callback, Tip, UiContext
from game.ui.widgets.controls import choice

_TURN_PITCH = 40
_REWIND_WARNING = (
    "All that came after the Turn is lost, and standing orders lapse. The same choices give the "
    "same dice. The log and the result show that the game was rewound."
)


class RewindScreen(ScrollingDialog):
    """Lists the earlier Turns to go back to. A rewind closes it and the pause menu below."""

    def __init__(self, app: ScreenHost, match: Match) -> None:
        super().__init__(app)
        self._match = match
        self._turns = match.history.turns()[::-1]
        self._chosen: PastTurn | None = None

    def draw(self, ui: UiContext) -> None:
        inside = self.draw_panel(ui, (760, 640), "Rewind", "To the start of an earlier Turn")
        terms = ui.paragraph(_REWIND_WARNING, inside.move_to(height=0), 15, theme.INK_DIM)
        room = Rect(inside.x, terms.bottom + 12, inside.width, inside.bottom - terms.bottom - 12)
        self.draw_rows(ui, room, [partial(self._draw_turn, t) for t in self._turns], _TURN_PITCH)
        place = footer(inside, 240)
        callback = partial(self._rewind, self._chosen) if self._chosen else None
        label = "Rewind to this Turn" if callback else "Choose a Turn"
        tooltip = None if callback else Tip("Rewind", "Click a Turn in the list first.")
        key, style = pygame.K_RETURN, ButtonStyle.PRIMARY
        ui.button(place, label, callback, key=key, tip=tooltip, style=style, size=16)

    def _draw_turn(self, turn: PastTurn, ui: UiContext, row: Rect) -> None:
        table, model = turn.table, turn.model
        number, tick = table.when(table.clock.now)
        crew = f" ({table.crews[model.side].name})" if len(table.crews) > 1 else ""
        label = f"Round {number}, Tick {tick}: {model.name}{crew}"
        style = ButtonStyle.CHOSEN if turn is self._chosen else ButtonStyle.PLAIN
        ui.button(row.inflate(0, -4), label, partial(setattr, self, "_chosen", turn), style=style)

    def _rewind(self, turn: PastTurn) -> None:
        try:
            self._match.history.rewind(turn)
        except IllegalCommandError as refusal:
            self.app.notify(str(refusal))
            return
        self.app.pop()
        self.app.pop()


_SAVED = "Your game is saved. Continue, on the title screen, brings you back to this decision."
_WIDTH, _MENU, _PITCH, _GUTTER = 920, 260, BUTTON_HEIGHT + 8, 36
_CONTROLLERS = {"Person": None} | {name.title(): name for name in ABOUT}
_IRON = "An iron campaign has no Rewind, referee or second save."
_TIPS = {
    "Referee": "Once play has begun: change a Model, a carcass or a crew’s score by hand.",
    "Rewind": "Once you have taken a Turn: go back to the start of any, past dice and cards.",
}


class PauseScreen(Dialog):
    """The menu over a game in progress, which also sets who plays each crew."""

    def __init__(self, app: ScreenHost, match: Match, referee: Callback | None = None) -> None:
        super().__init__(app)
        self._match, self._referee = match, referee
        self._warning = autosave(match)

    def draw(self, ui: UiContext) -> None:
        app, table = self.app, self._match.table
        in_play = table.clock.round and not table.outcome and not self._match.iron
        rewind = partial(self._open, RewindScreen) if self._match.history.saved.turns else None
        buttons = (
            ("Resume", pygame.K_ESCAPE, app.pop),
            ("Saves", pygame.K_v, partial(self._open, SavesScreen)),
            ("Rewind", pygame.K_w, rewind),
            ("Referee", pygame.K_r, self._call_referee if self._referee and in_play else None),
            ("Settings", pygame.K_s, lambda: app.push(SettingsScreen(app))),
            ("Controls", pygame.K_c, lambda: app.push(ControlsScreen(app))),
            ("Rules", pygame.K_F1, app.navigator.rules),
            ("Title", pygame.K_t, app.navigator.title),
            ("Quit", None, app.quit),
        )
        words = self._warning or ("Your game is saved." if table.outcome else _SAVED)
        height = 116 + len(buttons) * _PITCH + ui.height_of(words, _WIDTH - 56, 14)
        inside = self.draw_panel(ui, (_WIDTH, height), "Paused", progress_text(table))
        left = inside.move_to(width=_MENU)
        right = inside.move_to(width=inside.width - _MENU - _GUTTER).move_to(right=inside.right)
        self._draw_seats(ui, right)
        place = left.move_to(height=BUTTON_HEIGHT)
        for label, key, callback in buttons:
            style = ButtonStyle.PRIMARY if key == pygame.K_ESCAPE else ButtonStyle.PLAIN
            tip = (
                Tip(label, _IRON if self._match.iron else _TIPS[label]) if label in _TIPS else None
            )
            ui.button(place, label, callback, key=key, tip=tip, style=style, size=17)
            place = place.move(0, _PITCH)
        ink = theme.DANGER if self._warning else theme.INK_DIM
        ui.paragraph(words, Rect(place.x, place.y + 8, inside.w, 0), 14, ink, centred=True)

    def _draw_seats(self, ui: UiContext, room: Rect) -> None:
        match = self._match
        row = Rect(room.x, heading(ui, "Who plays", room.topleft).bottom + 10, room.width, 36)
        why_not = "The game is over." if match.table.outcome else ""
        for crew, bot in zip(match.table.crews.values(), match.seats, strict=True):
            livery = theme.LIVERIES[crew.livery]
            ui.picture(emblem(livery, ui.px(28)), (row.x + 14, row.centery))
            holders = row.move_to(width=330).move_to(right=row.right)
            at, width = (row.x + 36, row.centery), holders.left - row.x - 44
            ui.write(crew.name, at, 16, livery.ink, bold=True, anchor="midleft", width=width)
            hand_over = partial(self._hand_over, crew.id)
            choice(ui, holders, crew.name, _CONTROLLERS, bot, hand_over, why_not)
            row.move_ip(0, 44)
        for number, (name, line) in enumerate(ABOUT.items()):
            y = row.y + 6 + 22 * number
            ui.write(f"{name.title()} bot", (row.x, y), 14, bold=True)
            ui.write(line, (row.x + 96, y), 14, theme.INK_DIM, width=row.width - 96)

    def _open(self, screen: Callable[[ScreenHost, Match], Screen]) -> None:
        self.app.push(screen(self.app, self._match))

    def _hand_over(self, crew: CrewId, bot: str | None) -> None:
        self._match.hand_over(crew, bot)
        self._warning = autosave(self._match)

    def _call_referee(self) -> None:
        self.app.pop()
        if self._referee:
            self._referee()
