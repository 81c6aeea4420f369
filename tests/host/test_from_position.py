"""Games that start with a scene's Models as they stand."""

import pytest
from msgspec.structs import replace

from game.content.catalogue import shipped
from game.host.match import Match
from game.host.scene_editor import edits
from game.host.scenes import blank_scene
from game.host.setup.from_position import match_from_position
from game.host.user_data import personal_bests
from game.model.errors import BadInputError
from game.model.profiles import PLAIN_TOKEN
from game.model.table_state import Remains, Token
from game.records.replay import log, table_after
from game.rules import advance, start


def scene_with(*placed):
    scene = blank_scene()
    for profile, at in placed:
        scene = edits.add_model(
            scene, edits.new_model(scene.table, shipped().profiles[profile], at)
        )
    return scene


def play_by_hand(match, commands):
    """Gives a bot's commands as a person's."""
    people = match.seats
    while match.decision and len(match.commands) < commands:
        match.seats = ("greedy",) * len(people)
        command, match.seats = match.bot_command(), people
        match.submit(command)


@pytest.mark.parametrize(
    ("others", "scenario"),
    [
        (["deer"], "herd-hunt"),
        (["wandering-son"], "adversary"),
        (["deer", "wandering-son"], "wild-hunt"),
    ],
)
def test_it_starts_as_the_scene_stands_and_saves_and_replays(others, scenario, tmp_path):
    scene = scene_with(("stalker", (10, 10)), *zip(others, [(20, 12), (30, 30)], strict=False))
    scene = edits.update_model(scene, "Stalker", lost=3)
    match = match_from_position(scene)
    assert match.setup.scenario.id == scenario
    assert [(each.name, each.at, each.lost) for each in match.opening.standing] == [
        (each.name, each.at, each.lost) for each in scene.table.standing
    ]
    assert (match.table.clock.round, len(match.table.models)) == (1, 1 + len(others))
    play_by_hand(match, 6)
    match.write(tmp_path / "game.json")
    assert Match.load(tmp_path / "game.json").game == match.game
    assert table_after(match.setup, match.events) == match.table
    assert log(match.setup, match.events)
    game, _ = start(match.setup)
    for command in match.commands:
        game, _ = advance(game, command)
    assert game == match.game
    first = match.history.turns()[0]
    match.history.rewind(first)
    assert match.table.models == first.table.models


def test_animals_within_two_inches_are_one_herd():
    deer = [("deer", at) for at in ((20, 20), (25, 20), (22.5, 20), (30, 30))]
    table = match_from_position(scene_with(("stalker", (5, 5)), *deer)).table
    assert [each.herd for each in table.standing if each.is_animal] == [1, 1, 1, 2]


def test_plain_tokens_stay_out_and_carcasses_keep_ids_of_their_own():
    scene = scene_with(("stalker", (5, 5)))
    scene = edits.add_model(scene, edits.new_model(scene.table, PLAIN_TOKEN, (9, 9)))
    carcass = Token(7, Remains.CARCASS, (12, 12), value=4)
    table = match_from_position(replace(scene, table=replace(scene.table, tokens=(carcass,)))).table
    assert [each.name for each in table.models.values()] == ["Stalker"]
    assert (table.tokens, table.tokens_made) == ((replace(carcass, id=0),), 1)


def test_a_win_from_a_position_is_no_personal_best():
    scene = scene_with(("stalker", (10, 10)))
    match = match_from_position(scene)
    match.game = replace(match.game, table=match.table.with_crew("crew-1", banked=3))
    play_by_hand(match, 200)
    assert match.table.outcome
    assert sum(item.ru for item in match.table.crews["crew-1"].score) > 0
    category = personal_bests.BestCategory.of(match.setup)
    assert personal_bests.record_result(match, category).best is None


def test_a_position_that_cannot_be_played_says_why():
    with pytest.raises(BadInputError, match="no Character"):
        match_from_position(scene_with(("deer", (5, 5))))
    with pytest.raises(BadInputError, match=r"Stalker.*on another base"):
        match_from_position(scene_with(("stalker", (5, 5)), ("deer", (5.2, 5))))
