"""The routes through what helps a player: the Hint, the recap, the gear's menus and the cursor."""

from collections.abc import Iterator

import pygame
from pygame import K_F3, K_RETURN

from game.host.match import Match
from game.host.plans import Plan
from game.model import decisions
from tools.monkey.console import FaultError
from tools.tour.games import asking, at_round, begun, crowd, played
from tools.tour.tourist import Tourist

_PATIENCE = 60


def hints(tourist: Tourist) -> Iterator[str]:
    for name, match in (
        ("deploying", asking(begun(crowd("herd-hunt", 6)), decisions.PlaceCrew)),
        ("six crews", at_round(begun(crowd("herd-hunt", 6)), 1)),
        ("alone", at_round(begun("wild-hunt"), 2)),
    ):
        tourist.sit_down(match)
        tourist.go(K_F3)
        tourist.spot("Do it")
        yield name
    tourist.type(pygame.K_PERIOD)
    yield "with the cursor"


def recap(tourist: Tourist) -> Iterator[str]:
    """Two people pass, until the Foes have given one of them some news."""
    tourist.sit_down(at_round(begun(crowd("wild-hunt", 2)), 2))
    for _ in range(_PATIENCE):
        tourist.go(K_RETURN if "Always us first" in tourist.labels else pygame.K_SPACE)
        tourist.wait_to_be_asked(linger=0.7)
        if any(words.startswith("Since you last acted") for words in tourist.app.sheet.words):
            yield "banner"
            return
    raise FaultError("Nobody was given a recap")


def gear(tourist: Tourist) -> Iterator[str]:
    """Each piece starts stowed, so it is Readied in one Turn and aimed in the next."""
    for scenario, pack, piece in (
        ("wild-hunt", "snarewrights", "Lacerating Trap"),
        ("adversary", "two-lanterns", "Sawbones Kit"),
    ):
        match = begun(Plan.usual(scenario).with_seat(0, pack=pack))
        _open_gear(tourist, match)
        yield f"{piece} stowed"
        tourist.go(piece)
        yield f"{piece} switch"
        tourist.go(pygame.K_1)
        _open_gear(tourist, match)
        tourist.rest_on(piece)
        yield f"{piece} readied"
        tourist.go(piece)
        if not (tourist.game.prompt and tourist.game.prompt.aims):
            raise FaultError(f"The {piece} is not being aimed")
        tourist.type(pygame.K_PERIOD)
        yield f"{piece} aimed"


def cursor(tourist: Tourist) -> Iterator[str]:
    tourist.sit_down(asking(begun("wild-hunt"), decisions.PlaceCrew))
    tourist.type(pygame.K_RIGHT)
    yield "deploying"
    tourist.sit_down(at_round(begun("wild-hunt"), 2))
    tourist.type(*[pygame.K_RIGHT] * 8)
    yield "steered"
    tourist.type(pygame.K_PERIOD)
    yield "on a target"
    tourist.type(pygame.K_F8, pygame.K_TAB)
    yield "on the buttons"
    tourist.app.title()
    tourist.frame(0)
    tourist.go("First Hunt")
    tourist.wait_to_be_asked()
    tourist.type(K_RETURN, pygame.K_PERIOD)
    yield "in a lesson"


def _open_gear(tourist: Tourist, match: Match) -> None:
    """In the next Turn of a Model that has some. Those who are due with it pass."""

    def is_due(match: Match) -> bool:
        due = match.decision.models if isinstance(match.decision, decisions.TakeTurn) else ()
        return not match.table.turn and any(match.table.models[id].gear for id in due)

    tourist.sit_down(played(match, is_due))
    for _ in match.table.standing:
        if "Use Gear" not in tourist.labels:
            tourist.go(pygame.K_SPACE)
            tourist.wait_to_be_asked()
    tourist.go("Use Gear")


ROUTES = hints, recap, gear, cursor
