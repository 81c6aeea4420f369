"""A game as the set-up screen holds it, and the last of each scenario, kept in `plans.json`."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from game.bots import BOTS
from game.host import library
from game.host.choices import Choices
from game.host.entrants import packs_brought
from game.host.kept import Kept
from game.host.latitude import Latitude
from game.host.match import Match
from game.host.setups import resolve
from game.model.errors import BadInputError
from game.model.setup import Pack, Setup
from game.model.terms import Stance
from game.records.phrases import LIVERY_NAMES

VERSION = 1

_PLAY_ON = "play-on"


class Seat(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    livery: int = 0
    name: str = ""
    pack: str | None = None
    stance: Stance = Stance.NEUTRAL
    bot: str | None = None


class Plan(Struct, frozen=True, forbid_unknown_fields=True):
    choices: Choices
    """All but what the seats say."""
    seats: Annotated[tuple[Seat, ...], Meta(min_length=1, max_length=len(LIVERY_NAMES))] = (Seat(),)
    """Where players share a crew, the first speaks for it."""

    @classmethod
    def usual(cls, scenario: str) -> "Plan":
        """A hunt with no Foes is for two, since rivals are all the danger in it."""
        hunt, alone = library.scenario(scenario).scenario, cls(Choices(scenario=scenario))
        peaceful = not hunt.adversary and not hunt.minions
        return alone.seating(2) if peaceful and Latitude.of(hunt).most_seats > 1 else alone

    def choosing(self, **changes: Any) -> "Plan":  # noqa: ANN401
        return replace(self, choices=replace(self.choices, **changes))

    def at_difficulty(self, name: str) -> "Plan":
        """With its Foes, whatever had been changed by hand."""
        return self.choosing(difficulty=name, adversary=None, adversary_round=None, minions=None)

    def with_option(self, option: str, on: bool) -> "Plan":
        others = tuple(each for each in self.choices.options if each != option)
        return self.choosing(options=(*others, option) if on else others)

    def with_seat(self, number: int, **changes: Any) -> "Plan":  # noqa: ANN401
        seats = list(self.seats)
        seats[number] = replace(seats[number], **changes)
        return replace(self, seats=tuple(seats))

    def wearing(self, number: int, livery: int) -> "Plan":
        """Whoever wore that colour gets this seat's in exchange."""
        trade = {livery: self.seats[number].livery, self.seats[number].livery: livery}
        seats = (replace(seat, livery=trade.get(seat.livery, seat.livery)) for seat in self.seats)
        return replace(self, seats=tuple(seats))

    def seating(self, number: int) -> "Plan":
        """With so many seats. O2: Play On comes with the first rival, and goes with the last."""
        worn = [seat.livery for seat in self.seats]
        newcomers = (Seat(livery=each) for each in range(len(LIVERY_NAMES)) if each not in worn)
        plan = replace(self, seats=(*self.seats, *newcomers)[:number])
        if self._latitude.co_operative or (number > 1) == (len(self.seats) > 1):
            return plan
        return plan.with_option(_PLAY_ON, number > 1)

    def setup(self) -> Setup:
        """Raises BadInputError for a choice that cannot be played."""
        for seat in self.seats:
            if seat.bot is not None and seat.bot not in BOTS:
                raise BadInputError(seat.bot, "there is no such bot")
        return resolve(self._seated)

    def packs(self) -> list[Pack]:
        """What each seat brings, or the one Pack that all share (W6)."""
        return packs_brought(self._seated, library.scenario(self.choices.scenario))

    @property
    def _seated(self) -> Choices:
        crews, latitude = self._crews, self._latitude
        return replace(
            self.choices,
            crews=len(crews),
            players=len(self.seats) if latitude.co_operative else 1,
            names=tuple(seat.name for seat in crews),
            liveries=tuple(seat.livery for seat in crews),
            stances=tuple(seat.stance for seat in crews),
            packs=tuple(seat.pack for seat in (crews if latitude.guarded else self.seats)),
        )

    def begin(self) -> Match:
        return Match.new(self.setup(), [seat.bot for seat in self._crews])

    @property
    def watched(self) -> bool:
        """No person plays."""
        return all(seat.bot for seat in self._crews)

    def mended(self, complain: Callable[[BadInputError], object]) -> "Plan":
        """As much of it as can be played: its Packs and its map may be gone, or no longer fit.

        Raises BadInputError only if the scenario itself cannot be played.
        """
        if _fault(self) is None:
            return self
        plan = Plan(Choices(scenario=self.choices.scenario))
        plan.setup()
        for step in self._steps():
            if fault := _fault(step(plan)):
                complain(fault)
            else:
                plan = step(plan)
        return plan

    def _steps(self) -> Iterator[Callable[["Plan"], "Plan"]]:
        """What makes it from its scenario's barest plan, a choice at a time."""
        yield partial(Plan.seating, number=len(self.seats))
        for name, value in asdict(self.choices).items():
            yield partial(Plan.choosing, **{name: value})
        for number, seat in enumerate(self.seats):
            yield partial(Plan._if_seated, number=number, seat=replace(seat, pack=None))
            yield partial(Plan._if_seated, number=number, seat=seat)

    def _if_seated(self, number: int, seat: Seat) -> "Plan":
        if number >= len(self.seats):
            return self
        return self.wearing(number, seat.livery).with_seat(number, **asdict(seat))

    @property
    def _latitude(self) -> Latitude:
        return Latitude.of(library.scenario(self.choices.scenario).scenario)

    @property
    def _crews(self) -> tuple[Seat, ...]:
        return self.seats[:1] if self._latitude.co_operative else self.seats


class Plans(Struct, frozen=True, forbid_unknown_fields=True):
    version: Annotated[int, Meta(ge=1, le=VERSION)] = VERSION
    plans: tuple[Plan, ...] = ()
    """One for each scenario that has been played, the latest first."""


_FILE = Kept("plans", Plans, "set-up", VERSION)


def remembered(complain: Callable[[BadInputError], object]) -> tuple[Plan, ...]:
    """The last plan of each scenario, the latest first. They may need to be `mended`."""
    return _FILE.load(complain).plans


def remember(plan: Plan) -> str | None:
    """Keeps all of it but the seed. Returns a warning for the player if it cannot."""
    scenario = plan.choices.scenario
    others = (each for each in _FILE.load().plans if each.choices.scenario != scenario)
    return _FILE.save(Plans(plans=(plan.choosing(seed=None), *others)))


def _fault(plan: Plan) -> BadInputError | None:
    try:
        plan.setup()
    except BadInputError as error:
        return error
    return None
