"""A scenario's seed and difficulties, and an Adversary's rating, from the file to the set-up."""

import re

import pytest

from game.host.match import Match
from game.host.setup import content_library
from game.host.setups import Choices, adversaries, resolve
from game.model.asset_paths import ASSETS
from game.model.errors import BadInputError
from tests.marks import rule

HUNT = """
[scenario]
name = "Marsh Hunt"
rules = ["herd-hunt", "herds", "edge-deployment", "carcasses", "wild-hunt"]
map = "greywater-vale"
pack = "greywater-hunters"
rounds = 6
seed = 0
minions = ["wolf"]
adversary = "wurm"
adversary_round = 4
adversary_carcasses = 2

[[scenario.difficulty]]
name = "Dry Feet"
description = "Nothing comes."
minions = []
adversary = "none"
par = { neutral = 500 }

[[scenario.difficulty]]
name = "Knee Deep"
description = "It comes early."
usual = true
adversary_round = 2
par = { neutral = 300 }
"""


@pytest.fixture
def hunt(tmp_path):
    def play(text=HUNT, **choices):
        (tmp_path / "marsh.toml").write_text(text)
        return resolve(Choices(scenario=str(tmp_path / "marsh.toml"), **choices))

    return play


def test_a_scenarios_seed_is_used_unless_another_is_given(hunt):
    assert (hunt().seed, hunt(seed=5).seed) == (0, 5)


def test_a_game_with_the_longest_seed_that_a_scenario_may_have_can_be_loaded(hunt, tmp_path):
    match = Match.new(hunt(HUNT.replace("seed = 0", f"seed = {10**18}")), [None])

    match.write(tmp_path / "save.json")

    assert Match.load(tmp_path / "save.json").setup == match.setup


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [("camp", "[65, 12]", "they do not fit on"), ("minion_round", "9", "its Minions would come")],
)
def test_a_mistake_in_the_places_is_blamed_on_them(hunt, field, value, cause):
    text = (ASSETS / "scenarios" / "first-hunt.toml").read_text(encoding="utf-8")

    with pytest.raises(BadInputError, match=f"marsh.toml: scenario.places: {cause}"):
        hunt(re.sub(f"(?m)^{field} = .*$", f"{field} = {value}", text))


@rule("H23", "H25")
def test_a_difficulty_has_the_scenarios_foes_but_for_what_it_says(hunt):
    usual, easy = hunt().scenario, hunt(difficulty="dry feet").scenario

    assert (usual.difficulty, usual.par, len(usual.minions)) == ("Knee Deep", {"neutral": 300}, 1)
    assert (usual.adversary.id, usual.adversary_round, usual.adversary_carcasses) == ("wurm", 2, 2)
    assert (easy.difficulty, easy.par) == ("Dry Feet", {"neutral": 500})
    assert (easy.minions, easy.adversary) == ((), None)


def test_foes_changed_by_hand_have_no_difficulty_and_no_par(hunt):
    changed = hunt(difficulty="dry-feet", minions=2, adversary="wurm").scenario

    assert (changed.difficulty, changed.par, len(changed.minions)) == ("", {}, 2)
    assert hunt(adversary_round=2).scenario.par


@pytest.mark.parametrize(
    ("old", "new", "refusal"),
    [
        ("Dry Feet", "knee deep", "difficulty[1].name (Knee Deep): is the name of another"),
        ("minions = []", "usual = true", "only one difficulty can be the usual"),
        ("adversary_round = 2", "adversary_round = 7", "is 7, but the game ends with Round 6"),
        ("minions = []", 'minions = ["wolff"]', "difficulty[0].minions[0] (Dry Feet)"),
        ("seed = 0", "par = { neutral = 1 }", "scenario.par: belongs in each difficulty"),
        ("seed = 0", "seed = 1.5", "scenario.seed: must be a whole number"),
    ],
)
def test_a_mistake_is_refused_at_its_place(hunt, old, new, refusal):
    with pytest.raises(BadInputError, match=re.escape(refusal)):
        hunt(HUNT.replace(old, new))


def test_a_difficulty_that_is_not_offered_is_refused():
    with pytest.raises(BadInputError, match="the nearest is “savage”"):
        resolve(Choices(difficulty="savag"))
    with pytest.raises(BadInputError, match="Herd Hunt has none"):
        resolve(Choices(scenario="herd-hunt", difficulty="savage"))


def test_a_rating_must_name_a_pack_that_there_is(home):
    text = (ASSETS / "profiles" / "wandering-son.toml").read_text(encoding="utf-8")
    text = re.sub(r"(?m)^rating = .*$", "", text)
    (home / "content").mkdir(parents=True)
    for name, pack in (("Aunt", "Longwatch"), ("Uncle", "longwotch")):
        rated = f'name = "{name}"\nrating = {{ threat = "deadly", pack = "{pack}" }}'
        path = home / "content" / f"{name}.toml"
        path.write_text(text.replace('name = "Wandering Son"', rated), encoding="utf-8")

    (problem,) = content_library.library().problems

    assert adversaries()["aunt"].rating.pack == "longwatch"
    assert "rating.pack (Uncle): there is no pack “longwotch”" in str(problem)
