"""Wild Hunts at various stages, for tests of what keeps and tells them."""

from functools import cache

from msgspec.structs import replace

from game.host.match import Match
from game.host.setups import Choices, resolve
from game.model.asset_paths import ASSETS
from game.model.commands import SetWounds
from game.model.decisions import TakeTurn
from game.model.model_state import FOES
from game.model.terms import Outcome


def new_hunt(seat="greedy", seed=1):
    return Match.new(resolve(Choices(seed=seed)), [seat])


def play_on(match, decisions=1):
    for _ in range(decisions):
        match.submit(match.bot_command())
    return match


@cache
def _finished_save():
    match = new_hunt()
    match.play_out()
    return match.to_save()


def finished_hunt():
    return Match.from_save(_finished_save())


def short_scenario(folder, crews=1):
    """A scenario file: the Wild Hunt in one Round, for up to so many crews."""
    text = (ASSETS / "scenarios" / "wild-hunt.toml").read_text(encoding="utf-8")
    lines = {"rounds": 1, "adversary_round": 1, "most_crews": crews}
    path = folder / "short.toml"
    with path.open("w", encoding="utf-8") as file:
        for line in text.splitlines():
            key = line.partition(" = ")[0]
            print(f"{key} = {lines[key]}" if key in lines else line, file=file)
    return str(path)


def slain_guardian(by_hand=True):
    """The referee leaves the Guardian dead as play begins, and a bot sees the Round out."""
    match = Match.new(resolve(Choices(scenario="guardian", seed=1)), ["greedy"])
    while not isinstance(match.decision, TakeTurn):
        play_on(match)
    match.hand_over("crew-1", None if by_hand else "greedy")
    match.submit(SetWounds(match.table.members(FOES)[0].id, 0))
    match.hand_over("crew-1", "greedy")
    match.play_out()
    return match


def begun_by_person(choices=None, **changes):
    """A bot deploys, and a person begins the first Turn."""
    match = Match.new(resolve(choices or Choices(**{"seed": 1} | changes)), ["greedy"])
    while not isinstance(match.decision, TakeTurn):
        play_on(match)
    order = match.bot_command()
    match.hand_over("crew-1", None)
    match.submit(order)
    return match


def ended_with(match, banked):
    """Night falls at once, with so many carcasses in camp."""
    table = match.table.with_crew("crew-1", banked=banked, silent_kills=0)
    match.game = replace(match.game, table=replace(table, outcome=Outcome.NIGHTFALL))
    return match
