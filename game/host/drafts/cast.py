"""Edits to a scene's Models, and to the question that is asked of them."""

from typing import Any

from msgspec.structs import replace

from game.content.limits import MAX_MODELS, check_count
from game.geometry import Point
from game.host.drafts.names import unused
from game.model.models import FOES, HERDS, Item, Model, Whereabouts
from game.model.profiles import Profile, Weapon
from game.model.scenes import (
    AttackQuestion,
    RouteQuestion,
    Scene,
    SceneQuestion,
    SightQuestion,
)
from game.model.table import Crew, Table
from game.model.terms import ModelId
from game.records.phrases import LIVERY_NAMES


def question(scene: Scene) -> SightQuestion | None:
    """The scene's first question of sight, which is the one that is edited."""
    return next((each for each in scene.questions if isinstance(each, SightQuestion)), None)


def asking(scene: Scene, asked: SightQuestion) -> Scene:
    old = question(scene)
    return replace(scene, questions=(asked, *(q for q in scene.questions if q is not old)))


def looking(scene: Scene, viewer: ModelId, target: ModelId) -> Scene:
    """A range that was given outright still holds."""
    old = question(scene)
    return asking(scene, SightQuestion(viewer, target, old.range if old else None))


def sides(table: Table) -> dict[str, str]:
    """Those that a Model may join, with their names: one more crew, while a livery is free."""
    known = {crew.id: crew.name for crew in table.crews.values()}
    if spare := _spare_crew(table):
        known[spare.id] = spare.name
    known |= {HERDS: "Herds", FOES: "Foes"}
    return known | {m.side: m.side.capitalize() for m in table.standing if m.side not in known}


def recruit(table: Table, profile: Profile, at: Point) -> Model:
    """A Model that is yet to be added, on the side of the others of its sort."""
    model = Model.fresh(profile.name, profile.name, "", profile)
    sort = model.is_animal, model.is_foe
    usual = HERDS if model.is_animal else FOES if model.is_foe else next(iter(sides(table)))
    alike = (m.side for m in table.standing if (m.is_animal, m.is_foe) == sort)
    return replace(model, side=next(alike, usual), at=at, whereabouts=Whereabouts.TABLE)


def added(scene: Scene, model: Model) -> Scene:
    """It comes last, with a name and an id of its own."""
    models = scene.table.models
    check_count(len(models) + 1, MAX_MODELS, "Models", "The table")
    name = unused(model.name, (each.name for each in models.values()))
    model = replace(model, id=unused(name, models), name=name)
    table = replace(scene.table, models=models | {model.id: model})
    return on_side(replace(scene, table=table), model.id, model.side)


def changed(scene: Scene, id: ModelId, /, **changes: Any) -> Scene:  # noqa: ANN401
    return replace(scene, table=scene.table.with_model(id, **changes))


def on_side(scene: Scene, id: ModelId, side: str) -> Scene:
    table = scene.table.with_model(id, side=side)
    if (crew := _spare_crew(table)) and crew.id == side:
        crews = table.crews | {side: crew}
        table = replace(table, crews=crews, initiative=(*table.initiative, side))
    return replace(scene, table=table)


def rebased(scene: Scene, id: ModelId, inches: float) -> Scene:
    return changed(scene, id, profile=replace(scene.table.models[id].profile, base=inches))


def armed(scene: Scene, id: ModelId, weapon: Weapon | None) -> Scene:
    """With that weapon alone. If it is the viewer, the question takes the weapon's range."""
    weapons = (weapon,) if weapon else ()
    profile = replace(scene.table.models[id].profile, readied=weapons, stowed=())
    items = tuple(Item(each, True, each.ammo) for each in weapons)
    scene = changed(scene, id, profile=profile, items=items)
    if (asked := question(scene)) and asked.viewer == id:
        return asking(scene, replace(asked, range=None))
    return scene


def removed(scene: Scene, id: ModelId) -> Scene:
    """The questions about it go too, and so does all else that names it."""
    table = scene.table
    models = {
        each.id: replace(
            each, conditions={c: None if by == id else by for c, by in each.conditions.items()}
        )
        for each in table.models.values()
        if each.id != id
    }
    turn = None if table.turn and table.turn.model == id else table.turn
    questions = tuple(each for each in scene.questions if id not in _about(each))
    return replace(scene, table=replace(table, models=models, turn=turn), questions=questions)


def _about(asked: SceneQuestion) -> tuple[ModelId, ...]:
    match asked:
        case SightQuestion(a, b) | AttackQuestion(a, b):
            return a, b
        case RouteQuestion(a):
            return (a,)
    return ()


def _spare_crew(table: Table) -> Crew | None:
    worn = {crew.livery for crew in table.crews.values()}
    for livery, name in enumerate(LIVERY_NAMES):
        if livery not in worn and name.lower() not in table.crews:
            return Crew(id=name.lower(), name=name, livery=livery)
    return None
