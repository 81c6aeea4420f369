"""That a player is never trapped. Each check uses only the mouse and the keys."""

from random import Random

import pygame

from game.ui.menus.title import TitleScreen
from tools.monkey.console import Console, FaultError

_PATIENCE = 60
"""Tries, each with a second to take effect."""
_EXITS = "Title", "Discard them"
_ANSWERS = pygame.K_RETURN, pygame.K_SPACE, pygame.K_1, pygame.K_y


def reach_the_title(console: Console) -> None:
    _hands_off(console)
    for tries in range(_PATIENCE):
        if isinstance(console.app.screen, TitleScreen):
            return
        _use_or_escape(console, (*_EXITS, "Back") if tries % 4 == 3 else _EXITS)
    raise _trapped(console, "There is no way to the title")


def move_the_game_on(console: Console, rng: Random) -> None:
    """An unfinished game must take another command: from a bot unasked, or from a person."""
    _hands_off(console)
    play = console.play
    if play is None or play.match.decision is None:
        return
    said = len(play.match.commands)
    for _ in range(_PATIENCE):
        if console.play is not play or len(play.match.commands) > said:
            return
        if console.app.screen is not play:
            _use_or_escape(console, ("Discard them",))
            continue
        answers = [spot for spot in console.controls() if spot.key in _ANSWERS]
        if play.director.watched and play.director.gallery.paused and not play.director.asking:
            _use_or_escape(console, ("Play on",))
        elif play.playback.busy:
            console.click(play.viewer.camera.viewport.center)
            console.press(pygame.K_ESCAPE if play.ruler else pygame.K_SPACE)
        elif play.director.asking and answers and rng.random() < 0.8:
            console.press(rng.choice(answers).key or 0)
        elif play.director.asking:
            console.press(pygame.K_ESCAPE)
        console.frame(1)
        if play.usher.latch.shut:
            console.frame(1)
    raise _trapped(console, f"The game does not move on from {play.match.decision}")


def _hands_off(console: Console) -> None:
    pygame.key.set_mods(0)
    console.button(pygame.BUTTON_LEFT, down=False)
    console.frame(1)


def _use_or_escape(console: Console, labels: tuple[str, ...]) -> None:
    if way := next((spot for spot in console.controls() if spot.label in labels), None):
        console.use(way)
    else:
        console.press(pygame.K_ESCAPE)
    console.frame(1)


def _trapped(console: Console, how: str) -> FaultError:
    screens = " > ".join(type(screen).__name__ for screen in console.app.screens)
    return FaultError(f"{how}, at {screens}, which says: {' | '.join(console.app.sheet.words)}")
