"""The scenes with known answers, read as `huntfield look` reads them and put to the rules."""

import json
from pathlib import Path

import msgspec
import pytest

from game.content.scenes.reader import scene_from
from game.rules import OPTIONS
from game.rules.queries.scene_answers import answer

FOLDER = Path(__file__).parents[1] / "cases"
FILES = "edges", "random-tables", "attacks", "maps", "options", "joints"
FILES += "bases", "templates", "heights", "heights-and-bases", "climbing"
CASES = [
    json.loads(line)
    for name in FILES
    for line in (FOLDER / f"{name}.jsonl").read_text("utf-8").splitlines()
]
TOLERANCE = {"cost": 0.03, "distance": 0.001, "hit": 0.0005, "wounds": 0.0005}


def padded(chances, like):
    return chances + [0] * (len(like) - len(chances))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_scene_gets_its_known_answers(case):
    scene = scene_from(case["scene"], case["name"], FOLDER, OPTIONS)
    tolerance = TOLERANCE | case.get("tolerance", {})

    for question, wanted in zip(scene.questions, case["answers"], strict=True):
        given = json.loads(msgspec.json.encode(answer(scene.table, question)))
        for field, want in wanted.items():
            got = given[field]
            if field == "wounds":
                want, got = padded(want, got), padded(got, want)
            if field in tolerance and want is not None:
                want = pytest.approx(want, abs=tolerance[field])
            assert got == want, (question, field)
