"""Remakes the README's picture of the play screen: `python -m tools.screenshot`."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame

from game.host.match import Match
from game.host.settings import Settings
from game.host.setups import Choices, resolve
from game.model.decisions import TakeTurn
from game.model.models import Model
from game.rules.previews import sortie
from game.rules.sides import hostiles
from game.rules.stats import speed
from game.ui.app import App
from game.ui.play import PlayScreen

PICTURE = Path(__file__).parent.parent / "docs" / "pictures" / "play.png"
_SEED = 3


def play_to_a_shot(match: Match) -> Model:
    """Lets the bot play until an archer is a Move away from a shot, and returns the target."""
    while True:
        table, decision = match.table, match.decision
        if isinstance(decision, TakeTurn) and not table.turn and table.tokens:
            archer = table.models[decision.models[0]]
            for target in hostiles(table, archer):
                shot = sortie(table, archer, target, speed(table, archer), "bow")
                if shot and shot.cost > 2:
                    return target
        match.submit(match.bot_command())


def main() -> None:
    match = Match.new(resolve(Choices(seed=_SEED)), ["greedy"])
    target = play_to_a_shot(match)
    match.hand_over(match.table.initiative[0], None)
    pygame.display.init()
    app = App(pygame.display.set_mode((1600, 900)), Settings())
    app.push(screen := PlayScreen(app, match))
    for _ in range(2):
        for _ in range(150):
            app.frame([], 1 / 30)
        pixel = screen.stage.camera.to_screen(target.at)
        app.frame([pygame.Event(pygame.MOUSEMOTION, pos=pixel)], 1 / 30)
    pygame.image.save(app.surface, PICTURE)
    app.quit()


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ.update(HUNTFIELD_HOME=home, SDL_VIDEODRIVER="dummy")
        main()
