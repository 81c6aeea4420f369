"""House scenarios: sites, valuable animals, the number of herds, and pictures on tokens."""

import re
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace
from PIL import Image

from game.bots import BOTS
from game.geometry import Circle
from game.host.match import Match
from game.host.setups import Choices, resolve
from game.model.commands import Attack, Drop, Harvest, Move
from game.model.errors import BadInputError
from game.model.setup import Site
from game.render.table.model_pictures import miniature_of
from game.rules import SCENARIO_RULES
from game.rules.queries.standings import tally
from tests.marks import rule
from tests.tabletop import Tabletop

MANUAL = (Path(__file__).parents[3] / "docs" / "content.md").read_text("utf-8")
EXAMPLE = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]
CHAPEL = Site("the chapel", Circle((20, 20), 2), 25)


@pytest.fixture
def table():
    return Tabletop()


def chapel(folder, text=EXAMPLE):
    (folder / "chapel.toml").write_text(text, "utf-8")
    return resolve(Choices(scenario=str(folder / "chapel.toml"), seed=1))


def score(table, crew="red"):
    return {item.reason: item.ru for item in tally(table.state, crew)}


def treble(table, at, **changes):
    deer = table.add("deer", at=at, **changes)
    table.change(deer, profile=replace(table[deer].profile, value=3))
    return deer


def test_the_manual_explains_every_rule():
    section = MANUAL.partition("### Rules")[2].partition("\n#")[0]

    assert sorted(re.findall(r"^\| `(.+?)` \|", section, re.MULTILINE)) == sorted(SCENARIO_RULES)


@rule("B14")
def test_the_example_has_three_herds_a_site_and_one_valuable_animal(tmp_path):
    table = Match.new(chapel(tmp_path), [None]).table
    animals = [each for each in table.standing if each.is_animal]

    assert {each.herd for each in animals} == {1, 2, 3}
    assert [each.profile.value for each in animals if each.profile.value > 1] == [3]
    assert table.markers["the chapel"].circle == Circle((15, 22), 2.5)


@rule("B14")
@pytest.mark.parametrize(("rival_at", "ru"), [((20, 22.5), 0), ((20, 22.6), 25)])
def test_a_site_pays_the_only_crew_in_it(table, rival_at, ru):
    table.scenario("herd-hunt", sites=(CHAPEL,))
    table.add("cazador", at=(20, 20))
    table.add("cazador", at=rival_at, side="blue")

    table.end_round()

    assert score(table).get("Rounds holding the chapel", 0) == ru
    assert "Rounds holding the chapel" not in score(table, "blue")


@rule("B14")
def test_a_carcass_keeps_its_value_when_carried_dropped_and_banked(table):
    table.scenario("herd-hunt")
    hunter = table.add("cazador", at=(10, 10), load=1)
    table.wound(treble(table, (11, 10)), 99)
    table.next_successes(1)
    table.do(Harvest(hunter, table.state.carcasses[0].id))
    assert score(table)["Carcasses carried"] + score(table)["Extra value carried"] == 20 + 60

    table.do(Drop(hunter, 1))
    assert [each.value for each in table.state.carcasses] == [3]
    assert "Extra value carried" not in score(table)

    table.end_turn()
    table.next_successes(1)
    table.do(Harvest(hunter, table.state.carcasses[0].id))
    table.crew("red", camp=(10, 10))
    table.do(Drop(hunter, 2))
    assert score(table)["Carcasses in camp"] + score(table)["Extra value in camp"] == 50 + 150


@pytest.mark.parametrize("bot", ["greedy", "planner"])
def test_a_bot_contests_a_site(table, bot):
    table.scenario("herd-hunt", sites=(CHAPEL,))
    table.add("cazador", at=(14, 20))
    table.add("deer", at=(10, 20))
    table.add("cazador", at=(21, 20), side="blue", due=99)
    table.start_clock()

    order = BOTS[bot](table.state, table.decision, Random(0))

    assert isinstance(order, Move)
    assert order.path[-1] == pytest.approx((17.5, 20), abs=0.1)


@pytest.mark.parametrize("bot", ["greedy", "planner"])
def test_a_bot_prefers_a_valuable_animal(table, bot):
    table.scenario("herd-hunt")
    table.add("stalker", at=(20, 20))
    table.crew("red", camp=(20, 24))
    table.add("deer", at=(16, 20))
    prize = treble(table, (25, 20))
    table.start_clock()

    order = BOTS[bot](table.state, table.decision, Random(0))
    if isinstance(order, Move):
        table.do(order)
        order = BOTS[bot](table.state, table.decision, Random(0))

    assert isinstance(order, Attack)
    assert order.target == prize


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("value = 3", "value = 0", r"animal\[0\].value"),
        ("herd_count = 3", "herd_count = 13", "scenario.herd_count"),
        ("[15, 22]", "[24, 200]", "the site “the chapel” is off the table"),
        ("value = 3", 'picture = "gone.png"', "picture.*there is no file “gone.png”"),
        ("value = 3", 'picture = "chapel.toml"', "picture.*is not a picture"),
        ("value = 3", 'picture = "wide.png"', "picture.*limit of 4,096 pixels"),
        ("value = 3", 'picture = "//host.invalid/a.png"', "picture.*is on the network"),
    ],
)
def test_a_fault_is_refused_with_its_place(tmp_path, old, new, error):
    Image.new("RGB", (4097, 1)).save(tmp_path / "wide.png")

    with pytest.raises(BadInputError, match=error):
        chapel(tmp_path, EXAMPLE.replace(old, new))


def test_a_save_holds_a_picture_and_not_its_path(tmp_path):
    Image.new("RGB", (300, 200), (255, 0, 255)).save(tmp_path / "tusks.png")
    setup = chapel(tmp_path, EXAMPLE + 'picture = "tusks.png"\n')
    Match.new(setup, [None]).write(tmp_path / "game.json")
    (tmp_path / "tusks.png").unlink()
    (tmp_path / "chapel.toml").unlink()

    table = Match.load(tmp_path / "game.json").table
    boar = next(each for each in table.standing if each.profile.picture)
    token = miniature_of(table, boar, 40, 0)

    assert token.get_at(token.get_rect().center)[:3] == (255, 0, 255)
    assert b"tusks" not in (tmp_path / "game.json").read_bytes()
