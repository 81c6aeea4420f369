"""A table on which a test lays out a moment of play, loads the dice, and plays it.

Laying out edits the table directly. All play goes through `start`, `resume` and `advance`.
The clock stands still between the Turns that a test asks for, until it calls `start_clock`.
"""

from collections import defaultdict, deque
from math import radians

import pytest
from msgspec.structs import replace

from game.content.catalogue import shipped
from game.geometry import Circle, Kind, Line, Piece, Polygon, Terrain
from game.model.commands import Attack, CastRitual, EndTurn, Move, Order, Switch, Target, UseGear
from game.model.errors import IllegalCommandError
from game.model.events import Checked
from game.model.maps import MapLabel
from game.model.model_state import FOES, HERDS, Model, Whereabouts
from game.model.setup import CrewSetup, Scenario, Setup
from game.model.stalking import CompassPoint
from game.model.table_state import Clock, Crew, Remains, Table, Token
from game.model.terms import Card, Condition, Role, Skill, Stat, Suit, Talent
from game.rules import OPTIONS, advance, resume, start
from game.rules.combat.wounds import GainCondition, LoseWounds
from game.rules.engine.dice import Dice
from game.rules.engine.hooks import TableRule, table_rules
from game.rules.engine.turn_order import CrewTurn
from game.rules.foes.decision_trees import FoeTurn
from game.rules.queries.attack_plan import plan_attack
from game.rules.queries.stats import stat

EAST, SOUTH, WEST, NORTH = 0, 90, 180, 270
"""Headings, in degrees clockwise."""

_SIDES = {Role.ANIMAL: HERDS, Role.MINION: FOES, Role.ADVERSARY: FOES}
_SUITS = dict(zip("♠♥♦♣", Suit, strict=True))
_OUTFIT = ("skills", "readied", "stowed", "inscribed", "gear", "rituals", "artifacts", "talents")


def near(expected):
    """T2: equal to a distance or a point, within the tolerance at each end of it."""
    return pytest.approx(expected, abs=0.003)


def _equipped(profile, stats, skills=None, readied=None, stowed=(), inscribed=(), **lists):
    """`readied` and `stowed` replace its kit, and a book or symbol among them gets `inscribed`.

    `gear`, `rituals`, `artifacts` and `talents` replace its own. All are lists of ids.
    """

    def looked_up(kind, ids):
        return tuple(
            Talent(id) if kind == "talents" else getattr(shipped(), kind)[id] for id in ids
        )

    def weapons(ids):
        return tuple(
            replace(each, rituals=looked_up("rituals", inscribed))
            if inscribed and (each.pages or each.lore)
            else each
            for each in looked_up("weapons", ids)
        )

    changes = {kind: looked_up(kind, ids) for kind, ids in lists.items()}
    if skills:
        changes["skills"] = {Skill(name): n for name, n in skills.items()}
    if readied is not None:
        changes |= {"readied": weapons(readied), "stowed": weapons(stowed)}
    return replace(profile, stats=profile.stats | stats, **changes)


class ScriptedDice(Dice):
    """Dice that fall as scripted, and by their seed when the script has nothing to say."""

    def __init__(self, seed):
        super().__init__(seed)
        self.script = defaultdict(deque)

    def d(self, sides):
        return self._next(f"d{sides}") or super().d(sides)

    def roll_check(self, difficulty, pool):
        match self._next("check"):
            case None:
                return super().roll_check(difficulty, pool)
            case int(successes):
                assert successes <= pool, f"a pool of {pool} cannot score {successes}"
                return (2,) * difficulty, (9,) * successes + (1,) * (pool - successes)
            case list(faces):
                assert len(faces) <= pool, f"a pool of {pool} cannot show {faces}"
                return (2,) * difficulty, (*faces, *(1,) * (pool - len(faces)))
            case faces:
                assert (difficulty, pool) == tuple(map(len, faces)), "the rules roll other dice"
                return faces

    def heading(self):
        degrees = self._next("heading")
        return super().heading() if degrees is None else radians(degrees)

    def card(self, unturned):
        card = self._next("card") or super().card(unturned)
        assert card in unturned, f"{card} cannot come next"
        return card

    def _next(self, kind):
        return self.script[kind].popleft() if self.script[kind] else None


class _Pause:
    """Stands on the stack like a task with a question, so that the engine hands the game back."""

    def decision(self, table):
        return self


class _PauseEachRound(TableRule, name="pause-each-round"):
    def at_round_start(self, table):
        yield _Pause()


class Tabletop:
    """An open 36" table under the core rules alone, at Tick 1. Models are known by their ids."""

    def __init__(self, seed=1):
        self.dice = ScriptedDice(seed)
        self.log = []
        self.game = None
        """The game, while it waits for an answer or is over."""
        self.state = Table(
            terrain=Terrain(36, 36), scenario=Scenario(id="core", name="Core"), clock=Clock(1, 1)
        )
        self.crew("red")

    # Laying out

    def scenario(self, id, **changes):
        """Plays by a shipped scenario's rules and numbers, or by a variation on them.

        The Wild Hunt's own options are left for a test to switch on, and it has the Herd Hunt's
        length and prices, so that tuning it moves no test's answer.
        """
        scenario = shipped().scenarios[id].scenario
        if id == "wild-hunt":
            scenario = replace(scenario, rules=tuple(r for r in scenario.rules if r not in OPTIONS))
            printed = shipped().scenarios["herd-hunt"].scenario
            changes = {f: getattr(printed, f) for f in ("rounds", "ticks", "prices")} | changes
        self._edit(scenario=replace(scenario, **changes))

    def size(self, width, height):
        self._edit(terrain=replace(self.state.terrain, width=width, height=height))

    def terrain(self, *kinds, box=None, circle=None, name="Terrain", height=None):
        """A piece: `box` is left, top, right and bottom; `circle` is a centre and a radius."""
        if box:
            left, top, right, bottom = box
            shape = Polygon(((left, top), (right, top), (right, bottom), (left, bottom)))
        else:
            shape = Circle(*circle)
        pieces = (
            *self.state.terrain.pieces,
            Piece(name, tuple(map(Kind, kinds)), shape, height=height),
        )
        self._edit(terrain=replace(self.state.terrain, pieces=pieces))

    def wall(self, box):
        self.terrain("blocking", "impassable", box=box, name="Wall")

    def solid(self, box, height=3, name="Barn"):
        self.terrain("blocking", "impassable", box=box, name=name, height=height)

    def exit(self, *points):
        exits = (*self.state.terrain.exits, Line(points))
        self._edit(terrain=replace(self.state.terrain, exits=exits))

    def crew(self, side, **fields):
        """Adds a crew, last in initiative, or changes one."""
        crew = self.state.crews.get(side, Crew(id=side, name=side.title()))
        crews = self.state.crews | {side: replace(crew, **fields)}
        self._edit(crews=crews, initiative=tuple(crews))

    def option(self, *ids):
        """Switches options on."""
        self._edit(options=(*self.state.options, *ids))

    def wind(self, toward):
        self._edit(wind=CompassPoint(toward))

    def add(self, profile, at, *, side="red", has=(), **changes):
        """Sets a Model down. Capitals change its Stats (`SPD=6`), and the rest its fields.

        `has` lists Conditions that it has had a while. See `_outfitted` for what it may be given.
        """
        stats = {Stat[name]: changes.pop(name) for name in list(changes) if name.isupper()}
        outfit = {name: changes.pop(name) for name in _OUTFIT if name in changes}
        profile = _equipped(shipped().profiles[profile], stats, **outfit)
        if profile.role not in _SIDES:
            self.crew(side)
        id = f"{profile.id}-{len(self.state.models) + 1}"
        fields = {
            "at": at,
            "whereabouts": Whereabouts.TABLE,
            "due": self.state.clock.now,
            "herd": 1 if profile.role is Role.ANIMAL else None,
            "conditions": dict.fromkeys(map(Condition, has)),
            "bloodied": bool(changes.get("lost")),
        }
        model = Model.fresh(id, profile.name, _SIDES.get(profile.role, side), profile)
        self._edit(models=self.state.models | {id: replace(model, **fields | changes)})
        return id

    def band(self, profile, *points, **changes):
        """Sets down an Adversary of several Models, in the order of its profile's parts."""
        parts = zip(shipped().profiles[profile].parts, points, strict=True)
        ids = [self.add(profile, at, name=part, part=part, **changes) for part, at in parts]
        for id in ids:
            self.change(id, band=ids[0])
        return ids

    def change(self, model, **fields):
        self._edit(models=self.state.with_model(model, **fields).models)

    def carcass(self, at):
        token = Token(self.state.tokens_made, Remains.CARCASS, at)
        self._edit(tokens=(*self.state.tokens, token), tokens_made=token.id + 1)
        return token.id

    def set_clock(self, round, tick):
        self._edit(clock=Clock(round, (round - 1) * self.state.scenario.ticks + tick))

    # Loading the dice

    def next_roll(self, difficulty, pool):
        """A Check's very dice: one Difficulty Die or a pair. The numbers of dice must be right."""
        difficulty = (difficulty,) if isinstance(difficulty, int) else tuple(difficulty)
        self.dice.script["check"].append((difficulty, tuple(pool)))

    def next_successes(self, *counts):
        """For each of the next Checks, so many 9s and the rest 1s. 0 is a failure."""
        self.dice.script["check"] += counts

    def next_faces(self, *faces):
        """For the next Check, these faces and the rest 1s, against Difficulty Dice of 2."""
        self.dice.script["check"].append(list(faces))

    def next_dice(self, sides, *faces):
        self.dice.script[f"d{sides}"] += faces

    def next_heading(self, degrees):
        self.dice.script["heading"].append(degrees)

    def next_scatter(self, inches, heading):
        self.next_dice(5, inches)
        self.next_heading(heading)

    def next_run(self, die, heading=None):
        """A herd's die, and where its numeral points."""
        self.next_dice(6, die)
        if heading is not None:
            self.next_heading(heading)

    def next_cards(self, cards):
        """Such as "K♥" or "2♠ 10♦"."""
        self.dice.script["card"] += (Card(card[:-1], _SUITS[card[-1]]) for card in cards.split())

    # Playing

    def do(self, command):
        """Gives a command. While the clock stands, an order begins a Turn if none is open."""
        self._make_way_for(command)
        self._take(*advance(self.game, command, self.dice))

    def refusal(self, command):
        """The reason for which a command is refused. It must be."""
        self._make_way_for(command)
        with pytest.raises(IllegalCommandError) as refused:
            advance(self.game, command, self.dice)
        return str(refused.value)

    def move(self, model, *points):
        self.do(Move(model, self.path(model, *points)))

    def attack(self, attacker, target, weapon=None, aimed=False):
        self.do(Attack(attacker, target, weapon, aimed))

    def use(self, model, gear, *points, on=None, weapon=None):
        """Uses Special Gear. If that must be Readied, a Turn is first spent on it."""
        slot = [supply.gear.id for supply in self[model].gear].index(gear)
        supply = self[model].gear[slot]
        if supply.gear.hands and not supply.readied:
            self.do(Switch(model, (), (slot,)))
            self.end_turn()
        self.do(UseGear(model, slot, Target(on, points, weapon)))

    def cast(self, model, ritual, *points, on=None, weapon=None):
        self.do(CastRitual(model, ritual, Target(on, points, weapon)))

    def end_turn(self):
        """Ends the open Turn, if there is one."""
        if self.state.turn:
            self.do(EndTurn(self.state.turn.model))

    def foe_turn(self, foe, card=None):
        self.end_turn()
        self.next_cards(card or "")
        self.change(foe, due=self.state.clock.now)
        self.run_tasks(FoeTurn(foe))

    def afflict(self, model, condition, by=None):
        self.run_tasks(GainCondition(model, Condition(condition), by))

    def wound(self, model, wounds):
        self.run_tasks(LoseWounds(model, wounds, "Mishap"))

    def run_tasks(self, *tasks):
        """Ends any open Turn, and runs some tasks."""
        self.end_turn()
        self._take(*resume(self.state, self.dice.seed, *tasks, _Pause(), dice=self.dice))

    def end_tick(self):
        """Ends the Tick with no further Turn, and begins the next."""
        self.end_turn()
        now = self.state.clock.now
        self._edit(clock=replace(self.state.clock, over=True))
        ending = (task for rule in table_rules(self.state) for task in rule.at_tick_end(self.state))
        self.run_tasks(*ending)
        self._edit(clock=Clock(self.state.clock.round, now + 1))

    def end_round(self):
        """Skips the Round's remaining Turns, and plays up to the first Turn of the next."""
        self.end_turn()
        self.set_clock(self.state.clock.round, self.state.scenario.ticks)
        for model in self.state.standing:
            self.change(model.id, due=self.state.clock.now + 1)
        options = self.state.options
        self._edit(options=(*options, "pause-each-round"))
        self.start_clock()
        self._edit(options=options)

    def start_clock(self):
        """From here on the rules say whose Turn it is, and Foes take theirs."""
        self.end_turn()
        self._take(*resume(self.state, self.dice.seed, dice=self.dice))

    def start(self, crews=1):
        """Begins a whole game on this terrain, with the scenario's own pack for every crew."""
        shipment = shipped().scenarios[self.state.scenario.id]
        setup = Setup(
            scenario=self.state.scenario,
            map=MapLabel("Tabletop", "tabletop", ""),
            terrain=self.state.terrain,
            crews=tuple(CrewSetup(f"Crew {n + 1}", shipment.pack) for n in range(crews)),
            options=self.state.options,
            seed=self.dice.seed,
        )
        self._take(*start(setup, self.dice))

    # Looking

    def __getitem__(self, model):
        return self.state.models[model]

    @property
    def decision(self):
        return self.game and self.game.decision

    def path(self, model, *points):
        return (self[model].at, *points)

    def plan(self, attacker, target, weapon=None):
        return plan_attack(self.state, self[attacker], self[target], weapon)

    def stat(self, model, name):
        """As it stands now."""
        return stat(self.state, self[model], Stat[name])

    def wounds_lost(self, model):
        return self[model].lost

    def conditions(self, model):
        return set(self[model].conditions)

    def ticks_paid(self, model):
        """For its latest Turn, while the clock stands."""
        return self[model].due - self.state.clock.now

    def events(self, *kinds):
        return [event for event in self.log if isinstance(event, kinds)]

    def last(self, kind):
        return self.events(kind)[-1]

    def last_check(self):
        """The Skill, pool and DT of the latest Check that was no Attack on a Model."""
        check = self.last(Checked).check
        return check.skill, check.pool, check.dt

    def unused_dice(self):
        return {kind: list(rest) for kind, rest in self.dice.script.items() if rest}

    def _edit(self, **changes):
        self.state = replace(self.state, **changes)
        self.game = self.game and replace(self.game, table=self.state)

    def _make_way_for(self, command):
        """While the clock stands, ends anybody else's Turn, and makes the Model due."""
        if not isinstance(command, Order) or not self._clock_stands():
            return
        if self.state.turn and self.state.turn.model != command.model:
            self.end_turn()
        if not self.state.turn:
            self.change(command.model, due=self.state.clock.now)
            self.run_tasks(CrewTurn(self[command.model].side))

    def _clock_stands(self):
        return not self.game or any(isinstance(task, _Pause) for task in self.game.stack)

    def _take(self, game, events):
        self.state = game.table
        self.log += events
        self.game = None if isinstance(game.decision, _Pause) else game
