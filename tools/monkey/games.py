"""Games for the monkey to sit down to, and help in getting through them."""

from random import Random

from game.bots import BOTS
from game.host.match import Match
from game.host.plans import Plan
from game.model.decisions import TakeTurn
from game.ui.play import PlayScreen
from tools.harness.sweeps import Fixture
from tools.harness.variations import variation

_SHARED_PACK = 0.15
_QUICK = ("greedy", "random")
_SEATS = (None,) * 15 + _QUICK * 3 + ("planner",)


def any_match(rng: Random) -> Match:
    """Any scenario, options, Packs and map, with people in most of the seats."""
    if rng.random() < _SHARED_PACK:
        return Plan.usual("adversary").seating(rng.randint(2, 3)).begin()
    setup = variation(Fixture(rng.randrange(10**6)))
    return Match.new(setup, [rng.choice(_SEATS) for _ in setup.crews])


def hurry(match: Match, decisions: int, rng: Random) -> None:
    """Bots make up to so many decisions. They may stop sooner, at one of a rarer kind."""
    bot = BOTS[rng.choice(_QUICK)]
    for made in range(decisions):
        if (decision := match.decision) is None:
            return
        rare = match.table.clock.round and not isinstance(decision, TakeTurn)
        if made and rare and not match.bot_is_due and rng.random() < 0.3:
            return
        match.submit(bot(match.table, decision, rng))


def finish(match: Match, rng: Random) -> None:
    while decision := match.decision:
        match.submit(BOTS["random"](match.table, decision, rng))


def advise(screen: PlayScreen, rng: Random) -> None:
    """Gives the answer that a bot would, since a monkey alone seldom comes to blows."""
    director, decision = screen.director, screen.match.decision
    if decision and director.asking == decision:
        director.submit(BOTS["greedy"](screen.match.table, decision, rng))
