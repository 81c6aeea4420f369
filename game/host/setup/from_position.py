"""Sets up a game that starts with a scene's Models as they stand."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from game.content.maps import load_map
from game.content.profiles.equipment import CREW_ROLES
from game.geometry import at_most, gap
from game.host.match import Match
from game.host.scene_editor.own_tables import map_for_play
from game.host.setup import content_library
from game.host.setups import draw_seed
from game.model.errors import BadInputError
from game.model.model_state import FOES, HERDS, Model, Whereabouts
from game.model.scene_questions import Scene
from game.model.setup import CrewSetup, Pack, PackMember, Position, Scenario, Setup
from game.model.table_state import Crew, Table
from game.model.terms import ModelId, Role
from game.rules import OPTIONS, fixed_options, required_options
from game.rules.queries.herds import COHESION_RANGE
from game.rules.queries.paths import placer

_SOURCE = "This position"
_KEPT_FIELDS = (
    *("at", "lost", "bloodied", "damage", "items", "gear", "cast"),
    *("load", "load_values", "part", "height"),
)
"""What a Model brings from the scene. The rest belongs to a game's clock, cards or sides."""


def scenario_for(table: Table) -> Scenario:
    """The scenario whose rules suit a table's Models, with nothing left to arrive.

    Raises BadInputError if there is nobody to play.
    """
    if not (crews := _crews(table)):
        raise BadInputError(_SOURCE, "has no Character to play; add a hunter first")
    foes = [each for each in table.standing if each.is_foe]
    adversary = next((each.profile for each in foes if each.role is Role.ADVERSARY), None)
    if adversary and len(crews) == 1 and not any(each.is_animal for each in table.standing):
        id = "adversary" if adversary.gambits else "guardian"
    else:
        id, adversary = "wild-hunt" if foes else "herd-hunt", None
    return replace(
        content_library.scenario(id).scenario,
        adversary=adversary,
        minions=(),
        extra_minions={},
        par={},
        prize=None,
        difficulty="",
        difficulties={},
    )


def match_from_position(scene: Scene) -> Match:
    """A game at Round 1, with a person in every seat. Raises BadInputError if there can be none."""
    table, scenario = scene.table, scenario_for(scene.table)
    crews = {f"crew-{n}": crew for n, crew in enumerate(_crews(table), start=1)}
    position = Position(
        models=_game_models(table, crews),
        camps={id: crew.camp for id, crew in crews.items() if crew.camp},
        carcasses=tuple((each.at, each.value) for each in table.carcasses),
    )
    always_on = fixed_options(scenario)
    wanted = {*table.options, *required_options((*table.options, *always_on))}
    map = load_map(map_for_play(scene))
    setup = Setup(
        scenario=replace(scenario, position=position),
        map=map.label,
        terrain=map.terrain,
        crews=tuple(_crew_setup(table, crew) for crew in crews.values()),
        options=tuple(id for id in OPTIONS if id in wanted and id not in always_on),
        seed=draw_seed(),
    )
    opening = Table.opening(setup)
    for model in opening.standing:
        if not placer(opening, model).fits(model.at):
            where = "on another base, in Impassable terrain or over the edge"
            raise BadInputError(model.name, f"stands {where}; move it first")
    return Match.new(setup, [None] * len(crews))


def _crews(table: Table) -> list[Crew]:
    return [crew for crew in table.crews.values() if table.in_the_field(crew.id)]


def _members(table: Table, crew: Crew) -> list[Model]:
    return [each for each in table.standing if each.side == crew.id and each.role in CREW_ROLES]


def _crew_setup(table: Table, crew: Crew) -> CrewSetup:
    members = tuple(PackMember(each.name, each.profile) for each in _members(table, crew))
    return CrewSetup(crew.name, Pack(crew.name, members), crew.stance, crew.livery, crew.tactic)


def _game_models(table: Table, crews: dict[str, Crew]) -> tuple[Model, ...]:
    """The Models that play, with the ids and sides that a game would have given them."""
    seats = {id: (new_id, side) for id, new_id, side in _ids_and_sides(table, crews)}
    ids: dict[ModelId | None, ModelId] = {id: new_id for id, (new_id, _) in seats.items()}
    herds = _herd_numbers(each for each in table.standing if each.is_animal)
    bands: dict[ModelId, ModelId] = {}
    models = []
    for id, (new_id, side) in seats.items():
        old = table.models[id]
        model = replace(
            Model.fresh(new_id, old.name, side, old.profile),
            whereabouts=Whereabouts.TABLE,
            conditions={each: ids.get(source) for each, source in old.conditions.items()},
            herd=herds.get(id),
            band=bands.setdefault(old.band, new_id) if old.band else None,
            **{name: getattr(old, name) for name in _KEPT_FIELDS},
        )
        models.append(model)
    return tuple(models)


def _ids_and_sides(table: Table, crews: dict[str, Crew]) -> Iterator[tuple[ModelId, ModelId, str]]:
    """Yields each playing Model's id in the scene, and its id and side in the game."""
    for side, crew in crews.items():
        for place, model in enumerate(_members(table, crew), start=1):
            yield model.id, f"{side}-{place}", side
    numbers = Counter[str]()
    for model in table.standing:
        if (model.is_foe or model.is_animal) and not model.inert:
            kind = model.profile.id
            numbers[kind] += 1
            yield model.id, f"{kind}-{numbers[kind]}", FOES if model.is_foe else HERDS


def _herd_numbers(animals: Iterable[Model]) -> dict[ModelId, int]:
    """Numbers the herds. Animals stay in theirs, and one with none joins those within 2" (H12)."""

    def are_mates(one: Model, other: Model) -> bool:
        if one.herd and other.herd:
            return one.herd == other.herd
        return at_most(gap(one.base, other.base), COHESION_RANGE)

    herds: list[list[Model]] = []
    for animal in animals:
        joined = [herd for herd in herds if any(are_mates(animal, each) for each in herd)]
        herds = [herd for herd in herds if herd not in joined]
        herds.append([animal, *(each for herd in joined for each in herd)])
    return {each.id: number for number, herd in enumerate(herds, start=1) for each in herd}
