"""Saves that are well formed, but that no game could have written."""

import json
from functools import cache

import pytest

from game.host.match import Match
from game.host.saves.files import parse_save
from game.host.setups import Choices, resolve
from game.model.decisions import PlaceCrew, TakeTurn
from game.model.errors import BadInputError
from game.records import save_format
from tests.host.sample_games import play_on

BOW_TIE = {"type": "polygon", "points": [[0, 0], [2, 2], [2, 0], [0, 2]]}
LEADER = "setup.crews.0.pack.members.0.profile"
ADVERSARY = "setup.scenario.adversary"


@cache
def sound_save():
    setup = resolve(Choices(seed=1, adversary="creature"))
    return save_format.encode(play_on(Match.new(setup, ["greedy"]), 8).to_save())


def opened(save):
    return Match.from_save(parse_save(json.dumps(save), "hunt.json"), "hunt.json")


def with_value(path, value):
    """A step of the path may be an event's name, for the first such event."""
    save = holder = json.loads(sound_save())
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in steps:
        if isinstance(holder, list) and isinstance(step, str):
            holder = next(event for event in holder if event["event"] == step)
        else:
            holder = holder[step]
    holder[last] = value
    return save


@pytest.mark.parametrize(
    ("path", "value", "complaint"),
    [
        ("setup.terrain.height", -4, "each side must be more than 0"),
        ("setup.terrain.height", 1, "stands off the table"),
        ("setup.terrain.height", float("nan"), "damaged"),
        ("setup.terrain.pieces.0.shape", BOW_TIE, r"pieces\[0\].*not cross itself"),
        ("setup.terrain.pieces.0.shape", BOW_TIE | {"points": []}, "three different points"),
        ("setup.terrain.pieces.0.name", "a\0b", r"pieces\[0\].*one line of text"),
        ("setup.terrain.exits", [{"type": "line", "points": [[0, 0]]}], "two different points"),
        ("setup.options", ["herds"], "no rule called “herds”"),
        ("setup.options", ["play-on"] * 2, "an option twice"),
        ("setup.scenario.rules", ["herds"] * 2, "a rule twice"),
        ("setup.scenario.ticks", 10**9, "ticks.*from 1 to 100"),
        ("setup.scenario.herds", [[]], "herds.*from 1 to 50 animals"),
        (f"{LEADER}.base", 1e9, r"profile\.base.*from 0.01 to 240"),
        (f"{LEADER}.stats.PROW", 10**8, r"stats\.PROW.*from 0 to 100"),
        (f"{LEADER}.role", "animal", "is no crew Model"),
        (f"{LEADER}.readied.0.strike.rng", -1, r"strike\.rng.*not -1"),
        (f"{ADVERSARY}.locations.0.highest", 99, "cover the cards 2 to 10"),
        (f"{ADVERSARY}.gambits.A.strike.on_hit", [{"effect": "hurt", "die": 0}], "die.*from 1"),
        ("events.herd_placed.animals.0.id", "crew-1-1", "“crew-1-1” is already the id"),
        ("events.herd_placed.animals.0.side", "crew-1", "must be animals of that herd"),
        ("events.herd_placed.animals.0.conditions", {"terrified": "x"}, "no Model “x”"),
        ("events.deployed.spots.crew-1-1", [1e300, 0], r"spots\.crew-1-1\[0\].*100,000"),
        ("events.initiative.rolls", {"crew-9": [1]}, "no crew “crew-9”"),
        ("snapshot.stack.0", {"frame": "close_turn", "model": "x"}, r"stack\[0\].*no Model “x”"),
        ("snapshot.stack.0", {"frame": "contest"}, "nothing would begin the next Turn"),
        ("snapshot.stack.1", {"frame": "ask_edge", "place": 3}, r"stack\[1\].*does not fit"),
        ("setup.scenario.herds", [], "at least one herd"),
        ("setup.scenario.rules", ["edge-deployment"], "one rule that ends the game"),
        ("snapshot.habits.orders", {"x": {"waypoints": [[1, 1]]}}, "orders.*no Model “x”"),
        ("snapshot.habits.orders", {"crew-1-1": {"waypoints": []}}, "waypoints.*not be empty"),
        (
            "snapshot.habits.orders",
            {"crew-1-1": {"waypoints": [[1, 1]], "quarry": "x"}},
            "quarry.*no Model “x”",
        ),
    ],
)
def test_an_invalid_save_is_refused_with_the_place_and_the_cause(path, value, complaint):
    with pytest.raises(BadInputError, match=rf"hunt\.json: .*{complaint}"):
        opened(with_value(path, value))


@pytest.mark.parametrize(
    ("decision", "spoil", "complaint"),
    [
        (PlaceCrew, lambda save: save["events"].clear(), r"snapshot\.stack.*does not fit"),
        (TakeTurn, lambda save: save["events"].clear(), r"snapshot\.stack.*does not fit"),
        (PlaceCrew, lambda save: save["setup"]["terrain"].update(width=1), "off the table"),
        (PlaceCrew, lambda save: save["setup"]["terrain"].update(width=0.9), "does not suit"),
    ],
)
def test_the_open_decision_must_have_an_answer(decision, spoil, complaint):
    match = Match.new(resolve(Choices(seed=1)), ["greedy"])
    while not isinstance(match.decision, decision):
        play_on(match)
    save = json.loads(save_format.encode(match.to_save()))
    spoil(save)

    with pytest.raises(BadInputError, match=complaint):
        opened(save)


def test_a_save_with_the_longest_seed_and_an_odd_name_opens():
    match = Match.new(resolve(Choices(seed=10**20 - 1, names=("Red\x1b" + "!" * 196,))), [None])

    assert opened(json.loads(save_format.encode(match.to_save()))).table == match.table
