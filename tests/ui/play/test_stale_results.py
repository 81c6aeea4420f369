"""What is kept from frame to frame, or left for a later one, never misleads the player."""

from random import Random
from statistics import median
from zlib import crc32

import pygame
import pytest

from game import timeslice
from game.injectables import monotonic
from game.model.commands import ChooseFirst, Move
from game.render.display_list import DrawCache, Repainter
from game.render.last_value_cache import LastValueCache
from game.render.table import renderer
from game.rules import advance
from game.ui.play.orders.click_to_order import OrderPlanner
from tests.tabletop import Tabletop
from tests.ui.play_driver import PlayDriver
from tools.monkey.isolation import ticking_clock

IN_THE_BOG, PAST_THE_BOG = (13, 11), (18, 11)


def by_a_bog(wolf=False):
    table = Tabletop()
    table.terrain("difficult", circle=((14, 10), 3), name="Bog")
    table.add("cazador", (10, 10), readied=["bow"])
    table.add("deer", (12, 17))
    if wolf:
        table.add("wolf", (20, 14), due=4)
    return PlayDriver.at(table)


def play_frames(hunter):
    """Plays a little of everything, and pauses after each frame."""
    rng = Random(8)
    wander = [(rng.uniform(6, 20), rng.uniform(6, 18)) for _ in range(6)]
    for place in (IN_THE_BOG, PAST_THE_BOG, (12, 17), (20, 14), *wander, (9, 8), (9, 7)):
        yield hunter.hover(place)
        yield from (hunter.frame() for _ in range(3))
    for callback in (
        lambda: hunter.point_at("Herds"),
        lambda: hunter.frame(seconds=2),  # Its tooltip.
        lambda: hunter.hover((9, 8)),
        lambda: hunter.app.notify("A toast, which is long enough to reach well across the window."),
        lambda: hunter.frame(seconds=60),
        lambda: hunter.press("m"),
        lambda: hunter.press("escape"),
        lambda: hunter.click("Menu"),
        lambda: hunter.click("Resume"),
        lambda: hunter.hover((9, 8)),
        lambda: hunter.wheel(2),
        lambda: hunter.drag((400, 400), (440, 380), steps=2),
        lambda: hunter.resize((1400, 800)),
        lambda: hunter.tap((9, 8)),
        *[lambda: hunter.frame(seconds=0.2)] * 4,
        lambda: hunter.press("z", pygame.KMOD_CTRL),
    ):
        yield callback()
        yield from (hunter.frame() for _ in range(2))


def picture(hunter):
    return crc32(hunter.app.surface.get_buffer())


def record_frames():
    hunter = by_a_bog(wolf=True)
    return [(picture(hunter), hunter.words, hunter.labels) for _ in play_frames(hunter)]


@pytest.mark.full_graphics
@pytest.mark.slow
def test_a_frame_that_is_kept_or_repainted_in_part_is_the_frame_drawn_afresh(inject, monkeypatch):
    board, show, shares = renderer.Board, Repainter.show, []

    def noted(repainter, frame, surface):
        painted = show(repainter, frame, surface)
        shares.append(sum(part.w * part.h for part in painted) / (frame.width * frame.height))

    def whole(_, frame, surface):
        show(Repainter(), frame, surface)

    monkeypatch.setattr(
        renderer, "Board", lambda *made, synchronous: board(*made, synchronous=True)
    )
    monkeypatch.setattr(renderer.TableRenderer, "prewarm", lambda *_: None)
    inject({monotonic: ticking_clock(-1)})  # No deadline ever passes.
    monkeypatch.setattr(Repainter, "show", noted)
    kept = record_frames()
    monkeypatch.setattr(LastValueCache, "get", lambda _, subject, make: make())
    monkeypatch.setattr(DrawCache, "draw", lambda _, surface, subject, draw: draw())
    monkeypatch.setattr(Repainter, "show", whole)
    assert kept == record_frames()
    assert len({each for each, *_ in kept}) > 40
    assert median(shares) < 0.1


@pytest.mark.parametrize("kind", [pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED])
def test_a_window_that_has_lost_its_picture_gets_it_all_back(kind):
    hunter = by_a_bog()
    hunter.wait_until(lambda: hunter.screen.renderer.board.settled)
    hunter.wait_until(lambda: not hunter.screen.foresight.busy)
    hunter.wait(3, step=1)  # The camera comes to rest.
    before = picture(hunter)
    hunter.app.surface.fill("magenta")
    hunter.frame(pygame.Event(kind))
    assert picture(hunter) == before


@pytest.fixture
def hurried(inject):
    """The pointer has just reached a hard place, on a machine that manages one step a frame."""
    hunter = by_a_bog()
    hunter.hover((9, 8))
    inject({monotonic: ticking_clock(1)})
    pixel = tuple(map(round, hunter.pixel(IN_THE_BOG)))
    before, hunter.pointer = hunter.prompt.step.planned, pixel
    hunter.app.frame([pygame.Event(pygame.MOUSEMOTION, pos=pixel)], 0)
    assert hunter.screen.route_preview.lags
    assert hunter.prompt.step.planned is before
    route_planner = hunter.prompt.step.planner
    exact = OrderPlanner(route_planner.table, route_planner.model, route_planner.inches).plan_click(
        hunter.screen.state.pointer
    )
    assert exact.path != before.path
    return hunter, exact


def test_a_hard_route_is_shown_exactly_once_the_pointer_rests(hurried):
    hunter, exact = hurried
    hunter.frame()
    assert hunter.prompt.step.planned == exact


def test_a_click_takes_the_exact_route_while_the_last_is_still_shown(hurried):
    hunter, exact = hurried
    click = {"pos": hunter.pointer, "button": pygame.BUTTON_LEFT}
    kinds = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
    hunter.frame(*(pygame.Event(kind, click) for kind in kinds))
    hunter.settle()
    assert next(c for c in hunter.match.commands if isinstance(c, Move)).path == exact.path


@pytest.fixture
def resolving(inject):
    """The wolf has just been let go first, and its Turn is taking many frames."""
    table = Tabletop()
    table.terrain("difficult", circle=((14, 10), 3), name="Bog")
    table.add("cazador", (10, 10))
    table.add("wolf", (19, 10), due=1)
    hunter = PlayDriver.at(table)
    inject({monotonic: ticking_clock(1)})
    director, before = hunter.screen.director, hunter.match.game
    director.submit(ChooseFirst(False))
    hunter.app.frame([], 0)
    assert director.resolving
    assert director.asking is None
    assert hunter.match.game is before
    return hunter, advance(before, ChooseFirst(False))[0]


def test_foes_who_think_over_many_frames_do_what_they_would_in_one(resolving):
    hunter, expected = resolving
    hunter.frame()
    assert hunter.match.game == expected


def test_a_command_that_is_being_worked_out_is_given_before_the_menu_can_save(resolving):
    hunter, expected = resolving
    hunter.screen.pause()
    assert hunter.match.game == expected


def test_a_bot_that_thinks_over_many_frames_gives_the_same_command(inject, monkeypatch):
    hunter = by_a_bog()
    match, stand_ins = hunter.match, hunter.screen.director.bots
    match.seats = ("greedy",)
    expected, think = match.bot_command(), match.bot_command

    def slowly():
        for _ in range(5):
            timeslice.may_pause()
        return think()

    monkeypatch.setattr(match, "bot_command", slowly)
    inject({monotonic: ticking_clock(1)})
    assert stand_ins.command(match.decision) is None
    answers = (stand_ins.command(match.decision) for _ in range(10_000))
    assert next(filter(None, answers)) == expected
