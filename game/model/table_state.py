"""The table: the game state that a player can see. It changes only by events."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from game.geometry import Circle, Column, Edge, Ground, Kind, Piece, Point, Terrain, overlapping
from game.model.effects import Resist
from game.model.model_state import STANDARD_HEIGHT, Model
from game.model.profiles import Artifact, Profile
from game.model.setup import Position, Scenario, Setup
from game.model.stalking import CompassPoint
from game.model.terms import CrewId, ModelId, Outcome, Role, Stance, Tactic, Term

CLEARANCE = 12
"""H7: the inches that a crew keeps from its rivals as it deploys, where there is room."""


class DeploymentZone(Struct, frozen=True, omit_defaults=True):
    """Where a crew may deploy: wholly so deep from an edge (H7), or that near an Exit (S2)."""

    edge: Edge | None
    depth: float
    clearance: float
    """How far it must keep from rivals."""
    herd_clearance: float = 0
    """V7: how far it and its camp must keep from animals."""


class ScoreItem(Struct, frozen=True, omit_defaults=True):
    """One line of a crew's score."""

    reason: str
    count: int
    ru: int
    """The subtotal."""
    dice: str = ""
    """What was rolled for it, such as "d10 + 2" (B13)."""
    rolls: tuple[int, ...] = ()


class Crew(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One crew's state in a game."""

    id: CrewId
    name: str
    stance: Stance = Stance.NEUTRAL
    livery: int = 0
    tactic: Tactic = Tactic.AMBITIOUS
    withdrawing: bool = False
    prize: Artifact | None = None
    zone: DeploymentZone | None = None
    camp: Point | None = None
    banked: int = 0
    silent_kills: int = 0
    scavenged: int = 0
    fights: tuple[CrewId, ...] = ()
    """H20: the rivals with whom it started a fight."""
    score: tuple[ScoreItem, ...] | None = None
    """Set when the game ends."""
    banked_extra: int = 0
    """B14: how many plain carcasses those in its camp are worth, beyond their number."""
    referee_ru: int = 0
    """J1: the RU that the referee has given it, less those taken away."""


class Remains(Term):
    """What a token marks: a carcass or a body."""

    CARCASS = "carcass"
    BODY = "body"


class Token(Struct, frozen=True, omit_defaults=True):
    """A 1" marker that blocks nothing (H15, H19)."""

    id: int
    kind: Remains
    at: Point
    of: ModelId | None = None
    """Whose body it is."""
    scavenged: bool = False
    value: int = 1
    """B14: what a carcass's price is multiplied by."""

    @property
    def base(self) -> Circle:
        return Circle(self.at, 0.5)


class Area(Struct, frozen=True, omit_defaults=True):
    """A round effect on the table, which may count as terrain (T8)."""

    name: str
    circle: Circle
    kinds: tuple[Kind, ...] = ()
    hazard: Resist | None = None
    trap: bool = False
    shelter: int = 0
    leads_to: Point | None = None
    """The centre of a portal's twin."""

    @property
    def piece(self) -> Piece:
        return Piece(self.name, self.kinds, self.circle)


class Marker(Struct, frozen=True, omit_defaults=True):
    """A place or a thing that matters to the goal. It blocks nothing, and may be carried."""

    name: str
    circle: Circle
    """Where it lies, or last lay."""
    look: str = ""
    """The kind of thing that it is, such as `barrel`, which names its picture."""
    state: str = ""
    """What has become of it, such as `lit`."""
    bearer: ModelId | None = None
    danger: float = 0
    """The inches within which it is going to harm Models."""


class Ambush(Struct, frozen=True):
    """M8: a Snap Shot that waits for its mover to come to the chosen point."""

    shooter: ModelId
    mover: ModelId
    left: float
    """The inches from that point to the end of the path."""


class Clock(Struct, frozen=True, omit_defaults=True):
    """The current Round and Tick, and the order of play within the Tick."""

    round: int = 0
    """0 during set-up."""
    now: int = 0
    """The Tick, counted from the start of the game."""
    crews_first: bool | None = None
    """R3, once it is settled for this Tick."""
    last_crew: CrewId | None = None
    """H9: the crew that had the latest Turn of this Tick."""
    over: bool = False
    """Every Turn of this Tick has been taken."""
    claimed: tuple[str, ...] = ()
    """Marks for the things that happen at most once a Tick, and have."""


class Turn(Struct, frozen=True, omit_defaults=True):
    """The Turn in progress, and what its Model has spent."""

    model: ModelId
    moved: bool = False
    """Whether the free Move is spent."""
    acted: bool = False
    went: bool = False
    """Whether the free Move was spent on moving."""


class Table(Struct, frozen=True, kw_only=True, omit_defaults=True, dict=True):
    """The visible state of a game at one moment."""

    terrain: Terrain
    scenario: Scenario
    options: tuple[str, ...] = ()
    crews: dict[CrewId, Crew] = {}
    initiative: tuple[CrewId, ...] = ()
    models: dict[ModelId, Model] = {}
    tokens: tuple[Token, ...] = ()
    tokens_made: int = 0
    areas: tuple[Area, ...] = ()
    markers: dict[str, Marker] = {}
    """By name."""
    counters: dict[CrewId, dict[str, int]] = {}
    """What the goal counts for each crew, by name."""
    ambushes: tuple[Ambush, ...] = ()
    wind: CompassPoint | None = None
    """V1: the way that the wind blows, which is toward this point."""
    heard: ModelId | None = None
    """V4: the Model that made this Round's latest loud attack."""
    clock: Clock = Clock()
    turn: Turn | None = None
    spent: tuple[str, ...] = ()
    """Marks for the things that happen at most once a Turn, and have."""
    dice_drawn: int = 0
    rulings: int = 0
    """How many changes the players have made as referee."""
    end_agreed: bool = False
    outcome: Outcome | None = None

    @classmethod
    def opening(cls, setup: Setup) -> "Table":
        """The table before the first event: its terrain, and its crews or its position."""
        crews, models = {}, {}
        for number, crew_setup in enumerate(setup.crews, start=1):
            side = f"crew-{number}"
            crews[side] = Crew(
                id=side,
                name=crew_setup.name,
                stance=crew_setup.stance,
                livery=crew_setup.livery,
                tactic=crew_setup.tactic,
            )
            for place, member in enumerate(crew_setup.pack.members, start=1):
                model = Model.fresh(f"{side}-{place}", member.name, side, member.profile)
                models[model.id] = replace(model, player=member.player)
        position = setup.scenario.position or Position(())
        models |= {model.id: model for model in position.models}
        crews = {id: replace(crew, camp=position.camps.get(id)) for id, crew in crews.items()}
        carcasses = enumerate(position.carcasses)
        return cls(
            tokens=tuple(Token(n, Remains.CARCASS, at, value=by) for n, (at, by) in carcasses),
            tokens_made=len(position.carcasses),
            terrain=setup.terrain,
            scenario=setup.scenario,
            options=setup.options,
            crews=crews,
            initiative=tuple(crews),
            models=models,
            markers={s.name: Marker(s.name, s.circle, "site") for s in setup.scenario.sites},
        )

    @cached_property
    def standing(self) -> tuple[Model, ...]:
        """The Models that are on the table."""
        return tuple([model for model in self.models.values() if model.on_table])

    @cached_property
    def ground(self) -> Ground:
        return Ground.of(self.terrain, tuple([area.piece for area in self.areas if area.kinds]))

    @cached_property
    def is_flat(self) -> bool:
        """E1: whether no piece and no Model is given a height."""
        return not (self.terrain.has_heights or any(each.height for each in self.standing))

    @cached_property
    def needs_columns(self) -> bool:
        """Whether there is a height or a shaped base, so that circles cannot settle sight."""
        return self.terrain.has_heights or any(m.height or m.shape for m in self.standing)

    def elevation(self, model: Model) -> float:
        """E2: how far above the table a Model's base is."""
        if not self.terrain.has_heights:
            return 0.0
        known = model.rule_cache.get("elevation")
        if known is None or known[0] is not self.terrain:
            known = self.terrain, self.ground.elevation(model.outline)
            model.rule_cache["elevation"] = known
        elevation: float = known[1]
        return elevation

    def column(self, model: Model) -> Column:
        """E1: the space that a Model fills. On a flat table, all are as tall as each other."""
        height = STANDARD_HEIGHT if self.is_flat and not model.height else model.column_height
        elevation = self.elevation(model)
        return Column(model.outline, elevation, elevation + height)

    @property
    def middle(self) -> Point:
        return self.terrain.width / 2, self.terrain.height / 2

    @property
    def round_end(self) -> int:
        """The last Tick of this Round."""
        return self.clock.round * self.scenario.ticks

    @property
    def carcasses(self) -> list[Token]:
        return [token for token in self.tokens if token.kind is Remains.CARCASS]

    @property
    def ground_markers(self) -> list[Marker]:
        """The markers that nobody carries."""
        return [marker for marker in self.markers.values() if marker.bearer is None]

    @property
    def minions(self) -> list[Profile]:
        """The Minions that the scenario brings, with these options."""
        extra = self.scenario.extra_minions
        return [*self.scenario.minions, *(m for name in self.options for m in extra.get(name, ()))]

    def members(self, side: str) -> list[Model]:
        """A side's Models, wherever they are."""
        return [model for model in self.models.values() if model.side == side]

    def pack(self, crew: CrewId) -> list[Model]:
        """The Models that a crew brought, wherever they are."""
        return [model for model in self.members(crew) if model.role is not Role.CIVILIAN]

    def carried_by(self, model: ModelId) -> list[Marker]:
        return [marker for marker in self.markers.values() if marker.bearer == model]

    def in_the_field(self, crew: CrewId) -> bool:
        """Whether a crew has a Character on the table."""
        return any(model.side == crew and model.is_character for model in self.standing)

    def counter(self, crew: CrewId, name: str) -> int:
        return self.counters.get(crew, {}).get(name, 0)

    def herd(self, number: int) -> list[Model]:
        return [model for model in self.standing if model.herd == number]

    def band(self, model: Model) -> list[Model]:
        """The Models that share a Model's Wounds and cards, itself too, wherever they are."""
        if model.band is None:
            return [model]
        return [each for each in self.models.values() if each.band == model.band]

    def joined_areas(self, area: Area) -> list[Area]:
        """An Area and those of its name that run together with it, the oldest first (F6)."""
        same_name = [each for each in self.areas if each.name == area.name]
        joined = [area]
        for member in joined:
            touching = (each for each in same_name if overlapping(each.circle, member.circle))
            joined += [each for each in touching if each not in joined]
        return [each for each in same_name if each in joined]

    def when(self, tick: int) -> tuple[int, int]:
        """The Round, and the Tick within it, of a Tick counted from the start of the game."""
        rounds, ticks = divmod(tick - 1, self.scenario.ticks)
        return rounds + 1, ticks + 1

    def with_models(self, models: Iterable[Model]) -> "Table":
        """The table with these Models added, each in place of any that has its id."""
        return replace(self, models=self.models | {model.id: model for model in models})

    def with_model(self, id: ModelId, /, **changes: Any) -> "Table":  # noqa: ANN401
        return replace(self, models=self.models | {id: replace(self.models[id], **changes)})

    def with_band(self, id: ModelId, /, **changes: Any) -> "Table":  # noqa: ANN401
        return self.with_models([replace(each, **changes) for each in self.band(self.models[id])])

    def with_item(self, id: ModelId, slot: int, /, **changes: Any) -> "Table":  # noqa: ANN401
        items = list(self.models[id].items)
        items[slot] = replace(items[slot], **changes)
        return self.with_model(id, items=tuple(items))

    def with_gear(self, id: ModelId, slot: int, /, **changes: Any) -> "Table":  # noqa: ANN401
        gear = list(self.models[id].gear)
        gear[slot] = replace(gear[slot], **changes)
        return self.with_model(id, gear=tuple(gear))

    def with_crew(self, id: CrewId, /, **changes: Any) -> "Table":  # noqa: ANN401
        return replace(self, crews=self.crews | {id: replace(self.crews[id], **changes)})
