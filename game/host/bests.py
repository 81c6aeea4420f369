"""Personal bests, kept in `bests.json`: one for each scenario, map and opposition."""

from collections import Counter
from collections.abc import Callable
from datetime import date
from typing import Annotated
from zlib import crc32

import msgspec
from msgspec import Meta, Struct

from game.host.fingerprint import fingerprint
from game.host.kept import Kept
from game.host.latitude import Latitude
from game.host.library import FIRST_HUNT
from game.host.match import Match
from game.model.errors import BadInputError
from game.model.events import TurnBegan
from game.model.setup import Scenario, Setup
from game.model.terms import CrewId, Outcome
from game.records.phrases import count
from game.rules.standings import total

VERSION = 1

_Number = Annotated[int, Meta(ge=0, le=10**9)]


class Contest(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """What games have in common if their results are compared. The Pack and stance are free."""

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
    def of(cls, setup: Setup, day: date | None = None) -> "Contest":
        scenario = setup.scenario
        return cls(
            scenario=scenario.id,
            map=setup.map.source,
            foes=scenario.difficulty or _foes(scenario),
            crews=len(setup.crews),
            day=day,
            terms=fingerprint(scenario, setup.terrain),
        )


class Haul(Struct, frozen=True, tag="haul", forbid_unknown_fields=True):
    """The score of a Herd Hunt or a Wild Hunt."""

    ru: _Number

    @property
    def merit(self) -> tuple[int, ...]:
        return (self.ru,)

    def __str__(self) -> str:
        return f"{self.ru} RU"


class Victory(Struct, frozen=True, tag="victory", forbid_unknown_fields=True):
    """Over an Adversary or a Guardian. Fewer dead is better, and then an earlier Round."""

    dead: _Number
    round: _Number

    @property
    def merit(self) -> tuple[int, ...]:
        return -self.dead, -self.round

    def __str__(self) -> str:
        return f"a win in Round {self.round} with {self.dead or 'none'} killed"


Feat = Haul | Victory


class Best(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    contest: Contest
    feat: Feat
    beat: Feat | None = None
    """The best before it."""
    game: int = 0
    """A checksum of the game, by which it is known when its result is opened again."""
    hinted: bool = False
    """A Hint was shown in that game."""

    @property
    def merit(self) -> tuple[int, ...]:
        """Of two equal feats, the one without Hints is the better."""
        return (*self.feat.merit, not self.hinted)

    def __str__(self) -> str:
        return f"{self.feat}, with Hints" if self.hinted else str(self.feat)


class Bests(Struct, frozen=True, forbid_unknown_fields=True):
    version: Annotated[int, Meta(ge=1, le=VERSION)] = VERSION
    bests: tuple[Best, ...] = ()


class Claim(Struct, frozen=True):
    """How a finished game stands against the best."""

    best: Best | None
    is_new: bool = False
    warning: str | None = None
    """Why a new best could not be kept, or the earlier ones could not be read."""


_FILE = Kept("bests", Bests, "personal best", VERSION)


def best(
    contest: Contest, complain: Callable[[BadInputError], object] = lambda error: None
) -> Best | None:
    """There is none while the file cannot be read."""
    return next((each for each in _FILE.load(complain).bests if each.contest == contest), None)


def claim(match: Match, contest: Contest) -> Claim:
    """Keeps a finished game's result if it is the best yet. Claiming it again changes nothing."""
    faults: list[BadInputError] = []
    held, feat = best(contest, faults.append), _feat(match)
    unread = f"{faults[0]}. Its bests do not count, and the file is kept." if faults else None
    if feat is None:
        return Claim(held, warning=unread)
    game = crc32(msgspec.json.encode([str(match.setup.seed), match.commands]))
    beat = held.feat if held and held.feat != feat else None
    new = Best(contest=contest, feat=feat, beat=beat, game=game, hinted=match.hinted)
    if held and type(held.feat) is type(feat) and held.merit >= new.merit:
        return Claim(held, is_new=held.game == game)
    others = (each for each in _FILE.load().bests if each.contest != contest)
    return Claim(new, is_new=True, warning=_FILE.save(Bests(bests=(*others, new))) or unread)


def _feat(match: Match) -> Feat | None:
    """The most that a person achieved with no ruling, if it is a victory or a score above 0."""
    table = match.table
    if not table.outcome or table.rulings or table.scenario.id == FIRST_HUNT:
        return None
    if not (crews := _played_throughout(match)):
        return None
    if not Latitude.of(table.scenario).co_operative:
        ru = max(total(table, crew) for crew in crews)
        return Haul(ru) if ru > 0 else None
    dead = sum(not model.alive for model in table.members(crews[0]))
    return Victory(dead, table.clock.round) if table.outcome is Outcome.VICTORY else None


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
