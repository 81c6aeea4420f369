import pytest

from game.host.match import Match
from game.host.setups import Choices, resolve
from game.ui import navigation
from game.ui.screen import Screen


class StubPlayScreen(Screen):
    def __init__(self, app, match):
        super().__init__(app)
        self.match = match

    def draw(self, ui):
        ui.fill(ui.rect, (0, 80, 0))


@pytest.fixture
def no_table(monkeypatch):
    """Stands in for the play screen, whose table is slow to paint. It holds the `match`."""
    monkeypatch.setattr(navigation, "PlayScreen", StubPlayScreen)
    monkeypatch.setattr(navigation, "TutorialScreen", StubPlayScreen)


@pytest.fixture
def match():
    """A hunt as its first Turn opens."""
    match = Match.new(resolve(Choices(seed=7)), ["greedy"])
    while not match.table.clock.round:
        match.submit(match.bot_command())
    match.seats = (None,)
    return match
