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
        ({"sight": ["Archer", "Doe"], "range": 8}, "to Doe. In range: 6.00” of 8”. Visible."),
        ({"sight": ["Archer", "Doe"], "range": 5.998}, "Out of range: 6.000” of 5.998”"),
        ({"sight": ["Archer", "Stag"]}, "of 3–8” (Bow). Not visible: blocked by Big rock."),
        ({"route": "Archer", "to": [13, 14]}, "Archer to (13, 14). A move of 5”."),
        ({"route": "Archer", "to": [10, 20]}, "There is no route."),
        ({"attack": ["Archer", "Doe"]}, "Archer attacks Doe. Bow: 83.7% to hit"),
        ({"attack": ["Archer", "Stag"]}, "No Attack: Stag is out of sight behind Big rock."),
        ({"terrain": [1, 1]}, "The ground at (1, 1). Open ground."),
    ],
)
def test_without_json_the_answers_are_sentences(look, question, sentence):
    assert sentence in look(question)


def test_a_scene_that_asks_nothing_is_told_how(look):
    assert "“ask”" in look()
    assert json.loads(look(flags=["--json"])) == {"answers": []}


def test_a_proof_card_gives_the_answers_of_its_scene(look, huntfield):
    questions = {"sight": ["Archer", "Stag"]}, {"attack": ["Archer", "Doe"]}

    answers = look(*questions, flags=["--json", "--png", "card.png"])

    assert huntfield("look", "card.png", "--json").out == answers
    assert huntfield("look", "card.png").out == look(*questions)


@pytest.mark.parametrize(
    ("out", "cause"),
    [("scene.json", "is the file being read"), ("no/card.png", "cannot be written")],
)
def test_a_card_is_not_written_over_its_scene_or_into_nowhere(look, huntfield, out, cause):
    look()

    result = huntfield("look", "scene.json", "--png", out)

    assert result.status == 2
    assert cause in result.err
    assert huntfield("look", "scene.json").status == 0
