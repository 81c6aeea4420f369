import random
from pathlib import Path

import pytest
from msgspec.structs import replace

from game.content.scenes.reader import scene_from
from game.geometry import ahead, bearing
from game.host.scenes import examples
from game.model.checks import Modifier, ModifierEffect
from game.model.scene_questions import AttackFinding
from game.records.range_and_sight_text import describe_finding
from game.rules.queries.line_of_sight import sees
from game.rules.verdicts import finding, illegal_positions, judge
from tests.marks import rule

SOLID = ["blocking", "impassable"]
BIG_ROCK = {
    "name": "Big rock",
    "kinds": SOLID,
    "polygon": [[11, 8], [13, 8], [13, 11.7], [11, 11.7]],
}


def table_with(archer, deer, terrain=(), others=()):
    models = [
        {"id": "Archer", "side": "red", "at": list(archer), "profile": "stalker"},
        {"id": "Deer", "side": "herd", "at": list(deer), "profile": "deer"},
        *others,
    ]
    data = {"table": [36, 36], "terrain": list(terrain), "models": models}
    return scene_from(data, "test", Path()).table


def said(table, range=None):
    return describe_finding(judge(table, "Archer", "Deer", range))


def settled(title, question=0):
    scene = examples()[title]
    return finding(scene.table, scene.questions[question])


@rule("T2", "T4")
def test_the_headline_gives_the_range_and_what_the_line_goes_past():
    wording = said(table_with((6, 10), (18, 13.5), [BIG_ROCK]), 12)

    assert wording.headline == "In range: 11.50” of 12”. Visible past Big rock."
    assert wording.good


@rule("C1")
def test_with_no_range_given_it_is_the_readied_weapons_and_has_its_minimum():
    wording = said(table_with((5, 5), (8, 5)))

    assert wording.headline == "Too close: 2.00” of 3–8” (Bow). Visible."
    assert "1” further would be in range." in wording.notes
    assert not wording.good


@rule("T2")
@pytest.mark.parametrize(
    ("gap", "headline", "note"),
    [
        (12.3, "Out of range: 12.30” of 12”.", "0.3” closer would be in range."),
        (12.0012, "Out of range: 12.001” of 12”.", "A close call: 0.01” closer would be in range."),
        (12.001, "In range: 12.001” of 12”.", "A close call: at the limit, to within 0.001”"),
        (11.98, "In range: 11.980” of 12”.", "A close call: in range with 0.02” to spare."),
    ],
)
def test_a_near_miss_is_never_rounded_to_the_limit(gap, headline, note):
    wording = said(table_with((5, 5), (6 + gap, 5)), 12)

    assert wording.headline.startswith(headline)
    assert wording.notes[0].startswith(note)


@rule("T4")
def test_a_line_that_only_grazes_a_wall_is_a_close_call_with_its_cure():
    wall = {"name": "Wall", "kinds": SOLID, "line": [[10, 0], [10, 10.5]]}

    wording = said(table_with((7, 10), (13, 10), [wall]))

    assert wording.headline.endswith("Not visible: blocked by Wall.")
    assert wording.notes[0].startswith("A close call: Archer would see after a step of 0.0")
    assert "south" in wording.notes[0]


@rule("T2", "T4")
def test_every_fix_works_as_it_is_stated():
    chance, ranges, steps = random.Random(3), 0, 0
    for _ in range(60):
        archer = chance.uniform(7, 10.4), chance.uniform(7, 13)
        deer = chance.choice([archer[0] + 0.4, chance.uniform(13.6, 20)]), chance.uniform(7, 13)
        table = table_with(archer, deer, [BIG_ROCK])
        verdict = judge(table, "Archer", "Deer")
        if verdict.closer:
            ranges += 1
            moved = table.with_model(
                "Archer", at=ahead(archer, bearing(archer, deer), verdict.closer)
            )
            assert judge(moved, "Archer", "Deer").in_range
        if step := verdict.sidestep:
            steps += 1
            at = archer[0] + round(step.east, 2), archer[1] + round(step.south, 2)
            moved = table.with_model("Archer", at=at)
            assert sees(moved, *moved.standing)
            assert not illegal_positions(moved)
    assert min(ranges, steps) > 10


@rule("T6")
def test_positions_that_play_forbids_are_flagged_and_still_answered():
    stray = {"id": "Stray", "side": "red", "at": [0.2, 20]}
    table = table_with((10.8, 10), (10.2, 10), [BIG_ROCK], [stray])

    assert illegal_positions(table) == [
        ("Archer", "Archer’s base is in Big rock, which is Impassable."),
        ("Archer", "Archer’s base overlaps Deer’s."),
        ("Deer", "Deer’s base overlaps Archer’s."),
        ("Stray", "Stray’s base is not wholly on the table."),
    ]
    assert {"In base contact.", "Archer’s base overlaps Deer’s."} <= set(said(table).notes)


@rule("T6")
def test_touching_a_wall_a_base_or_the_edge_is_no_flaw():
    assert illegal_positions(table_with((10.5, 10), (9.5, 10), [BIG_ROCK])) == []
    assert illegal_positions(table_with((0.5, 0.5), (9, 9))) == []


@rule("T4")
def test_a_model_hostile_to_both_is_named_as_the_blocker():
    ogre = {"id": "Ogre", "side": "green", "at": [9, 5], "base": 2}

    assert said(table_with((5, 5), (13, 5), others=[ogre])).headline.endswith("blocked by Ogre.")


@rule("T4")
@pytest.mark.parametrize(
    ("title", "passed"),
    [("Round a corner", ["Old barn"]), ("Through a slit", ["North wall", "South wall"])],
)
def test_any_line_will_do_where_the_other_two_ways_say_no(title, passed):
    verdict = settled(title)

    assert (verdict.visible, verdict.centres_see, verdict.sees_whole) == (True, False, False)
    assert sorted(piece.name for piece in verdict.passes) == passed
    assert "Centre-to-centre and whole-base sight would say no." in describe_finding(verdict).notes


@rule("T4", "T5")
def test_sight_goes_into_a_thicket_with_cover_but_not_through_it():
    inside, behind = settled("Into a thicket"), settled("Into a thicket", 1)

    assert inside.visible
    assert "Cover from Thicket." in describe_finding(inside).notes
    assert inside.attack.check.roll == "disadvantage"
    assert [blocker.name for blocker in behind.blockers] == ["Thicket"]


@rule("T4")
def test_a_friend_blocks_nothing():
    verdict = settled("Past a friend")

    assert (verdict.visible, verdict.centres_see, verdict.sees_whole) == (True, True, True)
    assert [model.name for model in verdict.through] == ["Mule"]


@rule("T2")
def test_exactly_at_range_is_in_range():
    verdict = settled("Exactly at range")

    assert describe_finding(verdict).headline == "In range: 8.000” of 3–8” (Bow). Visible."
    assert verdict.attack.weapon == "Bow"


@pytest.mark.parametrize("sway", ModifierEffect)
def test_whatever_sways_an_attack_has_a_sentence(sway):
    verdict = settled("Exactly at range")
    check = replace(verdict.attack.check, modifiers=(Modifier(sway, "Old wound", "W2"),))
    swayed = replace(verdict, attack=replace(verdict.attack, check=check))

    notes = describe_finding(AttackFinding(swayed)).notes

    assert "Old wound: " in " ".join(notes)
