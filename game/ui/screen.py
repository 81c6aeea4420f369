"""The base class of every screen, and the interfaces through which a screen reaches the app."""

from collections.abc import Collection
from pathlib import Path
from typing import ClassVar, Protocol

import pygame

from game.host.campaign.session import CampaignSession
from game.host.match import Match
from game.host.user_data.settings import Settings
from game.model.scene_questions import Scene
from game.records.save_format import Save
from game.render.playback.sound_effects import SoundEffect
from game.render.theme import Pixel
from game.ui.keyboard import ARROWS
from game.ui.widgets.context import UiContext
from game.ui.widgets.focus import InputState
from game.ui.widgets.toast import ToastRoom


class Navigator(Protocol):
    """Opens the screens that lead to one another, and so cannot import one another."""

    def title(self) -> None:
        """Replaces every screen with the title."""

    def play(self, match: Match) -> None:
        """Replaces every screen with a game."""

    def campaign(self, session: CampaignSession) -> None:
        """Replaces every screen with a campaign: its hunt if the Pack is out, or its village."""

    def campaign_of(self, match: Match) -> CampaignSession | None:
        """The open campaign, if this game is the hunt that it is waiting for."""

    def sandbox(self, scene: Scene | None = None) -> None:
        """Opens Range & Sight over what is showing: on a scene, or where the player left off."""

    def replay(self, save: Save) -> None:
        """Opens the replay viewer over what is showing."""

    def rules(self, rule: str | None = None) -> None:
        """Opens the rulebook over what is showing, at a rule's id. If it is open, closes it."""

    def leave(self) -> None:
        """Goes back to the screen below, or to the title if there is none."""


class ScreenHost(Protocol):
    """What a screen may use of the `App` that shows it."""

    surface: pygame.Surface
    settings: Settings
    input_state: InputState
    ui: UiContext
    screens: list["Screen"]
    last_folder: Path | None
    """Where a file dialog last was."""
    own_map: Path | None
    """The player's own map, as last opened. The map picker reads it afresh and offers it again."""

    @property
    def navigator(self) -> Navigator: ...
    @property
    def pointer(self) -> Pixel: ...
    @property
    def scale(self) -> float: ...
    def push(self, screen: "Screen") -> None: ...
    def pop(self) -> None: ...
    def show(self, screen: "Screen") -> None: ...
    def quit(self) -> None: ...
    def notify(self, words: str) -> None: ...
    def remember_settings(self) -> None: ...


class Screen:
    """One screen on the App's stack, which handles input, updates and draws on each frame."""

    modal: ClassVar[bool] = False
    """Whether it is drawn over a dimmed picture of the screen below, which is paused."""
    reserved_keys: ClassVar[Collection[int]] = ARROWS
    """Which of Tab and the arrows its `handle` uses. The others call up the focus ring."""
    focus_starts_near: Pixel | None = None
    """Unless it is given, the focus ring starts on the first control."""

    def __init__(self, app: ScreenHost) -> None:
        self.app = app

    def handle(self, event: pygame.Event) -> None:
        """Handles input that none of the screen's hit regions took."""

    def before_callback(self) -> None:
        """Called before a hit region's callback runs, since `handle` never sees that event."""

    def update(self, seconds: float) -> None:
        pass

    def draw(self, ui: UiContext) -> None:
        """Draws the screen. Unless modal, it paints every pixel: the last frame is not cleared."""
        raise NotImplementedError

    def rule_pointed_at(self) -> str | None:
        """The rule for F1 to open, when the pointer is on no hit region that names one."""
        return None

    def toast_room(self, ui: UiContext) -> ToastRoom | None:
        """Where a toast may stand, if its usual place could hide something."""
        return None

    def take_sounds(self) -> list[SoundEffect]:
        """Returns the sounds to play in this frame."""
        return []

    def run_idle_work(self) -> None:
        """Precomputes for later frames, in the time left once this one is drawn."""

    def close(self) -> None:
        """Called when the screen leaves the stack, or the window closes."""
