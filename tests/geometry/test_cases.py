"""The scenes with known answers, asked of the geometry directly."""

import json
from pathlib import Path

import pytest

from game.geometry import Circle, Ground, Kind, Line, Mover, Piece, Polygon, Terrain, at_most, gap

CASES = [
    json.loads(line)
    for name in ("edges.jsonl", "random-tables.jsonl")
    for line in (Path(__file__).parents[1] / "cases" / name).read_text("utf-8").splitlines()
]


def piece_from(entry):
    shape, points = (Line, entry["line"]) if "line" in entry else (Polygon, entry["polygon"])
    return Piece("piece", tuple(map(Kind, entry["kinds"])), shape(tuple(map(tuple, points))))


def is_adversary(model):
    return model.get("profile") == "wandering-son"


def base_of(model):
    return Circle(tuple(model["at"]), model.get("base", 2 if is_adversary(model) else 1) / 2)


def sight_answer(ground, models, question):
    pair = [models[name] for name in question["sight"]]
    a, b = map(base_of, pair)
    others = [model for model in models.values() if model not in pair]
    screens = ([base_of(m) for m in others if m["side"] != viewer["side"]] for viewer in pair)
    return {
        "visible": any(ground.sight(a, b, hostiles).visible for hostiles in screens),
        "cover": bool(ground.cover(a, b)),
        "distance": gap(a, b),
        "in_range": at_most(gap(a, b), question.get("range", 0)),
    }


def route_answer(ground, models, question):
    model = models[question["route"]]
    others = [other for other in models.values() if other is not model]
    mover = Mover(
        ground,
        base_of(model).radius,
        obstacles=[base_of(other) for other in others if other["side"] != model["side"]],
        friends=[base_of(other) for other in others if other["side"] == model["side"]],
        is_slowed=not is_adversary(model),
    )
    route = mover.route(tuple(model["at"]), tuple(question["to"]))
    assert route is None or mover.obstruction(route.path) is None
    return {"cost": route and route.cost}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_scene_gets_its_known_answers(case):
    scene = case["scene"]
    ground = Ground(Terrain(*scene["table"], tuple(map(piece_from, scene["terrain"]))))
    models = {model["id"]: model for model in scene["models"]}
    tolerance = {"cost": 0.03, "distance": 0.001} | case.get("tolerance", {})

    for question, wanted in zip(scene["ask"], case["answers"], strict=True):
        answer = (sight_answer if "sight" in question else route_answer)(ground, models, question)
        for field, value in wanted.items():
            assert answer[field] == pytest.approx(value, abs=tolerance.get(field, 0)), question
