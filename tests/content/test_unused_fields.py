"""A field that a scenario's rules will not use is warned of, and the file still opens."""

import pytest

from game.content import catalogue
from game.content.scenarios import RULES_NEEDED, ScenarioForm
from game.host.setups import Choices, resolve
from game.rules import SCENARIO_RULES

HUNT = 'rules = ["herd-hunt", "edge-deployment"{}]\npack = "greywater-hunters"\n'
BARE, HERDS = HUNT.format(""), HUNT.format(', "herds", "carcasses"')
WILD = HUNT.format(', "herds", "carcasses", "wild-hunt"')
LAIR = 'rules = ["adversary-hunt"]\npack = "wellwardens"\nadversary = "wurm"\n'
LEVEL = '[[scenario.difficulty]]\nname = "Hard"\ndescription = "Hard."\n'


def warnings_of(folder, text):
    path, warnings = folder / "night.toml", []
    path.write_text(f'[scenario]\nname = "Night"\nmap = "greywater-vale"\n{text}', "utf-8")
    resolve(Choices(scenario=str(path)), warnings.append)
    return [each.removeprefix(f"{path.resolve()}: scenario.") for each in warnings]


@pytest.mark.parametrize(
    ("rules", "text", "field", "cause"),
    [
        (HERDS, 'minions = ["wolf", "wolf"]', "minions", "“wild-hunt”"),
        (HERDS, 'adversary = "wurm"', "adversary", "“wild-hunt”"),
        (
            HERDS,
            'extra_minions = [{ option = "snap-shot", minions = ["wolf"] }]',
            "extra_minions",
            "“wild-hunt”",
        ),
        (HERDS, LEVEL + 'minions = ["wolf"]', "difficulty[0].minions (Hard)", "“wild-hunt”"),
        (HERDS, 'prize = "spear-of-achilles"', "prize", "“guardian”"),
        (HERDS, "prices = { loose = 5 }", "prices.loose", "most_crews is 1"),
        (HERDS, "most_crews = 2\nstances.neutral.fight = -5", "stances.neutral.fight", "“rivals”"),
        (BARE, 'herds = [["boar"]]', "herds", "“herds”"),
        (BARE, "hand_placed = true", "hand_placed", "“herds”"),
        (BARE, "prices = { secured = 5, killed = -5 }", "prices.secured", "“carcasses”"),
        (WILD, "adversary_round = 3", "adversary_round", "there is no Adversary"),
        (LAIR, "adversary_round = 3", "adversary_round", "“wild-hunt”"),
        (LAIR, "adversary_carcasses = 3", "adversary_carcasses", "“carcasses”"),
        (LAIR, "most_crews = 3", "most_crews", "“herd-hunt”"),
        (LAIR, "prices = { secured = 5, killed = -5 }", "prices", "“herd-hunt”"),
        (LAIR, "par = { neutral = 5 }", "par", "“herd-hunt”"),
    ],
)
def test_an_unused_field_is_warned_of_once(tmp_path, rules, text, field, cause):
    (warning,) = warnings_of(tmp_path, rules + text)

    assert warning.startswith(f"{field}: is not used, since ")
    assert cause in warning


def test_a_field_that_is_used_is_not(tmp_path):
    assert warnings_of(tmp_path, WILD + 'minions = ["wolf"]\nadversary = "wurm"') == []
    assert [
        each.unused_fields for each in catalogue.shipped().scenarios.values() if each.unused_fields
    ] == []


def test_every_field_is_always_used_or_names_the_rules_that_use_it():
    always = {"name", "goal", "rules", "map", "pack", "rounds", "ticks", "seed", "difficulty"}
    refused_without_its_rule = {"places", "objective"}

    assert (
        set(ScenarioForm.__struct_fields__) - set(RULES_NEEDED) == always | refused_without_its_rule
    )
    assert {rule for rules in RULES_NEEDED.values() for rule in rules} <= set(SCENARIO_RULES)
