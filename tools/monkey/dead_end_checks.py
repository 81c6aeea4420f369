"""Checks that a player is never trapped, using only the mouse and the keys."""

from random import Random

import pygame

from game.ui.menus.title import TitleScreen
from game.ui.play.screen import PlayScreen
from tools.monkey.app_driver import AppDriver, FaultError

_MAX_IDLE_FRAMES = 60
"""Tries, each with a second to take effect."""
_MAX_RESOLVING_FRAMES = 1000
"""Frames for one command's outcome. By the fake clock, they hold about three seconds of work."""
_EXITS = "Title", "Discard them"
_ANSWERS = pygame.K_RETURN, pygame.K_SPACE, pygame.K_1, pygame.K_y


def reach_the_title(driver: AppDriver) -> None:
    _release_inputs(driver)
    for tries in range(_MAX_IDLE_FRAMES):
        if isinstance(driver.app.screen, TitleScreen):
            return
        _use_or_escape(driver, (*_EXITS, "Back") if tries % 4 == 3 else _EXITS)
    raise _dead_end_error(driver, "There is no way to the title")


def move_the_game_on(driver: AppDriver, rng: Random) -> None:
    """Checks that an unfinished game takes another command, from a bot or from a person."""
    _release_inputs(driver)
    play = driver.play
    if play is None or play.match.decision is None:
        return
    given = len(play.match.commands)
    for _ in range(_MAX_IDLE_FRAMES):
        if driver.play is not play or len(play.match.commands) > given:
            return
        if driver.app.screen is not play:
            _use_or_escape(driver, ("Discard them",))
            continue
        answers = [region for region in driver.controls() if region.key in _ANSWERS]
        if play.director.bots_only and play.director.spectator.paused and not play.director.asking:
            _use_or_escape(driver, ("Play on",))
        elif play.playback.busy:
            driver.click(play.camera_input.camera.viewport.center)
            driver.press(pygame.K_ESCAPE if play.state.ruler else pygame.K_TAB)
        elif play.director.asking and answers and rng.random() < 0.8:
            driver.press(rng.choice(answers).key or 0)
        elif play.director.asking:
            driver.press(pygame.K_ESCAPE)
        driver.frame(1)
        if play.handover.debouncer.blocking:
            driver.frame(1)
        _wait_for_the_outcome(driver, play)
    raise _dead_end_error(driver, f"The game does not move on from {play.match.decision}")


def _wait_for_the_outcome(driver: AppDriver, play: PlayScreen) -> None:
    for _ in range(_MAX_RESOLVING_FRAMES):
        if driver.app.screen is not play or not play.director.resolving:
            return
        driver.frame(0.016)
    raise _dead_end_error(driver, "A command’s outcome is never ready")


def _release_inputs(driver: AppDriver) -> None:
    pygame.key.set_mods(0)
    driver.button(pygame.BUTTON_LEFT, down=False)
    driver.frame(1)


def _use_or_escape(driver: AppDriver, labels: tuple[str, ...]) -> None:
    if way := next((region for region in driver.controls() if region.label in labels), None):
        driver.use(way)
    else:
        driver.press(pygame.K_ESCAPE)
    driver.frame(1)


def _dead_end_error(driver: AppDriver, how: str) -> FaultError:
    screens = " > ".join(type(screen).__name__ for screen in driver.app.screens)
    return FaultError(f"{how}, at {screens}, which says: {' | '.join(driver.app.ui.words)}")
