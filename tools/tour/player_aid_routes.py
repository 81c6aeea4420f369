"""Tour routes through the player's aids: the Hint, the recap, the gear's menus and the cursor."""

from collections.abc import Iterator
from itertools import product
from math import tau

import pygame
from msgspec.structs import replace
from pygame import K_F3, K_RETURN

from game.geometry import Circle, Kind, Piece, Point, Polygon, Terrain, ahead, bearing, between
from game.host.match import Match
from game.host.setup.presets import SetupPreset
from game.model import decisions
from game.model.commands import MoveModel
from game.model.model_state import Model
from game.model.table_state import Table
from game.rules.preview.attack_positions import plan_from
from game.rules.preview.foe_intent import predict_foe
from game.rules.preview.herd_reactions import reactions_to_move
from tools.monkey.app_driver import FaultError
from tools.tour.driver import TourDriver
from tools.tour.prepared_games import at_decision, at_round, new_match, play_until, with_long_names

_MOST_TRIES = 60


def hints(driver: TourDriver) -> Iterator[str]:
    for name, match in (
        ("deploying", at_decision(new_match(with_long_names("herd-hunt", 6)), decisions.PlaceCrew)),
        ("six crews", at_round(new_match(with_long_names("herd-hunt", 6)), 1)),
        ("alone", at_round(new_match("wild-hunt"), 2)),
    ):
        driver.open_match(match)
        driver.go(K_F3)
        driver.region("Do it")
        yield name
    driver.type(pygame.K_PERIOD)
    yield "with the cursor"


def recap(driver: TourDriver) -> Iterator[str]:
    """Has two people pass, until the Foes have given one of them a recap."""
    driver.open_match(at_round(new_match(with_long_names("wild-hunt", 2)), 2))
    for _ in range(_MOST_TRIES):
        driver.go(K_RETURN if "Always us first" in driver.labels else pygame.K_SPACE)
        driver.wait_to_be_asked(linger=0.7)
        if any(words.startswith("Since you last acted") for words in driver.app.ui.words):
            yield "banner"
            return
    raise FaultError("Nobody was given a recap")


def gear(driver: TourDriver) -> Iterator[str]:
    """Readies each stowed piece of gear in one Turn, and aims it in the next."""
    for scenario, pack, piece in (
        ("wild-hunt", "snarewrights", "Lacerating Trap"),
        ("adversary", "two-lanterns", "Sawbones Kit"),
    ):
        match = new_match(SetupPreset.default(scenario).with_seat(0, pack=pack))
        _open_gear(driver, match)
        yield f"{piece} stowed"
        driver.go(piece)
        yield f"{piece} switch"
        driver.go(pygame.K_1)
        _open_gear(driver, match)
        driver.show_tooltip(piece)
        yield f"{piece} readied"
        driver.go(piece)
        if not (driver.game.prompt and driver.game.prompt.is_targeting):
            raise FaultError(f"The {piece} is not being aimed")
        driver.type(pygame.K_PERIOD)
        yield f"{piece} aimed"


def tells(driver: TourDriver) -> Iterator[str]:
    """Shows a face-up card that threatens the acting Model, and then a ghost base that leaves."""

    def is_threatened(match: Match) -> bool:
        table, asked = match.table, match.decision
        if not isinstance(asked, decisions.TakeTurn) or table.turn:
            return False
        foes = (each for each in table.standing if each.next_card)
        return any(asked.models[0] in p.attacks for foe in foes for p in predict_foe(table, foe))

    for adversary in "wandering-son", "praetorians":
        preset = SetupPreset.default("adversary").with_choices(adversary=adversary)
        match = play_until(new_match(preset.with_option("tells", True)), is_threatened)
        driver.open_match(match)
        yield adversary
        assert isinstance(match.decision, decisions.TakeTurn)
        hunter = match.table.models[match.decision.models[0]]
        foe = next(each for each in match.table.standing if each.next_card)
        driver.hover(ahead(hunter.at, bearing(foe.at, hunter.at), 3))
        yield f"{adversary} stepping away"
    driver.go(K_F3)
    driver.region("Do it")
    yield "the hint"


def stalking(driver: TourDriver) -> Iterator[str]:
    """Takes an archer up to a herd: unnoticed, aiming, noticed, and then driving it."""
    driver.open_match(at_decision(new_match("wild-hunt"), decisions.PickEdge))
    yield "the wind and the edges"
    match = at_round(new_match("wild-hunt"), 1)
    archer, target, spot = _ambush(match.table)
    match.submit(MoveModel(archer.id, spot))
    driver.open_match(match)
    driver.click_table(spot)
    driver.go(pygame.K_END)
    driver.frame(2)
    driver.hover(between(spot, target.at, -0.3))
    _wait_for_forecasts(driver)
    yield "unnoticed"
    driver.hover(between(spot, target.at, 0.55))
    _wait_for_forecasts(driver)
    yield "alerts"
    driver.hover(target.at)
    _wait_for_forecasts(driver)
    yield "aiming"
    driver.click_table(target.at)
    driver.wait_to_be_asked()
    yield "about to bolt"
    play_until(
        match,
        lambda match: match.table.clock.now > 1 and isinstance(match.decision, decisions.TakeTurn),
    )
    driver.open_match(match)
    driver.hover(match.table.herd(target.herd or 0)[0].at)
    _wait_for_forecasts(driver)
    yield "alert"


def _wait_for_forecasts(driver: TourDriver) -> None:
    """Runs frames until the time-sliced overlays have been idle for a few."""
    idle = 0
    while idle < 3:
        driver.frame(0.1)
        idle = 0 if driver.game.foresight.busy else idle + 1


def _ambush(table: Table) -> tuple[Model, Model, Point]:
    """Finds a hunter, an animal, and a spot from which the one could shoot the other unnoticed."""
    hunters = (each for each in table.standing if each.is_character)
    animals = (each for each in table.standing if each.herd)
    for hunter, animal, step in product(hunters, animals, range(24)):
        at = ahead(animal.at, step * tau / 24, 8)
        if (
            table.ground.pieces_near(Circle(at, hunter.radius), 0)
            or not table.ground.edge_gap(Circle(at, 4))[1]
        ):
            continue
        if plan_from(table, hunter, animal, at) and not reactions_to_move(table, hunter, at).alerts:
            return hunter, animal, at
    raise FaultError("No herd can be ambushed")


def cursor(driver: TourDriver) -> Iterator[str]:
    driver.open_match(at_decision(new_match("wild-hunt"), decisions.PlaceCrew))
    driver.type(pygame.K_RIGHT)
    yield "deploying"
    driver.open_match(at_round(new_match("wild-hunt"), 2))
    driver.type(*[pygame.K_RIGHT] * 8)
    yield "steered"
    driver.type(pygame.K_PERIOD)
    yield "on a target"
    driver.type(pygame.K_F8, pygame.K_TAB)
    yield "on the buttons"
    driver.app.navigator.title()
    driver.frame(0)
    driver.go("First Hunt")
    driver.wait_to_be_asked()
    driver.type(K_RETURN, pygame.K_PERIOD)
    yield "in a lesson"


def heights(driver: TourDriver) -> Iterator[str]:
    """Points at a roof that a Move can climb, at one that takes the Action, and along an edge."""
    solid = Kind.BLOCKING, Kind.IMPASSABLE
    pieces = (
        Piece("Barn", solid, Polygon(((8, 12), (13, 12), (13, 17), (8, 17))), height=3),
        Piece("Tower", solid, Circle((15.5, 14.5), 1.5), height=6),
    )
    setup = replace(new_match("adversary").setup, terrain=Terrain(24, 24, pieces))
    match = at_round(Match.new(setup, [None]), 1)
    assert isinstance(match.decision, decisions.TakeTurn)
    hunter = match.decision.models[0]
    foe = next(each.id for each in match.table.standing if each.is_foe)
    match.submit(MoveModel(foe, (10, 7)))
    for start, stops in (
        ((13.5, 14.5), {"a climb in reach": (15, 17), "a Move up": (12.6, 14.5)}),
        ((13.5, 14.5), {"the Action up": (15.5, 14.5)}),
        ((18, 18), {"a standing order up": (15.5, 14.5)}),
        ((10.5, 14), {"a push toward the edge": (10, 16.4), "a Foe below": (10, 7)}),
    ):
        match.submit(MoveModel(hunter, start))
        driver.open_match(match)
        driver.go(pygame.K_END)
        for name, at in stops.items():
            driver.hover(at)
            driver.frame(2)
            yield name


def _open_gear(driver: TourDriver, match: Match) -> None:
    """Opens Use Gear in the next Turn of a Model that has some. Others that are due pass."""

    def is_due(match: Match) -> bool:
        due = match.decision.models if isinstance(match.decision, decisions.TakeTurn) else ()
        return not match.table.turn and any(match.table.models[id].gear for id in due)

    driver.open_match(play_until(match, is_due))
    for _ in match.table.standing:
        if "Use Gear" not in driver.labels:
            driver.go(pygame.K_SPACE)
            driver.wait_to_be_asked()
    driver.go("Use Gear")


ROUTES = hints, recap, gear, stalking, tells, cursor, heights
