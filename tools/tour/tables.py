"""The routes through games: each prompt and overlay, the results, the replay and the lessons."""

from collections.abc import Iterator
from math import dist

import pygame
from pygame import K_ESCAPE, K_F2, K_RETURN, K_SPACE

from game.geometry import ahead, bearing
from game.host.plans import Plan
from game.host.setups import adversaries
from game.model import decisions
from game.rules import OPTIONS
from game.ui.coach import CoachScreen
from tools.monkey.console import FaultError
from tools.tour.games import asking, at_round, begun, crowd, finished
from tools.tour.tourist import Tourist

_SEEDS = 40


def opening(tourist: Tourist) -> Iterator[str]:
    """Each question of the set-up, and then the first Turn, with six crews."""
    match = begun(crowd("herd-hunt", 6).choosing(hand_placed=True))
    for kind in (decisions.PickHerdSite, decisions.PickEdge, decisions.PlaceCrew):
        tourist.sit_down(asking(match, kind))
        tourist.hover((20, 20))
        yield kind.__name__
    tourist.sit_down(at_round(match, 1))
    yield "six crews"
    tourist.go("Menu")
    yield "paused"
    for page in ("Controls", "Saves"):
        tourist.go(page)
        yield page
        tourist.go(K_ESCAPE)


def hunt(tourist: Tourist) -> Iterator[str]:
    match = begun("wild-hunt")
    tourist.sit_down(match)
    yield "start"
    tourist.sit_down(at_round(match, 2))
    yield from _turn(tourist)
    for tool, key in (("log", pygame.K_l), ("ruler", pygame.K_q), ("sheet", K_F2)):
        tourist.go(key)
        yield tool
        tourist.go(K_ESCAPE)
    tourist.rest_on("Undo")
    yield "tooltip"
    tourist.go(K_SPACE)
    tourist.wait_to_be_asked()
    tourist.go("Menu", "Rewind")
    yield "rewind"
    tourist.go(K_ESCAPE, "Referee")
    tourist.wait_to_be_asked()
    tourist.tap(tourist.game.table.standing[0].at)
    yield "referee"
    match.seats = ("greedy",)
    tourist.app.play(match)
    tourist.frame(0)
    yield "watching"


def battles(tourist: Tourist) -> Iterator[str]:
    every_option = Plan.usual("adversary").choosing(options=tuple(OPTIONS))
    for name, plan in (
        ("rituals", every_option.with_seat(0, pack="ashen-choir")),
        ("guardian", crowd("guardian", 4)),
    ):
        tourist.sit_down(at_round(begun(plan), 1))
        yield from (f"{name} {stop}" for stop in _turn(tourist))
    for adversary in adversaries():
        tourist.sit_down(at_round(begun(every_option.choosing(adversary=adversary)), 1))
        tourist.hover(next(each for each in tourist.game.table.standing if each.is_foe).at)
        yield adversary
        tourist.go(K_F2)
        yield f"{adversary} sheet"


def questions(tourist: Tourist) -> Iterator[str]:
    """Those that a game asks only now and then, as play comes upon them."""
    battle = Plan.usual("adversary").choosing(options=tuple(OPTIONS))
    snap = Plan.usual("wild-hunt").with_option("snap-shot", True)
    for kind, plan, bot in (
        (decisions.PickFirst, battle, "random"),
        (decisions.PickPath, battle, "random"),
        (decisions.PickShift, battle, "random"),
        (decisions.PickOnward, battle, "random"),
        (decisions.PickCrits, battle.with_seat(0, pack="red-sashes"), "greedy"),
        (decisions.PickShot, snap.with_seat(0, pack="longwatch"), "greedy"),
    ):
        games = (asking(begun(plan, seed), kind, bot) for seed in range(_SEEDS))
        tourist.sit_down(next(match for match in games if match.decision))
        yield kind.__name__


def rivalry(tourist: Tourist) -> Iterator[str]:
    """The referee stands a rival next to whoever has the Turn, who then attacks it."""
    tourist.sit_down(at_round(begun(crowd("herd-hunt", 2)), 1))
    game = tourist.game
    if actor := game.prompt and game.prompt.subject:
        rival = next(m for m in game.table.standing if m.is_character and m.side != actor.side)
        spot = ahead(actor.at, bearing(actor.at, game.table.middle), 3)
        tourist.go("Menu", "Referee")
        tourist.wait_to_be_asked()
        tourist.tap(rival.at)
        tourist.go("Move it")
        tourist.tap(spot)
        tourist.wait_to_be_asked()
        tourist.go("Back to play")
        tourist.wait_to_be_asked()
        tourist.hover(spot)
        yield "aim"
        tourist.tap(spot)
        tourist.wait_to_be_asked()
        tourist.spot("Hold back")
        yield "start a fight"


def results(tourist: Tourist) -> Iterator[str]:
    praetorians = Plan.usual("adversary").choosing(adversary="praetorians")
    for name, plan, rounds in (
        ("standings", crowd("herd-hunt", 6), 1),
        ("adversary", praetorians, 2),
        ("guardian", Plan.usual("guardian"), 2),
        ("solo", Plan.usual("wild-hunt"), 3),
    ):
        tourist.sit_down(finished(begun(plan, rounds=rounds)))
        yield name
        if "Encounter report" in tourist.labels:
            tourist.go("Encounter report")
            yield "report"
    tourist.go("Replay")
    yield "replay"
    tourist.go(pygame.K_END)
    yield "replay end"
    tourist.go(K_ESCAPE, "See the table")
    yield "final table"


def lessons(tourist: Tourist) -> Iterator[str]:
    """Does as the coach says, and stops at each lesson once."""
    tourist.go("First Hunt")
    tourist.wait_to_be_asked()
    seen = set()
    while isinstance(coach := tourist.app.screen, CoachScreen) and coach.cue:
        if coach.cue.lesson.title not in seen:
            seen.add(coach.cue.lesson.title)
            yield coach.cue.lesson.title
        if "Next" in tourist.labels or not coach.pointing.mark:
            tourist.go(K_RETURN)
        else:
            tourist.click(coach.pointing.mark.rect.center)
            tourist.frame(0)
        tourist.wait_to_be_asked()
    yield "farewell"


def _turn(tourist: Tourist) -> Iterator[str]:
    """What can be looked at without giving an order."""
    yield "turn"
    game = tourist.game
    actor = game.prompt.subject if game.prompt else None
    if actor is None:
        raise FaultError("Nobody has the Turn")
    for name, others in (
        ("animal", [each for each in game.table.standing if each.is_animal]),
        ("foe", [each for each in game.table.standing if each.is_foe]),
    ):
        if others:
            tourist.hover(min(others, key=lambda each: dist(each.at, actor.at)).at)
            yield f"aim at {name}"
    tourist.hover(game.table.middle)
    yield "far move"
    tourist.go("More…")
    yield "more"
    tourist.go(K_ESCAPE)
    for order in (
        "Attack",
        "Switch",
        "Use Gear",
        "Cast Ritual",
        "Charge",
        "Parry",
        "Shoot on the move",
    ):
        said = len(game.match.commands)
        if order in tourist.labels:
            tourist.go(order)
            if len(game.match.commands) > said:
                tourist.go("Undo")
                tourist.wait_to_be_asked()
            else:
                yield order
                tourist.go(K_ESCAPE)


ROUTES = opening, hunt, battles, questions, rivalry, results, lessons
