import json

import pytest

from tests.marks import rule

ROCK = {"name": "Big rock", "kinds": ["impassable", "blocking"], "circle": [10, 20, 2]}


@pytest.fixture
def look(huntfield, tmp_path):
    """An archer with one deer 6” off in the open, and another behind a rock."""

    def ask(*questions, flags=()):
        models = [
            {"id": "Archer", "side": "red", "at": [10, 10], "profile": "stalker"},
            {"id": "Doe", "side": "herd", "at": [17, 10], "profile": "deer"},
            {"id": "Stag", "side": "herd", "at": [10, 25], "profile": "deer"},
        ]
        scene = {"table": [36, 36], "terrain": [ROCK], "models": models, "ask": questions}
        (tmp_path / "scene.json").write_text(json.dumps(scene))
        result = huntfield("look", "scene.json", *flags)
        assert (result.status, result.err) == (0, "")
        return result.out

    return ask


@rule("T2", "T4", "C1")
def test_json_has_one_answer_for_each_question(look):
    out = look(
        {"sight": ["Archer", "Stag"], "range": 14},
        {"route": "Archer", "to": [13, 14]},
        {"attack": ["Archer", "Doe"]},
        {"attack": ["Archer", "Stag"]},
        {"terrain": [10, 20]},
        flags=["--json"],
    )

    sight, route, attack, refused, terrain = json.loads(out)["answers"]
    assert sight == {
        "distance": 14,
        "visible": False,
        "cover": False,
        "in_range": True,
        "line": None,
        "blockers": ["Big rock"],
    }
    assert route == {"cost": pytest.approx(5), "path": [[10, 10], [13, 14]]}
    assert {"modifiers", "ticks", "hit", "wounds"} <= set(attack)
    assert (attack["legal"], attack["pool"], attack["dt"], attack["roll"]) == (True, 4, 5, "normal")
    assert (refused["legal"], bool(refused["reason"])) == (False, True)
    assert terrain == {"kinds": ["blocking", "impassable"]}


@pytest.mark.parametrize(
    ("question", "sentence"),
    [
        ({"sight": ["Archer", "Doe"], "range": 8}, "Archer to Doe: in range, 6” of 8”. Visible."),
        ({"sight": ["Archer", "Doe"], "range": 5.998}, "out of range, 6” of 5.998”"),
        ({"sight": ["Archer", "Stag"]}, "14” apart. Not visible: blocked by Big rock."),
        ({"route": "Archer", "to": [13, 14]}, "Archer to (13, 14): a move of 5”."),
        ({"route": "Archer", "to": [10, 20]}, "there is no route."),
        ({"attack": ["Archer", "Doe"]}, "(Bow): 4 dice against Defence 5, for 3 Ticks. 83.7% to"),
        ({"attack": ["Archer", "Stag"]}, "Archer cannot attack Stag. "),
        ({"terrain": [1, 1]}, "At (1, 1): open ground."),
    ],
)
def test_without_json_the_answers_are_sentences(look, question, sentence):
    assert sentence in look(question)


def test_a_scene_that_asks_nothing_is_told_how(look):
    assert "“ask”" in look()
    assert json.loads(look(flags=["--json"])) == {"answers": []}
