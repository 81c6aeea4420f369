"""Personal bests, kept in `bests.json`: one for each scenario, map and opposition."""

from collections import Counter
from collections.abc import Callable
from datetime import date
from functools import cache
from typing import Annotated
from zlib import crc32

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import fields, replace

from game.geometry import Circle, Point, Shape, Terrain
from game.host.match import Match
from game.host.setup.content_library import FIRST_HUNT
from game.host.user_data.json_store import JsonStore
from game.model.errors import BadInputError
from game.model.events import TurnBegan
from game.model.setup import Scenario, Setup
from game.model.terms import CrewId, Outcome
from game.records.text_format import count
from game.rules.queries.standings import goal_of, total

_IRRELEVANT_FIELDS = frozenset(
    (
        "id",
        "name",
        "goal",
        "par",
        "rating",
        "difficulty",
        "difficulties",
        "prize",
        "most_crews",
        "picture",
    )
)
"""Fields, at any depth, that no game's result depends on."""
_PLAYER_CHOICES = frozenset(("seed", "hand_placed"))
"""Fields that the players may choose without changing the category."""
_HEIGHT_FIELDS = {"height", "keeps_to_ground"}
"""Profile fields that change nothing on the flat tables where bests were first set."""


def fingerprint(scenario: Scenario, terrain: Terrain) -> int:
    """Returns a checksum of how a scenario plays on its map, ignoring text, art and pars.

    It is stored, so the same hunt must give the same number in every release.
    """
    if not scenario.adversary:
        scenario = replace(scenario, adversary_round=1, adversary_carcasses=0)
    canonical = [_canonical(scenario), _canonical_terrain(terrain)]
    return crc32(msgspec.json.encode(canonical, order="sorted"))


def _canonical(value: object) -> object:
    """Returns a value's canonical form: 2.0 is 2, and defaults are left out for new fields."""
    match value:
        case Struct():
            relevant = _relevant_fields(type(value))
            held = ((name, getattr(value, name), usual) for name, usual in relevant)
            said = {name: _canonical(each) for name, each, usual in held if each != usual}
            return [value.__struct_config__.tag, said]
        case dict():
            return {str(key): _canonical(each) for key, each in value.items()}
        case tuple():
            return [_canonical(each) for each in value]
        case float() if value.is_integer():
            return int(value)
    return value


@cache
def _relevant_fields(kind: type[Struct]) -> list[tuple[str, object]]:
    """The fields that bear on play, each with its default."""
    return [
        (each.name, each.default_factory() if callable(each.default_factory) else each.default)
        for each in fields(kind)
        if each.name not in _IRRELEVANT_FIELDS | _PLAYER_CHOICES | _HEIGHT_FIELDS
    ]


def _canonical_terrain(terrain: Terrain) -> object:
    """Returns the terrain's numbers, sorted so that no editor or library can reorder them."""
    pieces = sorted(
        (
            sorted(each.kinds),
            _corners(each.shape),
            *([] if each.height is None else [each.top + 0.0]),
        )
        for each in terrain.pieces
    )
    exits = sorted(map(_corners, terrain.exits))
    return _hundredths((terrain.width, terrain.height)), pieces, exits


def _corners(shape: Shape) -> list[tuple[int, ...]]:
    if isinstance(shape, Circle):
        return [_hundredths((*shape.centre, shape.radius))]
    holes: tuple[tuple[Point, ...], ...] = getattr(shape, "holes", ())
    return sorted({_hundredths(point) for ring in (shape.points, *holes) for point in ring})


def _hundredths(inches: tuple[float, ...]) -> tuple[int, ...]:
    """Rounds to hundredths, offset so that an eighth of an inch is not on a boundary."""
    return tuple(round(100 * each + 0.0137) for each in inches)


VERSION = 1

_Number = Annotated[int, Meta(ge=0, le=10**9)]


class BestCategory(
    Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True
):
    """What games must share for their results to be compared. The Pack and stance may differ."""

    scenario: str
    map: str
    foes: str = ""
    """The difficulty's name, or with none the Foes themselves."""
    crews: int = 1
    day: date | None = None
    """For the hunt of that day alone."""
    terms: int = 0
    """The `fingerprint`, which tells an edited scenario or map from another of the same name."""

    @classmethod
    def of(cls, setup: Setup, day: date | None = None) -> "BestCategory":
        scenario = setup.scenario
        return cls(
            scenario=scenario.id,
            map=setup.map.source,
            foes=scenario.difficulty or _foes(scenario),
            crews=len(setup.crews),
            day=day,
            terms=fingerprint(scenario, setup.terrain),
        )


class ScoreResult(Struct, frozen=True, tag="haul", forbid_unknown_fields=True):
    """The score of a Herd Hunt or a Wild Hunt."""

    ru: _Number

    @property
    def sort_key(self) -> tuple[int, ...]:
        return (self.ru,)

    def __str__(self) -> str:
        return f"{self.ru} RU"


class VictoryResult(Struct, frozen=True, tag="victory", forbid_unknown_fields=True):
    """A win over an Adversary or a Guardian. Fewer dead is better, then an earlier Round."""

    dead: _Number
    round: _Number

    @property
    def sort_key(self) -> tuple[int, ...]:
        return -self.dead, -self.round

    def __str__(self) -> str:
        return f"a win in Round {self.round} with {self.dead or 'none'} killed"


RankedResult = ScoreResult | VictoryResult


class PersonalBest(
    Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True
):
    """The best result in one category."""

    contest: BestCategory
    feat: RankedResult
    """These two are the category and the result, under their stored names."""
    beat: RankedResult | None = None
    """The best before it."""
    game: int = 0
    """A checksum of the game, by which it is known when its result is opened again."""
    hinted: bool = False
    """A Hint was shown in that game."""

    @property
    def sort_key(self) -> tuple[int, ...]:
        """The key by which bests are ranked. Of equal results, the one without Hints is better."""
        return (*self.feat.sort_key, not self.hinted)

    def __str__(self) -> str:
        return f"{self.feat}, with Hints" if self.hinted else str(self.feat)


class StoredBests(Struct, frozen=True, forbid_unknown_fields=True):
    """The contents of `bests.json`."""

    version: Annotated[int, Meta(ge=1, le=VERSION)] = VERSION
    bests: tuple[PersonalBest, ...] = ()


class BestComparison(Struct, frozen=True):
    """How a finished game compares with the personal best."""

    best: PersonalBest | None
    is_new: bool = False
    warning: str | None = None
    """Why a new best could not be kept, or the earlier ones could not be read."""


_FILE = JsonStore("bests", StoredBests, "personal best", VERSION)


def load_best(
    category: BestCategory, on_error: Callable[[BadInputError], object] = lambda error: None
) -> PersonalBest | None:
    """Returns a category's personal best. There is none while the file cannot be read."""
    return next((each for each in _FILE.load(on_error).bests if each.contest == category), None)


def record_result(match: Match, category: BestCategory) -> BestComparison:
    """Stores a finished game's result if it is the best yet. Doing so again changes nothing."""
    if match.setup.campaign:
        return BestComparison(None)
    faults: list[BadInputError] = []
    held, result = load_best(category, faults.append), _ranked_result(match)
    unread = f"{faults[0]}. Its bests do not count, and the file is kept." if faults else None
    if result is None:
        return BestComparison(held, warning=unread)
    game = crc32(msgspec.json.encode([str(match.setup.seed), match.commands]))
    beat = held.feat if held and held.feat != result else None
    new = PersonalBest(contest=category, feat=result, beat=beat, game=game, hinted=match.hinted)
    if held and type(held.feat) is type(result) and held.sort_key >= new.sort_key:
        return BestComparison(held, is_new=held.game == game)
    others = (each for each in _FILE.load().bests if each.contest != category)
    unsaved = _FILE.save(StoredBests(bests=(*others, new)))
    return BestComparison(new, is_new=True, warning=unsaved or unread)


def _ranked_result(match: Match) -> RankedResult | None:
    """The most that a person achieved with no ruling, if it is a victory or a score above 0."""
    table = match.table
    if not table.outcome or table.rulings or table.scenario.id == FIRST_HUNT:
        return None
    if table.scenario.position or not (crews := _played_throughout(match)):
        return None
    if not goal_of(table.scenario).co_operative:
        ru = max(total(table, crew) for crew in crews)
        return ScoreResult(ru) if ru > 0 else None
    dead = sum(not model.alive for model in table.pack(crews[0]))
    return VictoryResult(dead, table.clock.round) if table.outcome is Outcome.VICTORY else None


def _played_throughout(match: Match) -> list[CrewId]:
    """The crews whose every Turn a person took in this game, and not in one that it took over."""
    models = match.table.models
    taken = Counter(models[e.model].side for e in match.events if isinstance(e, TurnBegan))
    by_hand = Counter(turn.model.side for turn in match.history.turns())
    return [crew for crew, turns in by_hand.items() if turns == taken[crew]]


def _foes(scenario: Scenario) -> str:
    foes = [count(len(scenario.minions), "Minion")] if scenario.minions else []
    if scenario.adversary:
        foes.append(f"{scenario.adversary.id} in Round {scenario.adversary_round}")
    return ", ".join(foes)
