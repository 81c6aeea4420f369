import re

import pytest

from game.geometry import Kind
from game.model.terms import (
    Action,
    Condition,
    Outcome,
    Posture,
    Role,
    Skill,
    Stance,
    Stat,
    Step,
    Tactic,
    Talent,
    Tier,
    Tree,
)
from game.records.glossary import explain

FAMILIES = (
    Stat,
    Skill,
    Condition,
    Posture,
    Kind,
    Tier,
    Stance,
    Tree,
    Step,
    Outcome,
    Action,
    Talent,
    Tactic,
    Role,
)
WORDS = (
    *("Tick", "Round", "Turn", "RU", "DT", "Difficulty Die", "Success", "Critical", "Advantage"),
    *("Disadvantage", "Cover", "Surrounded", "Power", "Ammo", "silent", "carcass", "camp", "herd"),
    *("Character", "Hit Location", "Stance", "Exit", "Area", "Renown", "Engaged", "Run"),
    *("artifact", "leaders", "Harvest", "Adversary", "pack animal"),
)


@pytest.mark.parametrize("terms", [*FAMILIES, WORDS])
def test_every_term_has_a_sentence_or_two_and_a_rule(terms):
    for term in terms:
        entry = explain(term)
        assert entry, term
        assert len(re.findall(r"\.(?: |$)", entry.text)) in (1, 2), term
        assert re.fullmatch(r"[A-Z]\d+", entry.rule), term


def test_a_condition_cites_its_number_and_says_how_it_ends():
    for condition in Condition:
        assert explain(condition).rule == f"N{condition.number}"
        assert re.search("lasts until|ends with", explain(condition).text)


def test_a_member_says_which_meaning_of_a_word_is_wanted():
    assert explain("Critical").rule == "K4"
    assert explain(Tier.CRITICAL).rule == "W1"
    assert explain(Stance.DEFENSIVE).rule == "H19"
    assert explain(Tree.DEFENSIVE).rule == "F3"


def test_a_word_is_found_as_a_player_would_read_it():
    assert explain("Knocked Down") == explain(Condition.KNOCKED_DOWN)
    assert explain("Defence") == explain("DEF") == explain(Stat.DEF)
    assert explain("Successes") == explain(" success ")
    assert explain("Ticks") == explain("tick")
    assert explain("teapot") is None
