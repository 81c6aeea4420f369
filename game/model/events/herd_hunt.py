"""Events of herds, carcasses and rival crews."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.geometry import Edge
from game.model.events.base import Event
from game.model.model_state import Whereabouts
from game.model.table_state import Table, Token
from game.model.terms import CrewId, ModelId, Term


class Urge(Term):
    """Why a herd does what it does (H11, H12)."""

    GRAZE = "graze"
    WANDER = "wander"
    BOLT = "bolt"
    """From the nearest human."""
    PANIC = "panic"
    """From whoever Terrified one of them."""
    WAIT = "wait"
    """For one that was Knocked Down."""


class Shortfall(Term):
    """Why a herd ran less than its full distance (H12)."""

    BLOCKED = "blocked"
    """Impassable terrain or a Foe, whichever way it turned."""
    SLOWED = "slowed"
    """Difficult ground."""
    CROWDED = "crowded"
    """Another base stood where it would have ended."""
    INTERRUPTED = "interrupted"
    """Something on the way, such as a trap or a portal, stopped one of its animals."""


class HerdRolled(Event, frozen=True, tag="herd_rolled"):
    herd: int
    die: int
    urge: Urge
    heading: float | None
    """Radians clockwise from east, or None if it stays."""
    allowance: int
    """The inches that it may spend."""
    away_from: ModelId | None
    turn: float = 0
    """Degrees clockwise from `heading` by which it turns aside (H12)."""
    avoided: str = ""
    """The name of the piece or Foe that it turns aside from."""


class HerdMoved(Event, frozen=True, tag="herd_move"):
    """A herd's activation ended, after any trampling and leaving."""

    herd: int
    die: int
    movement: int
    distance: float
    shortfall: Shortfall | None = None
    obstacle: str = ""
    """The name of the piece or Model that blocked or crowded it."""


class HerdLeft(Event, frozen=True, tag="herd_left"):
    herd: int
    edge: Edge

    def apply(self, table: Table) -> Table:
        for animal in table.herd(self.herd):
            table = table.with_model(animal.id, whereabouts=Whereabouts.GONE)
        return table


class TokensLeft(Event, frozen=True, tag="tokens_left"):
    """A death left carcasses or a body."""

    tokens: tuple[Token, ...]

    def apply(self, table: Table) -> Table:
        return _with_tokens(table, self.tokens)


class SilentKill(Event, frozen=True, tag="silent_kill"):
    crew: CrewId

    def apply(self, table: Table) -> Table:
        return table.with_crew(self.crew, silent_kills=table.crews[self.crew].silent_kills + 1)


class Harvested(Event, frozen=True, tag="harvest"):
    model: ModelId
    token: int

    def apply(self, table: Table) -> Table:
        left = tuple(token for token in table.tokens if token.id != self.token)
        values = [token.value for token in table.tokens if token.id == self.token]
        return _with_load(replace(table, tokens=left), self.model, 1, values)


class Dropped(Event, frozen=True, tag="dropped"):
    """Carcasses were dropped on open ground."""

    model: ModelId
    tokens: tuple[Token, ...]

    def apply(self, table: Table) -> Table:
        return _with_load(_with_tokens(table, self.tokens), self.model, -len(self.tokens))


class Banked(Event, frozen=True, tag="banked"):
    model: ModelId
    count: int

    def apply(self, table: Table) -> Table:
        crew = table.crews[table.models[self.model].side]
        extra = crew.banked_extra + table.models[self.model].extra_value(self.count)
        table = table.with_crew(crew.id, banked=crew.banked + self.count, banked_extra=extra)
        return _with_load(table, self.model, -self.count)


class Loaded(Event, frozen=True, tag="loaded"):
    model: ModelId
    onto: ModelId
    count: int

    def apply(self, table: Table) -> Table:
        values = table.models[self.model].load_values[: self.count]
        return _with_load(_with_load(table, self.onto, self.count, values), self.model, -self.count)


class Suppressed(Event, frozen=True, tag="suppressed"):
    model: ModelId
    by: ModelId


class FightStarted(Event, frozen=True, tag="fight_started"):
    crew: CrewId
    rival: CrewId

    def apply(self, table: Table) -> Table:
        return table.with_crew(self.crew, fights=(*table.crews[self.crew].fights, self.rival))


class Scavenged(Event, frozen=True, tag="scavenged"):
    model: ModelId
    token: int

    def apply(self, table: Table) -> Table:
        crew = table.crews[table.models[self.model].side]
        tokens = (replace(t, scavenged=True) if t.id == self.token else t for t in table.tokens)
        return replace(table, tokens=tuple(tokens)).with_crew(crew.id, scavenged=crew.scavenged + 1)


def _with_tokens(table: Table, tokens: tuple[Token, ...]) -> Table:
    return replace(table, tokens=table.tokens + tokens, tokens_made=table.tokens_made + len(tokens))


def _with_load(table: Table, model: ModelId, change: int, values: Sequence[int] = ()) -> Table:
    """Adds carcasses of these values to a load, or takes its most valuable ones away (B14)."""
    bearer = table.models[model]
    kept = (*bearer.load_values[max(-change, 0) :], *(each for each in values if each > 1))
    ordered = tuple(sorted(kept, reverse=True))
    return table.with_model(model, load=bearer.load + change, load_values=ordered)
