"""What is kept from frame to frame, or left for a later one, never misleads the player."""

from itertools import count
from math import inf
from zlib import crc32

import pygame
import pytest

from game.geometry import pauses
from game.model.commands import Move
from game.render.latest import Latest
from game.render.stage import stage
from game.render.stage.underlay import Underlay
from game.ui.play import allowance, pursuit
from game.ui.play.plotter import Plotter
from game.ui.retained import Retained, Standing
from tests.tabletop import Tabletop
from tests.ui.hunter import Hunter

IN_THE_BOG, PAST_THE_BOG = (13, 11), (18, 11)


def by_a_bog():
    table = Tabletop()
    table.terrain("difficult", circle=((14, 10), 3), name="Bog")
    table.add("cazador", (10, 10), readied=["bow"])
    table.add("deer", (12, 17))
    return Hunter.at(table)


def moments(hunter):
    """Plays a little of everything, and pauses after each frame."""
    for place in (IN_THE_BOG, PAST_THE_BOG, (12, 17), (9, 8), (9, 7)):
        yield hunter.hover(place)
        yield from (hunter.frame() for _ in range(3))
    for deed in (
        lambda: hunter.point_at("Herds"),
        lambda: hunter.frame(seconds=2),  # Its tooltip.
        lambda: hunter.hover((9, 8)),
        lambda: hunter.app.notify("A toast, which is long enough to reach well across the window."),
        lambda: hunter.frame(seconds=60),
        lambda: hunter.press("m"),
        lambda: hunter.press("escape"),
        lambda: hunter.wheel(2),
        lambda: hunter.drag((400, 400), (440, 380), steps=2),
        lambda: hunter.resize((1400, 800)),
        lambda: hunter.tap((9, 8)),
        *[lambda: hunter.frame(seconds=0.2)] * 4,
    ):
        yield deed()
        yield from (hunter.frame() for _ in range(2))


def film():
    hunter = by_a_bog()
    return [
        (crc32(hunter.app.surface.get_buffer()), hunter.words, hunter.labels)
        for _ in moments(hunter)
    ]


@pytest.mark.scenery
def test_a_frame_made_of_kept_pictures_is_the_frame_drawn_afresh(monkeypatch):
    board, begin = stage.Board, Underlay.begin
    monkeypatch.setattr(stage, "Board", lambda *made, patient: board(*made, patient=True))
    monkeypatch.setattr(pursuit, "URGENT", inf)
    monkeypatch.setattr(allowance, "_LEAST", inf)
    monkeypatch.setattr(allowance, "_MOST_MISSED", 0)
    kept = film()
    monkeypatch.setattr(Latest, "of", lambda _, subject, make: make())
    monkeypatch.setattr(Retained, "draw", lambda _, sheet, rect, subject, paint: paint())
    monkeypatch.setattr(Standing, "draw", lambda _, sheet, subject, paint: paint())
    monkeypatch.setattr(Underlay, "begin", lambda it, subject, *rest: begin(it, object(), *rest))
    assert kept == film()
    assert len({picture for picture, *_ in kept}) > 15


@pytest.fixture
def hurried(monkeypatch):
    """The pointer has just reached a hard place, on a machine that manages one step a frame."""
    hunter = by_a_bog()
    hunter.hover((9, 8))
    monkeypatch.setattr(pauses, "perf_counter", count().__next__)
    pixel = tuple(map(round, hunter.pixel(IN_THE_BOG)))
    before, hunter.pointer = hunter.prompt.step.aim, pixel
    hunter.app.frame([pygame.Event(pygame.MOUSEMOTION, pos=pixel)], 0)
    assert hunter.screen.pursuit.lags
    assert hunter.prompt.step.aim is before
    plotter = hunter.prompt.step.plotter
    exact = Plotter(plotter.table, plotter.model, plotter.inches).aim(hunter.screen.pointer)
    assert exact.path != before.path
    return hunter, exact


def test_a_hard_route_is_shown_exactly_once_the_pointer_rests(hurried):
    hunter, exact = hurried
    hunter.frame()
    assert hunter.prompt.step.aim == exact


def test_a_click_takes_the_exact_route_while_the_last_is_still_shown(hurried):
    hunter, exact = hurried
    click = {"pos": hunter.pointer, "button": pygame.BUTTON_LEFT}
    kinds = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
    hunter.frame(*(pygame.Event(kind, click) for kind in kinds))
    hunter.settle()
    assert next(c for c in hunter.match.commands if isinstance(c, Move)).path == exact.path
