"""Tour routes through games: each prompt and overlay, the results, the replay and the lessons."""

from collections.abc import Iterator
from math import dist

import pygame
from pygame import K_ESCAPE, K_F2, K_RETURN, K_SPACE

from game.geometry import ahead, bearing
from game.host.setup.presets import SetupPreset
from game.host.setups import adversaries
from game.model import decisions
from game.model.terms import Role
from game.rules import OBJECTIVES, OPTIONS
from game.ui.tutorial.screen import TutorialScreen
from tools.monkey.app_driver import FaultError
from tools.tour.driver import TourDriver
from tools.tour.prepared_games import at_decision, at_round, finished, new_match, with_long_names

_SEEDS = 40


def opening(driver: TourDriver) -> Iterator[str]:
    """Visits each question of the set-up, and then the first Turn, with six crews."""
    match = new_match(with_long_names("herd-hunt", 6).with_choices(hand_placed=True))
    for kind in (decisions.PickHerdSite, decisions.PickEdge, decisions.PlaceCrew):
        driver.open_match(at_decision(match, kind))
        driver.hover((20, 20))
        yield kind.__name__
    driver.open_match(at_round(match, 1))
    yield "six crews"
    driver.go("Menu")
    yield "paused"
    for page in ("Controls", "Saves"):
        driver.go(page)
        yield page
        driver.go(K_ESCAPE)


def hunt(driver: TourDriver) -> Iterator[str]:
    match = new_match("wild-hunt")
    driver.open_match(match)
    yield "start"
    driver.open_match(at_round(match, 2))
    yield from _turn(driver)
    driver.go("Labels")
    driver.hover(driver.game.table.middle)
    yield "all labels"
    driver.go("Labels", pygame.K_END)
    for tool, key in (("log", pygame.K_l), ("ruler", pygame.K_q), ("sheet", K_F2)):
        driver.go(key)
        yield tool
        driver.go(K_ESCAPE)
    driver.show_tooltip("Undo")
    yield "tooltip"
    driver.go(K_SPACE)
    driver.wait_to_be_asked()
    driver.go("Menu", "Rewind")
    yield "rewind"
    driver.go(K_ESCAPE, "Referee")
    driver.wait_to_be_asked()
    driver.click_table(driver.game.table.standing[0].at)
    yield "referee"
    match.seats = ("greedy",)
    driver.app.navigator.play(match)
    driver.frame(0)
    yield "watching"


def standing_orders(driver: TourDriver) -> Iterator[str]:
    """Visits the Mule's buttons, a group's strike, and the marks of the orders given."""
    driver.open_match(at_round(new_match("wild-hunt"), 1))
    standing = driver.game.table.standing
    mule = next(each for each in standing if each.role is Role.PACK_ANIMAL)
    driver.click_table(mule.at)
    yield "the Mule"
    driver.go("Follow us")
    driver.wait_to_be_asked()
    driver.go("Together")
    deer = min((each for each in standing if each.is_animal), key=lambda e: dist(e.at, mule.at))
    driver.go(pygame.K_HOME)
    driver.hover(deer.at)
    yield "together"
    driver.click_table(deer.at)
    driver.wait_to_be_asked()
    yield "under way"


def battles(driver: TourDriver) -> Iterator[str]:
    every_option = SetupPreset.default("adversary").with_choices(options=tuple(OPTIONS))
    for name, preset in (
        ("rituals", every_option.with_seat(0, pack="ashen-choir")),
        ("guardian", with_long_names("guardian", 4)),
    ):
        driver.open_match(at_round(new_match(preset), 1))
        yield from (f"{name} {stop}" for stop in _turn(driver))
    for adversary in adversaries():
        driver.open_match(at_round(new_match(every_option.with_choices(adversary=adversary)), 1))
        driver.hover(next(each for each in driver.game.table.standing if each.is_foe).at)
        yield adversary
        driver.go(K_F2)
        yield f"{adversary} sheet"
    driver.open_match(at_round(new_match(every_option.with_option("tells", False)), 1))
    driver.hover(next(each for each in driver.game.table.standing if each.is_foe).at)
    yield "chances of the cards"


def questions(driver: TourDriver) -> Iterator[str]:
    """Visits the decisions that a game asks only now and then."""
    battle = SetupPreset.default("adversary").with_choices(options=tuple(OPTIONS))
    snap = SetupPreset.default("wild-hunt").with_option("snap-shot", True)
    for kind, preset, bot in (
        (decisions.PickFirst, battle, "random"),
        (decisions.PickPath, battle, "random"),
        (decisions.PickShift, battle, "random"),
        (decisions.PickOnward, battle, "random"),
        (decisions.PickCrits, battle.with_seat(0, pack="red-sashes"), "greedy"),
        (decisions.PickShot, snap.with_seat(0, pack="longwatch"), "greedy"),
    ):
        games = (at_decision(new_match(preset, seed), kind, bot) for seed in range(_SEEDS))
        driver.open_match(next(match for match in games if match.decision))
        yield kind.__name__


def rivalry(driver: TourDriver) -> Iterator[str]:
    """Has the referee stand a rival next to the acting Model, which then attacks it."""
    driver.open_match(at_round(new_match(with_long_names("herd-hunt", 2)), 1))
    game = driver.game
    if actor := game.prompt and game.prompt.subject:
        rival = next(m for m in game.table.standing if m.is_character and m.side != actor.side)
        spot = ahead(actor.at, bearing(actor.at, game.table.middle), 3)
        driver.go("Menu", "Referee")
        driver.wait_to_be_asked()
        driver.click_table(rival.at)
        driver.go("Move it")
        driver.click_table(spot)
        driver.wait_to_be_asked()
        driver.go("Back to play")
        driver.wait_to_be_asked()
        driver.hover(spot)
        yield "aim"
        driver.click_table(spot)
        driver.wait_to_be_asked()
        driver.region("Hold back")
        yield "start a fight"


def results(driver: TourDriver) -> Iterator[str]:
    praetorians = SetupPreset.default("adversary").with_choices(adversary="praetorians")
    for name, preset, rounds in (
        ("standings", with_long_names("herd-hunt", 6), 1),
        ("adversary", praetorians, 2),
        ("objective", SetupPreset.default("adversary").with_choices(objective="relics"), 3),
        ("guardian", SetupPreset.default("guardian"), 2),
        ("solo", SetupPreset.default("wild-hunt"), 3),
    ):
        driver.open_match(finished(new_match(preset, rounds=rounds)))
        yield name
        if "Encounter report" in driver.labels:
            driver.go("Encounter report")
            yield "report"
        if "Deeds" in driver.labels:
            driver.go("Deeds")
            yield "deeds"
    driver.go("Replay")
    yield "replay"
    driver.show_tooltip("Kill 1")
    yield "replay kill"
    driver.go(pygame.K_END)
    yield "replay end"
    driver.go(K_ESCAPE, "See the table")
    yield "final table"
    driver.go("Menu", "Saves")
    yield "finished games"


def lessons(driver: TourDriver) -> Iterator[str]:
    """Does as the lessons say, and stops at each once."""
    driver.go("First Hunt")
    driver.wait_to_be_asked()
    seen = set()
    while isinstance(screen := driver.app.screen, TutorialScreen) and screen.message:
        if screen.message.lesson.title not in seen:
            seen.add(screen.message.lesson.title)
            yield screen.message.lesson.title
        if "Next" in driver.labels or not screen.highlighter.highlight:
            driver.go(K_RETURN)
        else:
            driver.click(screen.highlighter.highlight.rect.center)
            driver.frame(0)
        driver.wait_to_be_asked()
    yield "completed"


def _turn(driver: TourDriver) -> Iterator[str]:
    """Visits all that can be seen in a Turn without giving an order."""
    yield "turn"
    game = driver.game
    actor = game.prompt.subject if game.prompt else None
    if actor is None:
        raise FaultError("Nobody has the Turn")
    for name, others in (
        ("animal", [each for each in game.table.standing if each.is_animal]),
        ("foe", [each for each in game.table.standing if each.is_foe]),
    ):
        if others:
            driver.hover(min(others, key=lambda each: dist(each.at, actor.at)).at)
            yield f"aim at {name}"
    driver.hover(game.table.middle)
    yield "far move"
    driver.go("More…")
    yield "more"
    driver.go(K_ESCAPE)
    for order in (
        "Attack",
        "Switch",
        "Use Gear",
        "Cast Ritual",
        "Charge",
        "Parry",
        "Shoot on the move",
    ):
        given = len(game.match.commands)
        if order in driver.labels:
            driver.go(order)
            if len(game.match.commands) > given:
                driver.go("Undo")
                driver.wait_to_be_asked()
            else:
                yield order
                driver.go(K_ESCAPE)


def objectives(driver: TourDriver) -> Iterator[str]:
    """Visits the choice of Objective, and each one's first Round."""
    driver.go("New Hunt", "Adversary Hunt", "Change Objective")
    yield "choice"
    driver.go("The Seal")
    yield "chosen"
    for id in OBJECTIVES:
        match = new_match(SetupPreset.default("adversary").with_choices(objective=id))
        driver.open_match(at_round(match, 1))
        for marker in match.table.ground_markers[:1]:
            driver.hover(marker.circle.centre)
        yield id


def height_maps(driver: TourDriver) -> Iterator[str]:
    """Visits each map that is about height, in play."""
    for scenario, map in ("wild-hunt", "kestrel-downs"), ("adversary", "beacon-keep"):
        match = new_match(SetupPreset.default(scenario).with_choices(map=map))
        driver.open_match(at_round(match, 2))
        yield map


ROUTES = (
    opening,
    hunt,
    height_maps,
    objectives,
    standing_orders,
    battles,
    questions,
    rivalry,
    results,
    lessons,
)
