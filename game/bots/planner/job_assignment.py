"""Assigns each hunter its next job, and values the rest of its Hunt with it."""

from collections.abc import Iterator
from math import dist, hypot
from typing import NamedTuple

from game.bots.greedy.estimates import moves_for
from game.bots.planner.estimates import wounds_to_lose
from game.bots.planner.valuation import Valuation
from game.geometry import TOLERANCE, Point
from game.model.model_state import Model
from game.model.table_state import Remains, Table, Token
from game.model.terms import ModelId
from game.rules.queries.carcasses import HARVEST_TICKS, SCAVENGE_TICKS, can_be_scavenged, depots
from game.rules.queries.crews import starts_fight

_TARGETS, _TOKENS = 8, 6
"""How many of the nearest a hunter considers."""
_ACTORS_JOBS, _OTHERS_JOBS = 6, 3
"""How many of the best of those are weighed again on each table that is tried."""
_RUN = 8.0
"""About how far a herd runs, in no direction that can be known (H11)."""
_IDLE = 9
"""The Ticks that a hunter with no job in sight is taken to lose."""
_CLOSING = 5
"""With no more Ticks left than this, the going on the way home is worth measuring."""
_FAR = 100.0
_SLACK = 0.3
"""The Ticks that a Move is taken to cost even when it is free: nearer is always better."""


class ValuedJob(NamedTuple):
    """A hunter's next job, and what it is expected to earn."""

    what: Model | Token | None
    ru: float
    """All that the hunter is expected to earn from now on, if this comes first."""
    hauling: float = 0
    """What it will cost besides to put its load away, or to fail to."""
    done: float = 0
    """The chance that one try leaves nothing of it for others."""

    @property
    def net(self) -> float:
        return self.ru - self.hauling


class _JobOption(NamedTuple):
    what: Model | Token
    ru: float
    done: float
    inches: float
    ticks: int
    readying: int = 0
    carcasses: float = 0


def _nearest_tokens(table: Table, hunter: Model) -> set[int]:
    return {t.id for t in sorted(table.tokens, key=lambda t: dist(t.at, hunter.at))[:_TOKENS]}


class JobShortlist:
    """Each hunter's best few jobs, and what else is the same on every table tried."""

    def __init__(self, valuation: Valuation) -> None:
        self.valuation, estimates = valuation, valuation.estimates
        table = estimates.table
        priced = [table.models[id] for id in valuation.kill_values]
        self.targets = {hunter.id: self._nearest(hunter, priced) for hunter in estimates.hunters}
        self.tokens = {hunter.id: _nearest_tokens(table, hunter) for hunter in estimates.hunters}
        self._sites = [each.at for each in table.standing if each.is_animal]
        self._sites += [each.at for each in table.carcasses]
        self._isolation: dict[Point, float] = {}
        self._attack_estimates: dict[tuple[ModelId, ModelId, str, int], tuple[float, float]] = {}
        assigner = JobAssigner(self, table)
        self.ranked = {hunter.id: assigner.ranked(hunter) for hunter in estimates.hunters}
        """Each hunter's jobs as things stand, best first."""
        for id, jobs in self.ranked.items():
            best = jobs[: _ACTORS_JOBS if id == estimates.actor.id else _OTHERS_JOBS]
            self.targets[id] = [each.id for each in best if isinstance(each, Model)]
            self.tokens[id] = {each.id for each in best if isinstance(each, Token)}

    def isolation(self, at: Point) -> float:
        """The inches beyond a free Move from a job there to the next few."""
        if (known := self._isolation.get(at)) is None:
            near = sorted(dist(at, each) for each in self._sites if each != at)[:6]
            near += [30.0] * (6 - len(near))
            known = self._isolation[at] = sum(max(0, min(each, 30) - 4) for each in near) / 6
        return known if self.valuation.estimates.hunting else 0

    def attack_estimate(self, hunter: Model, target: Model) -> tuple[float, float]:
        """The chance that an Attack kills, and the mean share of the kill's value that it earns."""
        estimates, left = self.valuation.estimates, wounds_to_lose(target)
        key = hunter.id, target.id, estimates.next_attack(hunter).strike.name, left
        if (known := self._attack_estimates.get(key)) is None:
            odds = estimates.odds(hunter, target)
            each = self.valuation.kill_values[target.id].earned / target.full_wounds
            kills = sum(odds[left:])
            earns = sum(n * chance * each for n, chance in enumerate(odds[:left]))
            earns += kills * (1 - each * (target.full_wounds - left))
            known = self._attack_estimates[key] = kills, earns
        return known

    def _nearest(self, hunter: Model, priced: list[Model]) -> list[ModelId]:
        """Of the game, the most valuable first; and of the rest, those that pay best."""
        game = sorted((e for e in priced if e.is_animal), key=lambda e: dist(e.at, hunter.at))
        values = self.valuation.kill_values
        rest = sorted(
            (each for each in priced if not each.is_animal),
            key=lambda each: -values[each.id].ru / (5 + dist(each.at, hunter.at)),
        )
        game.sort(key=lambda each: -each.profile.value)
        return [each.id for each in game[:_TARGETS] + rest[: _TARGETS // 2]]


class JobAssigner:
    """Values each hunter's next job on one table."""

    def __init__(self, shortlist: JobShortlist, table: Table) -> None:
        self.shortlist, self.valuation, self.table = shortlist, shortlist.valuation, table
        self.estimates = self.valuation.estimates
        self.hunters = [each for each in table.standing if each.id in self.valuation.tick_values]
        found = depots(table, self.hunters[0]) if self.hunters else []
        self.mule = next((each.bearer for each in found if each.bearer), None)
        self._homes = [(each.place.centre, each.place.radius + each.within) for each in found]
        self.carcasses = table.carcasses
        self._claims: dict[Point, float] = {}

    def on_the_ground(self) -> float:
        """What the loose carcasses are worth."""
        claims = sorted((self._claim(each.at) for each in self.carcasses), key=abs, reverse=True)
        wanted = self.valuation.wanted
        extra = sum(self._claim(e.at) * (e.value - 1) for e in self.carcasses if e.value > 1)
        plain = sum(claim * wanted(n) for n, claim in enumerate(claims))
        return self.valuation.carcass * (plain + extra)

    def price_of(self, target: Model) -> float:
        """Returns what a target's death would be worth."""
        valuation = self.valuation
        if not target.is_animal:
            return valuation.kill_values[target.id].ru
        wanted = valuation.wanted(len(self.carcasses))
        return valuation.terms.silent_kill + valuation.carcass * (wanted + target.profile.value - 1)

    def ranked(self, hunter: Model) -> list[Model | Token]:
        jobs = sorted(self.jobs(hunter, {}), key=lambda each: -each.net)
        return [each.what for each in jobs if each.what]

    def assign(self) -> dict[ModelId, ValuedJob]:
        """Gives each hunter the best job that those who are due sooner are likely to leave."""
        chosen: dict[ModelId, ValuedJob] = {}
        left: dict[ModelId | int, float] = {}
        for hunter in sorted(self.hunters, key=lambda each: each.due):
            job = chosen[hunter.id] = max(self.jobs(hunter, left), key=lambda each: each.net)
            if job.what:
                left[job.what.id] = left.get(job.what.id, 1) * (1 - job.done)
        return chosen

    def jobs(self, hunter: Model, left: dict[ModelId | int, float]) -> Iterator[ValuedJob]:
        """Yields a hunter's jobs. `left` is the chance that each is still there, if not certain."""
        estimates, valuation, turn = self.estimates, self.valuation, self.table.turn
        pace, time = estimates.pace[hunter.id], estimates.time(hunter)
        tick_value = valuation.tick_values[hunter.id]
        spare: float = pace if turn and turn.model == hunter.id and not turn.moved else 0
        load = hunter.load
        if load and spare and (home := self._way_home(hunter, hunter.at)) <= spare:
            load, spare = 0, max(0, spare - 2 * home)
        idle = valuation.time(hunter, time - _IDLE)
        hauling = self._hauling(hunter, load, hunter.at, time, spare, estimates.now)
        yield ValuedJob(None, idle, hauling)
        for option in self._options(hunter) if time > 0 else ():
            what, inches = option.what, max(0, option.inches - spare)
            moves = moves_for(inches, pace)
            wait: float = max(moves - 1, option.readying)
            if isinstance(what, Model) and what.is_animal:
                stale = estimates.last - time + 1 + wait > estimates.herds_run
                if stale:
                    inches = max(0, hypot(option.inches + 2, _RUN) - 2 - spare / 3)
                    wait = max(inches / pace - 0.4, option.readying)
            if wait > time - 1 + 0.5:
                continue
            after = time - wait - option.ticks
            onward = min(0.6 * self.shortlist.isolation(what.at) / pace, max(0, after), _IDLE)
            ru = option.ru * left.get(what.id, 1) + valuation.time(hunter, after)
            ru -= tick_value * (onward + _SLACK * inches / pace)
            unspent = 0 if moves > wait else pace
            tick = estimates.last - time + 1 + int(wait)
            stand = what.at if inches or isinstance(what, Token) else hunter.at
            hauling = self._hauling(hunter, load + option.carcasses, stand, after, unspent, tick)
            yield ValuedJob(what, ru, hauling, option.done)

    def _options(self, hunter: Model) -> Iterator[_JobOption]:
        estimates, valuation, table = self.estimates, self.valuation, self.table
        if chance := estimates.harvest_chance.get(hunter.id):
            wanted = valuation.carcass * valuation.wanted(len(self.carcasses) - 1)
            known, fresh = self.shortlist.tokens[hunter.id], estimates.table.tokens_made
            for token in (each for each in table.tokens if each.id in known or each.id >= fresh):
                inches = estimates.walk_cost(hunter.at, token.at, hunter.radius + 0.5)
                if token.kind is Remains.CARCASS:
                    claim = self._claim(token.at)
                    # A rival who will be there first may leave nothing to Harvest.
                    ru = chance * (valuation.secured - wanted * claim) * (1 + min(claim, 0.6)) / 1.6
                    yield _JobOption(
                        token, ru * token.value, chance, inches, HARVEST_TICKS, 0, chance
                    )
                elif can_be_scavenged(table, hunter, token):
                    yield _JobOption(token, valuation.terms.scavenged, 1, inches, SCAVENGE_TICKS)
        attack = estimates.next_attack(hunter)
        for id in self.shortlist.targets[hunter.id]:
            target = table.models[id]
            if target.on_table and wounds_to_lose(target):
                kills, earns = self.shortlist.attack_estimate(hunter, target)
                ru = earns * self.price_of(target)
                if target.is_animal:
                    ru -= 0 if attack.strike.silent else kills * valuation.terms.silent_kill
                elif starts_fight(table, hunter, target):
                    ru += (valuation.terms.fight - valuation.fight_cost()) / 2
                reach = hunter.radius + target.radius + attack.reach
                inches = estimates.walk_cost(hunter.at, target.at, reach)
                yield _JobOption(target, ru, kills, inches, attack.ticks, attack.readying)

    def _claim(self, at: Point) -> float:
        if (known := self._claims.get(at)) is None:
            estimates = self.estimates
            ticks = (estimates.arrival(each, at, 0.5) for each in self.hunters if each.is_character)
            first = min(ticks, default=estimates.last + 1)
            known = self._claims[at] = self.valuation.claim(at, first)
        return known

    def _way_home(self, hunter: Model, at: Point) -> float:
        """The inches to the pack animal or the camp."""
        inches, home, reach = min(
            ((dist(at, home) - reach, home, reach) for home, reach in self._homes),
            default=(_FAR, at, 0),
        )
        if self.valuation.ticks_left > _CLOSING or inches >= _FAR:
            return max(0, inches - hunter.radius)
        return self.estimates.walk_cost(at, home, hunter.radius + reach + TOLERANCE)

    def _hauling(
        self, hunter: Model, load: float, at: Point, time: float, spare: float, tick: int
    ) -> float:
        """The cost of banking a load after acting there, with so many Ticks and inches left."""
        estimates, valuation, mule = self.estimates, self.valuation, self.mule
        if not estimates.hunting:
            return 0
        pace, inches = estimates.pace[hunter.id], self._way_home(hunter, at)
        urgency = min(0.7, max(0.15, 0.9 - time / 16))
        # Whoever has time for another job will have a load to bring in after all.
        laden = max(min(load, 1), 0.4 * (time > 3))
        cost = laden * urgency * valuation.tick_values[hunter.id] * inches / pace
        if not load:
            return cost
        short = inches - spare - (pace * 0.9 * (int(time) + 1) if time >= 1 else 0)
        last = estimates.last if time >= 1 else tick
        fetched = estimates.pace[mule.id] * (last - max(mule.due, estimates.now) + 1) if mule else 0
        if short <= 0:
            risk = 0.05 * urgency
        else:
            risk = 0.15 + 0.5 * short / fetched if short <= fetched else 1
        at_stake = valuation.prices.secured - valuation.prices.carried
        return cost + 4 * urgency * min(load, 1) + load * risk * at_stake
