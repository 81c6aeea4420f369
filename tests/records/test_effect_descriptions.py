import re

import pytest

from game.content.catalogue import shipped
from game.records.effect_descriptions import describe
from tests.marks import rule


@rule("T8")
def test_a_fire_bomb_says_how_it_is_thrown_and_what_it_leaves():
    assert describe(shipped().gear["fire-bomb"].use) == (
        "3–5”, Shooting. A 2” Area at the point, scattered on a miss. "
        "Entering it: Fortitude DT 7 or Burning."
    )


@pytest.mark.parametrize(
    ("kind", "id", "words"),
    [
        ("weapons", "net", "no Wounds, 1 Tick slower. On a hit: Defenceless."),
        ("weapons", "crossbow", "Ammo 3, Reload 1 Tick slower."),
        ("gear", "sawbones-kit", "Heals 1 Wound per Success, 5 at most."),
        ("gear", "strangling-snare", "The first Model in: Athletics DT 7 or Knocked Down."),
        ("gear", "elysian-incense", "On a failure: loses d10 Wounds."),
        ("rituals", "ferrous-hide", "Melee Attacks on it have Disadvantage"),
        ("rituals", "celestial-visage", "on a Hostile. On a pass: Terrified."),
        ("artifacts", "spear-of-achilles", "40% higher"),
    ],
)
def test_an_item_says_what_sets_it_apart(kind, id, words):
    assert words in describe(getattr(shipped(), kind)[id])


@rule("C9")
def test_a_foes_range_counts_its_reach():
    core = shipped().profiles["construct"].locations[-1]

    assert "10”, Shooting on every other Model in range, 8 dice" in describe(core, reach=1)
    assert "9” beyond its Reach" in describe(core)


def test_everything_shipped_reads_as_whole_sentences():
    definitions = shipped()
    things = [
        *definitions.weapons.values(),
        *definitions.gear.values(),
        *definitions.rituals.values(),
    ]
    for profile in definitions.profiles.values():
        things += [*profile.strikes, *profile.locations]
        for gambit in profile.gambits.values():
            things += filter(None, (gambit.strike, gambit.heart_strike))

    for thing in things:
        assert re.fullmatch(r"[A-Z\d].*\.", describe(thing)), thing
        assert not re.search(r"None|[_{}]|  | [,.]|\.\.", describe(thing)), thing
