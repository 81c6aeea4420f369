"""A test driver for the play screen, which points at Models and places on the table."""

from random import Random
from unittest.mock import patch

import pygame
from msgspec.structs import replace

from game.bots import BOTS
from game.host.match import Match
from game.host.setups import Choices, resolve
from game.host.user_data.settings import Settings
from game.model import commands
from game.model.table_state import Table
from game.rules import resume
from game.ui.play.orders import order_buttons, order_variants
from game.ui.play.screen import PlayScreen
from tests.ui.driver import AppDriver


class PlayDriver(AppDriver):
    @classmethod
    def at(cls, tabletop, seats=None, **settings):
        """Opens the play screen on a position that a test has laid out. People hold every seat."""
        state = tabletop.state
        setup = replace(resolve(Choices(seed=1)), terrain=state.terrain)
        match = Match(setup, seats or [None] * len(state.crews), resume(state, seed=1)[0], [])
        with patch.object(Table, "opening", return_value=match.table):
            driver = cls(match, settings=Settings(**settings))
        driver.settle()
        return driver

    @property
    def match(self):
        return self.app.screens[0].match

    @property
    def table(self):
        return self.match.table

    @property
    def prompt(self):
        return self.screen.prompt

    @property
    def playing(self):
        return isinstance(self.screen, PlayScreen)

    @property
    def asked(self):
        """The name of the seat that is being asked."""
        return self.screen.director.seat.name(self.table)

    def hand_over(self, name, to):
        """From the pause menu, to a "Person" or to a bot such as "Greedy"."""
        self.click("Menu")
        self.click(f"{name}: {to}")
        self.click("Resume")

    def settle(self):
        """Waits for the next question or the result, skipping the animations."""
        for _ in range(2000):
            if not self.playing or self.screen.director.asking:
                return self.wait(1.2, step=0.6)
            self.press("tab")
        raise AssertionError(f"nothing is asked, with this showing:\n{self.words}")

    def pixel(self, where):
        """Of a point, or of the Model with an id."""
        at = self.table.models[where].at if isinstance(where, str) else where
        if not self.screen.renderer.camera.shows(at, 1):
            self.press("home")
            self.wait(1.2, step=0.6)
        return self.screen.renderer.camera.to_screen(at)

    def hover(self, where):
        self.point_at(self.pixel(where))

    def tap(self, where, **how):
        self.click_at(self.pixel(where), **how)

    def play_like_the_bot(self):
        """Makes one decision, with the mouse and keys, about as the greedy bot would make it."""
        command = BOTS["greedy"](self.table, self.match.decision, Random(0))
        said = len(self.match.commands)
        if isinstance(command, commands.Order):
            self._order(command)
        if len(self.match.commands) == said:
            self.press(next(key for key in ("return", "space", "1", "y") if self._has_key(key)))
        self.settle()

    def _has_key(self, name):
        return any(region.key == pygame.key.key_code(name) for region in self.app.ui.regions)

    def _order(self, order):
        for _ in self.table.models:
            if self.prompt.subject.id != order.model:
                self.press("tab")
        match order:
            case commands.Move(_, path):
                self.tap(path[-1])
            case commands.Attack(_, target):
                self.tap(target)
            case commands.Drop() | commands.EndTurn():
                return
            case _ if control := order_buttons.CONTROLS.get(type(order)):
                self.press(control.key)
        if self.screen.director.asking and self.can("Back"):
            name = order_variants.variant_label(self.table, order)
            self.click(name) if name in self.labels else self.press("1")
        if self.sees("Start a fight?"):
            self.settle()
            self.press("y")

    def table_labels(self):
        """The words on the table's labels in the next frame."""
        self.frame()
        return [label.text for label in self.screen.renderer.label_layout.shown]
