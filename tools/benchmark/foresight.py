"""Frames of the play screen at 1920 x 1080 with Foresight on and off, in processor time.

Run `python -m tools.benchmark.foresight`.
"""

from math import tau
from time import thread_time
from unittest.mock import patch

import pygame

from game.geometry import Point, ahead
from game.host.match import Match
from game.host.settings import Settings
from game.host.setups import Choices, resolve
from game.model.decisions import TakeTurn
from game.model.models import Model
from game.rules.combat.plan import arsenal
from game.rules.sides import hostiles, nearest, within
from game.ui.app import App
from game.ui.play import PlayScreen
from game.ui.play.foresight import chores
from tools.benchmark.meters import report

_CREWS, _ROUND = 6, 2


def _at_a_turn() -> tuple[Match, Model]:
    """That of a shooter with a herd near, once the crews have come in among them."""
    match = Match.new(resolve(Choices(seed=3, crews=_CREWS)), ["greedy"] * _CREWS)
    while True:
        table, decision = match.table, match.decision
        if table.clock.round >= _ROUND and not table.turn and isinstance(decision, TakeTurn):
            model = table.models[decision.models[0]]
            shoots = any(each.strike.shooting for each in arsenal(model))
            if shoots and any(each.herd for each in within(14, model, table.standing)):
                match.seats = (None,) * _CREWS
                return match, model
        match.submit(match.bot_command())


def frames(match: Match, model: Model, on: bool) -> list[float]:
    """The ghost base is led round, and the pointer rests on each Foe and the nearest Hostile."""
    settings = Settings(attack_from_here=on, herd_forecast=on, foe_intent=on)
    app = App(pygame.display.set_mode((1920, 1080)), settings)
    app.push(screen := PlayScreen(app, match))
    screen.stage.camera.fit()
    for _ in range(240):
        app.frame([], 1 / 60)

    def frame(at: Point) -> float:
        motion = pygame.Event(pygame.MOUSEMOTION, pos=screen.stage.camera.to_screen(at))
        began = thread_time()
        app.frame([motion], 1 / 60)
        return thread_time() - began

    table = match.table
    rests = [nearest(model, hostiles(table, model)), *(m for m in table.standing if m.is_foe)]
    spiral = [ahead(model.at, step * tau / 150, 1 + step / 100) for step in range(450)]
    return [*map(frame, spiral + [each.at for each in rests if each for _ in range(40)])]


def main() -> None:
    pygame.display.init()
    match, model = _at_a_turn()
    with patch.object(chores, "perf_counter", thread_time):  # A busy machine must not flatter it.
        for on in (False, True):
            report(f"Frame, six crews, Foresight {'on' if on else 'off'}", frames(match, model, on))


if __name__ == "__main__":
    main()
