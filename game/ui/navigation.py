"""Navigation between the main screens. Only `app` imports this; screens use its `Navigator`."""

import sys

import pygame

from game.host.campaign.session import CampaignSession
from game.host.match import Match
from game.host.saves.crash_report import report_error
from game.host.setup.content_library import FIRST_HUNT
from game.model.scene_questions import Scene
from game.records.save_format import Save
from game.ui.campaign.screen import CampaignScreen
from game.ui.menus.crash import CrashScreen
from game.ui.menus.title import TitleScreen
from game.ui.play.screen import PlayScreen
from game.ui.replay.screen import ReplayScreen
from game.ui.rulebook.screen import RulebookScreen
from game.ui.sandbox.screen import SandboxScreen
from game.ui.screen import Navigator, ScreenHost
from game.ui.tutorial.screen import TutorialScreen


class ScreenNavigator(Navigator):
    """Builds each main screen, and puts it on the app's stack."""

    def __init__(self, app: ScreenHost) -> None:
        self._app = app
        self._match: Match | None = None
        """The game to save after an error, even one in opening or closing its screen."""
        self._session: CampaignSession | None = None

    def title(self) -> None:
        self._app.quit()  # first, so that the title finds whatever is saved on leaving
        self._match = self._session = None
        self._app.push(TitleScreen(self._app))

    def play(self, match: Match) -> None:
        self._match = match
        is_tutorial = match.setup.scenario.id == FIRST_HUNT
        self._app.show((TutorialScreen if is_tutorial else PlayScreen)(self._app, match))
        if (label := match.setup.campaign) and not self.campaign_of(match):
            self._app.notify(f"This is a copy of a hunt. It does not count for {label.village}.")

    def campaign(self, session: CampaignSession) -> None:
        match = session.hunt() if session.campaign.hunt else None
        self._match, self._session = None, session
        if match:
            self.play(match)
        else:
            self._app.show(CampaignScreen(self._app, session))
        if session.warning:
            self._app.notify(session.warning)

    def campaign_of(self, match: Match) -> CampaignSession | None:
        return self._session if self._session and self._session.counts(match) else None

    def sandbox(self, scene: Scene | None = None) -> None:
        self._app.push(SandboxScreen(self._app, scene))

    def replay(self, save: Save) -> None:
        self._app.push(ReplayScreen(self._app, save))

    def rules(self, rule: str | None = None) -> None:
        if isinstance(self._app.screens[-1], RulebookScreen):
            self.leave()
            return
        for screen in self._app.screens:  # They will not see the release of keys that are held.
            screen.handle(pygame.Event(pygame.WINDOWFOCUSLOST))
        self._app.push(RulebookScreen(self._app, rule))

    def leave(self) -> None:
        self._app.pop()
        if not self._app.screens:
            self.title()

    def crash(self, error: Exception) -> None:
        """Saves the game, writes a report, and opens the screen that says so."""
        notice = report_error(error, self._match, sys.argv[1:])
        self._app.push(CrashScreen(self._app, notice, self._match))
