"""The next job of each hunter on a table, and what the rest of its Hunt is worth with it."""

from collections.abc import Iterator
from math import dist, hypot
from typing import NamedTuple

from game.bots.greedy.reckoning import moves_for
from game.bots.planner.market import Market
from game.bots.planner.survey import HARVESTING, wounds_to_lose
from game.geometry import TOLERANCE, Point
from game.model.models import Model
from game.model.table import Remains, Table, Token
from game.model.terms import ModelId, Role
from game.rules.scenarios.carcasses import CAMP_REACH
from game.rules.scenarios.rivals import Scavenging, starts_fight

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


class Job(NamedTuple):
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


class _Task(NamedTuple):
    what: Model | Token
    ru: float
    done: float
    inches: float
    ticks: int
    readying: int = 0
    carcasses: float = 0


class Prospects:
    """What does not change from one table to the next."""

    def __init__(self, market: Market) -> None:
        self.market, survey = market, market.survey
        table = survey.table
        priced = [table.models[id] for id in market.bounties]
        self.targets = {hand.id: self._nearest(hand, priced) for hand in survey.hands}
        self.tokens = {
            hand.id: {
                t.id for t in sorted(table.tokens, key=lambda t: dist(t.at, hand.at))[:_TOKENS]
            }
            for hand in survey.hands
        }
        self._sites = [each.at for each in table.standing if each.is_animal]
        self._sites += [each.at for each in table.carcasses]
        self._lonely: dict[Point, float] = {}
        self._blows: dict[tuple[ModelId, ModelId, str, int], tuple[float, float]] = {}
        work = Work(self, table)
        self.ranked = {hand.id: work.ranked(hand) for hand in survey.hands}
        """Each hunter's jobs as things stand, best first."""
        for id, jobs in self.ranked.items():
            best = jobs[: _ACTORS_JOBS if id == survey.actor.id else _OTHERS_JOBS]
            self.targets[id] = [each.id for each in best if isinstance(each, Model)]
            self.tokens[id] = {each.id for each in best if isinstance(each, Token)}

    def loneliness(self, at: Point) -> float:
        """The inches beyond a free Move from a job there to the next few."""
        if (known := self._lonely.get(at)) is None:
            near = sorted(dist(at, each) for each in self._sites if each != at)[:6]
            near += [30.0] * (6 - len(near))
            known = self._lonely[at] = sum(max(0, min(each, 30) - 4) for each in near) / 6
        return known if self.market.survey.hunting else 0

    def blow(self, hand: Model, target: Model) -> tuple[float, float]:
        """The chance that an Attack kills, and the share of the bounty that it earns on average."""
        survey, left = self.market.survey, wounds_to_lose(target)
        key = hand.id, target.id, survey.arm(hand).strike.name, left
        if (known := self._blows.get(key)) is None:
            odds, each = survey.odds(hand, target), self.market.bounties[target.id].earned
            each /= target.full_wounds
            kills = sum(odds[left:])
            earns = sum(n * chance * each for n, chance in enumerate(odds[:left]))
            earns += kills * (1 - each * (target.full_wounds - left))
            known = self._blows[key] = kills, earns
        return known

    def _nearest(self, hand: Model, priced: list[Model]) -> list[ModelId]:
        """Of the game; and of the rest, those that pay best."""
        game = sorted((e for e in priced if e.is_animal), key=lambda e: dist(e.at, hand.at))
        bounties = self.market.bounties
        rest = sorted(
            (each for each in priced if not each.is_animal),
            key=lambda each: -bounties[each.id].ru / (5 + dist(each.at, hand.at)),
        )
        return [each.id for each in game[:_TARGETS] + rest[: _TARGETS // 2]]


class Work:
    """On one table."""

    def __init__(self, prospects: Prospects, table: Table) -> None:
        self.prospects, self.market, self.table = prospects, prospects.market, table
        self.survey = survey = self.market.survey
        crew = [each for each in table.standing if each.side == survey.crew]
        self.hands = [each for each in crew if each.id in self.market.wages]
        self.mule = next((each for each in crew if each.role is Role.PACK_ANIMAL), None)
        camp = table.crews[survey.crew].camp
        self._homes = [(camp, CAMP_REACH)] if camp else []
        self._homes += [(self.mule.at, self.mule.radius)] if self.mule else []
        self.carcasses = table.carcasses
        self._claims: dict[Point, float] = {}

    def on_the_ground(self) -> float:
        """What the loose carcasses are worth."""
        claims = sorted((self._claim(each.at) for each in self.carcasses), key=abs, reverse=True)
        return self.market.carcass * sum(c * self.market.wanted(n) for n, c in enumerate(claims))

    def price_of(self, target: Model) -> float:
        """What its death would be worth."""
        market = self.market
        if not target.is_animal:
            return market.bounties[target.id].ru
        return market.terms.silent_kill + market.carcass * market.wanted(len(self.carcasses))

    def ranked(self, hand: Model) -> list[Model | Token]:
        jobs = sorted(self.jobs(hand, {}), key=lambda each: -each.net)
        return [each.what for each in jobs if each.what]

    def shared_out(self) -> dict[ModelId, Job]:
        """Each takes the best job that those who are due sooner are likely to leave."""
        chosen: dict[ModelId, Job] = {}
        left: dict[ModelId | int, float] = {}
        for hand in sorted(self.hands, key=lambda each: each.due):
            job = chosen[hand.id] = max(self.jobs(hand, left), key=lambda each: each.net)
            if job.what:
                left[job.what.id] = left.get(job.what.id, 1) * (1 - job.done)
        return chosen

    def jobs(self, hand: Model, left: dict[ModelId | int, float]) -> Iterator[Job]:
        """`left` is the chance that each will still be there, if that is not certain."""
        survey, market, turn = self.survey, self.market, self.table.turn
        pace, time, wage = survey.pace[hand.id], survey.time(hand), market.wages[hand.id]
        spare: float = pace if turn and turn.model == hand.id and not turn.moved else 0
        load = hand.load
        if load and spare and (home := self._way_home(hand, hand.at)) <= spare:
            load, spare = 0, max(0, spare - 2 * home)
        idle = market.time(hand, time - _IDLE)
        yield Job(None, idle, self._hauling(hand, load, hand.at, time, spare, survey.now))
        for task in self._tasks(hand) if time > 0 else ():
            what, inches = task.what, max(0, task.inches - spare)
            moves = moves_for(inches, pace)
            wait: float = max(moves - 1, task.readying)
            if isinstance(what, Model) and what.is_animal:
                stale = survey.last - time + 1 + wait > survey.herds_run
                if stale:
                    inches = max(0, hypot(task.inches + 2, _RUN) - 2 - spare / 3)
                    wait = max(inches / pace - 0.4, task.readying)
            if wait > time - 1 + 0.5:
                continue
            after = time - wait - task.ticks
            onward = min(0.6 * self.prospects.loneliness(what.at) / pace, max(0, after), _IDLE)
            ru = task.ru * left.get(what.id, 1) + market.time(hand, after)
            ru -= wage * (onward + _SLACK * inches / pace)
            unspent = 0 if moves > wait else pace
            tick = survey.last - time + 1 + int(wait)
            stand = what.at if inches or isinstance(what, Token) else hand.at
            hauling = self._hauling(hand, load + task.carcasses, stand, after, unspent, tick)
            yield Job(what, ru, hauling, task.done)

    def _tasks(self, hand: Model) -> Iterator[_Task]:
        survey, market, table = self.survey, self.market, self.table
        if knack := survey.knack.get(hand.id):
            wanted = market.carcass * market.wanted(len(self.carcasses) - 1)
            known, fresh = self.prospects.tokens[hand.id], survey.table.tokens_made
            for token in (each for each in table.tokens if each.id in known or each.id >= fresh):
                inches = survey.trek(hand.at, token.at, hand.radius + 0.5)
                if token.kind is Remains.CARCASS:
                    claim = self._claim(token.at)
                    # A rival who will be there first may leave nothing to Harvest.
                    ru = knack * (market.secured - wanted * claim) * (1 + min(claim, 0.6)) / 1.6
                    yield _Task(token, ru, knack, inches, HARVESTING.base_ticks, 0, knack)
                elif token.of and not token.scavenged and table.models[token.of].side != hand.side:
                    yield _Task(token, market.terms.scavenged, 1, inches, Scavenging.base_ticks)
        arm = survey.arm(hand)
        for id in self.prospects.targets[hand.id]:
            target = table.models[id]
            if target.on_table and wounds_to_lose(target):
                kills, earns = self.prospects.blow(hand, target)
                ru = earns * self.price_of(target)
                if target.is_animal:
                    ru -= 0 if arm.strike.silent else kills * market.terms.silent_kill
                elif starts_fight(table, hand, target):
                    ru += (market.terms.fight - market.feud()) / 2
                inches = survey.trek(hand.at, target.at, hand.radius + target.radius + arm.reach)
                yield _Task(target, ru, kills, inches, arm.ticks, arm.readying)

    def _claim(self, at: Point) -> float:
        if (known := self._claims.get(at)) is None:
            survey = self.survey
            ticks = (survey.arrival(each, at, 0.5) for each in self.hands if each.is_character)
            known = self._claims[at] = self.market.claim(at, min(ticks, default=survey.last + 1))
        return known

    def _way_home(self, hand: Model, at: Point) -> float:
        """The inches to the pack animal or the camp."""
        inches, home, reach = min(
            ((dist(at, home) - reach, home, reach) for home, reach in self._homes),
            default=(_FAR, at, 0),
        )
        if self.market.ticks_left > _CLOSING or inches >= _FAR:
            return max(0, inches - hand.radius)
        return self.survey.trek(at, home, hand.radius + reach + TOLERANCE)

    def _hauling(
        self, hand: Model, load: float, at: Point, time: float, spare: float, tick: int
    ) -> float:
        """For one who acts there on a Tick, and then has so many Ticks and inches left."""
        survey, market, mule = self.survey, self.market, self.mule
        if not survey.hunting:
            return 0
        pace, inches = survey.pace[hand.id], self._way_home(hand, at)
        urgency = min(0.7, max(0.15, 0.9 - time / 16))
        # Whoever has time for another job will have a load to bring in after all.
        laden = max(min(load, 1), 0.4 * (time > 3))
        cost = laden * urgency * market.wages[hand.id] * inches / pace
        if not load:
            return cost
        short = inches - spare - (pace * 0.9 * (int(time) + 1) if time >= 1 else 0)
        last = survey.last if time >= 1 else tick
        fetched = survey.pace[mule.id] * (last - max(mule.due, survey.now) + 1) if mule else 0
        risk = (
            0.05 * urgency
            if short <= 0
            else 0.15 + 0.5 * short / fetched
            if short <= fetched
            else 1
        )
        return (
            cost
            + 4 * urgency * min(load, 1)
            + load * risk * (market.prices.secured - market.prices.carried)
        )
