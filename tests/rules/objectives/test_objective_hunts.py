"""What every Objective shares: the choice, the markers, the ending, Renown, and whole games."""

import json

import pytest

from game.cli import main
from game.host import scenes
from game.host.match import Match
from game.host.setups import Choices, resolve
from game.model.commands import DropMarker, EndHunt, PerformRite, PickUpMarker
from game.model.errors import BadInputError
from game.model.events import FoeEntered, MarkerPlaced, Scored, StepTaken
from game.records.log_text import describe
from game.rules import OBJECTIVES, start
from game.rules.queries.standings import objective_status
from tests.marks import rule
from tests.rules.objectives.layout import (
    add_pack,
    choose,
    leave,
    marker,
    place_markers,
    renown,
    status,
)
from tests.tabletop import EAST, WEST, ScriptedDice, near

IDS = [
    "vessel",
    "well",
    "capture",
    "ambush",
    "exterminate",
    "seal",
    "raze",
    "relics",
    "icon",
    "prisoner",
]


def setup_for(objective, **choices):
    return resolve(Choices(**{"scenario": "adversary", "seed": 1} | choices, objective=objective))


@pytest.fixture
def well(table):
    """The Pack, and a Son far from a Well at (21, 18)."""
    choose(table, "well")
    pack = add_pack(table)
    place_markers(table, (3, EAST))
    return pack, table.add("wandering-son", (33, 3))


def close_the_well(table, model):
    table.change(model, at=(21, 18))
    table.next_successes(1)
    table.do(PerformRite(model, "the Well"))


@rule("B11")
@pytest.mark.parametrize("die", [1, 6, 10])
def test_a_d10_picks_the_objective_of_that_number(die):
    dice = ScriptedDice(1)
    dice.script["d10"].append(die)
    game, _ = start(setup_for("random"), dice)

    assert list(OBJECTIVES) == IDS
    assert objective_status(game.table).id == IDS[die - 1]


@pytest.mark.parametrize("id", IDS)
def test_an_objective_is_open_before_and_during_set_up(id):
    match = Match.new(setup_for(id), [None])

    assert [objective_status(each).fate for each in (match.opening, match.table)] == ["open"] * 2


@rule("B11")
def test_markers_are_placed_before_any_model():
    _, events = start(setup_for("relics"))
    kinds = [type(each) for each in events if isinstance(each, MarkerPlaced | FoeEntered)]

    assert kinds == [MarkerPlaced] * 3 + [FoeEntered]


@rule("B11")
def test_a_marker_that_scatters_into_a_wall_lies_where_the_pack_can_stand(table):
    choose(table, "well")
    table.wall((20, 10, 30, 26))
    add_pack(table)
    place_markers(table, (3, EAST))

    assert marker(table, "the Well").circle.centre == near((19.5, 18))


@rule("B11", "F3")
@pytest.mark.parametrize(("x", "ends"), [(27.1, 22.1), (27, 27)])
def test_a_foe_over_5_inches_from_every_marker_goes_toward_the_nearest(table, x, ends):
    choose(table, "relics")
    add_pack(table)
    place_markers(table, (5, WEST), (3, EAST), (4, WEST))
    sentry = table.add("butterfly", (x, 18))
    table.add("wandering-son", (33, 3))
    table.foe_turn(sentry)

    assert table[sentry].at == near((ends, 18))
    assert table.last(StepTaken).marker == ("relic 2" if x != ends else "")


@rule("B11", "E3")
def test_a_foe_on_its_way_to_a_marker_climbs_as_its_action(table):
    choose(table, "well")
    add_pack(table)
    place_markers(table, (5, WEST))
    table.solid((24, 0, 30, 36), height=6)
    sentry = table.add("butterfly", (30.5, 18), SPD=4)
    table.foe_turn(sentry)

    assert (table.state.elevation(table[sentry]), table.ticks_paid(sentry)) == (6, 6)


@rule("B11", "E4")
def test_a_foe_on_its_way_to_a_marker_goes_round_a_gap_too_wide_to_leap(table):
    choose(table, "well")
    add_pack(table)
    place_markers(table, (5, WEST))
    table.terrain("impassable", box=(22, 15, 28, 21), name="Ditch", height=0)
    sentry = table.add("butterfly", (28.5, 18), SPD=4)
    table.foe_turn(sentry)

    assert abs(table[sentry].at[1] - 18) > 3


@rule("B11")
def test_putting_a_thing_down_costs_nothing_and_only_a_character_picks_it_up(table):
    choose(table, "seal")
    cazador, *_ = add_pack(table)
    hound = table.add("hound", (2, 32.5))
    place_markers(table)
    table.add("wandering-son", (33, 3))
    table.do(DropMarker(cazador, "talc 1"))

    assert (table.ticks_paid(cazador), table.state.turn.moved, table.state.turn.acted) == (0, 0, 0)
    assert "only a Character" in table.refusal(PickUpMarker(hound, "talc 1"))


@rule("B12")
def test_an_open_objective_keeps_the_hunt_going_until_the_round_in_which_it_is_met(table, well):
    pack, son = well
    table.wound(son, 20)
    table.end_round()
    assert table.state.outcome is None

    close_the_well(table, pack[0])
    table.end_round()
    assert (table.state.outcome, status(table).adversary) == ("victory", "killed")


@rule("B12")
def test_the_players_may_end_it_once_the_adversary_is_dead_for_a_draw(table, well):
    pack, son = well
    assert table.refusal(EndHunt(pack[0])) == "The Adversary is still alive."

    table.wound(son, 20)
    table.do(EndHunt(pack[0]))
    table.start_clock()
    assert (table.state.outcome, status(table).fate) == ("draw", "failed")


@rule("B12")
@pytest.mark.parametrize(
    ("met", "end", "outcome"),
    [
        (True, "one flees", "victory"),
        (True, "time", "victory"),
        (True, "all die", "defeat"),
        (False, "one flees", "defeat"),
        (False, "time", "draw"),
    ],
)
def test_the_verdict_while_the_adversary_lives(table, well, met, end, outcome):
    pack, _ = well
    if met:
        close_the_well(table, pack[0])
        table.end_round()
    if end == "time":
        table.set_clock(20, 1)
    else:
        leave(table, *pack[: end == "one flees"])
        for model in pack:
            table.wound(model, 99)
    renown(table)

    assert (table.state.outcome, status(table).adversary) == (outcome, "alive")


@rule("B13")
def test_only_locations_emptied_in_this_hunt_pay_and_the_total_may_be_negative(table, well):
    pack, son = well
    table.change(son, damage=(5, 4, 0, 0), lost=9)
    table.set_clock(0, 10)
    table.start_clock()
    table.game = None
    table.change(son, damage=(5, 5, 0, 0), lost=10)
    leave(table, *pack)

    assert renown(table, d5=[2, 5]) == {"Hit Locations emptied": 2, "The Well left open": -5}
    assert status(table).renown == -3
    assert describe(table.last(Scored), table.state).text == (
        "Final score for Red: −3 Renown. Hit Locations emptied: +2 (d5, rolling 2). "
        "The Well left open: −5 (d5, rolling 5)."
    )


@pytest.mark.parametrize("id", IDS)
def test_a_game_survives_saving_as_it_goes(id, tmp_path):
    """Bots are deterministic, so a game that is reloaded as it goes must come out the same."""
    setup = setup_for(id, seed=3, packs=("red-sashes",))
    straight, match = Match.new(setup, ["greedy"]), Match.new(setup, ["greedy"])
    straight.play_out()
    while match.bot_is_due:
        match.submit(match.bot_command())
        assert objective_status(match.table).next_step
        if len(match.commands) % 12 == 0:
            match.write(tmp_path / "game.json")
            match = Match.load(tmp_path / "game.json")

    assert match.table == straight.table


def test_putting_a_thing_down_can_be_undone():
    match = Match.new(setup_for("raze", players=2), ["greedy"])
    while not match.table.clock.round or type(match.decision).__name__ != "TakeTurn":
        match.submit(match.bot_command())
    match.hand_over("crew-1", None)
    before, bearer = match.table, match.table.markers["barrel 1"].bearer
    with match.history.step(("crew-1", None)):
        match.submit(DropMarker(bearer, "barrel 1"))
    match.history.undo()

    assert match.table == before


def test_a_scene_of_a_game_keeps_what_is_on_the_table_and_not_the_objective():
    scene = scenes.scene_of(Match.new(setup_for("raze"), [None]))
    table = scenes.scene_from_code(scenes.scene_code(scene)).table

    assert (list(table.markers), objective_status(table)) == (["the lair"], None)


def scenario_file(folder, objective, rules='"adversary-hunt"'):
    path = folder / "mine.toml"
    path.write_text(
        f'version = 1\n[scenario]\nname = "Mine"\nrules = [{rules}]\nmap = "bitter-wells"\n'
        f'pack = "wellwardens"\nadversary = "wurm"\nobjective = "{objective}"\n'
    )
    return str(path)


def test_a_scenario_file_names_an_objective_which_the_players_may_change(tmp_path):
    path = scenario_file(tmp_path, "Capture")
    chosen = (setup_for(each, scenario=path).scenario for each in (None, "icon", "none"))

    assert [(each.objective, [*each.objective_weapons]) for each in chosen] == [
        ("capture", ["net"]),
        ("icon", []),
        ("", []),
    ]


def test_an_unknown_or_misplaced_objective_is_refused(tmp_path):
    with pytest.raises(BadInputError, match="the nearest is “relics”"):
        setup_for("relic")
    with pytest.raises(BadInputError, match="Wild Hunt takes no Objective"):
        setup_for("well", scenario="wild-hunt")
    with pytest.raises(BadInputError, match=r"scenario\.objective.*well"):
        setup_for(None, scenario=scenario_file(tmp_path, "wel"))
    with pytest.raises(BadInputError, match=r"scenario\.objective.*adversary-hunt"):
        setup_for(None, scenario=scenario_file(tmp_path, "well", '"guardian"'))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"objective":"capture"', '"objective":"heist"', "no Objective called “heist”"),
        ('"objective_weapons":{"net"', '"objective_weapons":{"rope"', "lacks a Minion or weapon"),
    ],
)
def test_a_save_whose_objective_cannot_be_played_is_refused(tmp_path, old, new, cause):
    path = tmp_path / "game.json"
    Match.new(setup_for("capture"), [None]).write(path)
    compact = json.dumps(json.loads(path.read_text(encoding="utf-8")), separators=(",", ":"))
    path.write_text(compact.replace(old, new), encoding="utf-8")

    with pytest.raises(BadInputError, match=cause):
        Match.load(path)


def simulated(capsys, *flags):
    assert main(["simulate", "adversary", "--jobs", "1", "--json", *flags]) == 0
    return json.loads(capsys.readouterr().out)


def test_simulate_rolls_an_objective_for_each_game_and_reports_its_renown(capsys):
    report = simulated(capsys, "--objective", "random", "--seed", "1", "--games", "4")
    games = report["games"]
    alone = simulated(capsys, "--objective", "random", "--seed", "3", "--games", "1")["games"]

    assert len({game["objective"]["id"] for game in games}) > 1
    assert alone == games[2:3]
    for game in games:
        (crew,) = game["crews"]
        assert crew["renown"] == sum(item["ru"] for item in crew["items"])
    met = sum(game["objective"]["met"] for game in games)
    assert report["summary"]["objective_rate"]["value"] == met / 4


def test_simulate_reports_no_objective_as_null_with_no_renown(capsys):
    (game,) = simulated(capsys, "--games", "1")["games"]

    assert game["objective"] is None
    assert "renown" not in game["crews"][0]
