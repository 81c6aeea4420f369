"""The set-up screen's choices, and the last used for each scenario, stored in `plans.json`."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from game.bots import BOTS
from game.host.match import Match
from game.host.setup import content_library
from game.host.setup.random_maps import without_seed
from game.host.setups import Choices, chosen_packs, resolve
from game.host.user_data.json_store import JsonStore
from game.model.errors import BadInputError
from game.model.setup import Pack, Setup
from game.model.terms import Stance
from game.records.text_format import LIVERY_NAMES
from game.rules.queries.standings import goal_of
from game.rules.scenarios.goal import Goal

VERSION = 1

_PLAY_ON = "play-on"
_SEAT_LIMITS = Meta(min_length=1, max_length=len(LIVERY_NAMES))


class SeatPreset(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """One seat's colour, name, Pack, stance and bot."""

    livery: int = 0
    name: str = ""
    pack: str | None = None
    stance: Stance = Stance.NEUTRAL
    bot: str | None = None


class SetupPreset(Struct, frozen=True, forbid_unknown_fields=True):
    """The choices and seats of a game, as the set-up screen holds them."""

    choices: Choices
    """All but what the seats say."""
    seats: Annotated[tuple[SeatPreset, ...], _SEAT_LIMITS] = (SeatPreset(),)
    """Where players share a crew, the first speaks for it."""

    @classmethod
    def default(cls, scenario: str) -> "SetupPreset":
        """Returns a scenario's default preset. A hunt with no Foes is for two rivals."""
        hunt, alone = content_library.scenario(scenario).scenario, cls(Choices(scenario=scenario))
        has_no_foes = not hunt.adversary and not hunt.minions
        return alone.with_seat_count(2) if has_no_foes and hunt.most_crews > 1 else alone

    def with_choices(self, **changes: Any) -> "SetupPreset":  # noqa: ANN401
        return replace(self, choices=replace(self.choices, **changes))

    def at_difficulty(self, name: str) -> "SetupPreset":
        """Selects a difficulty, and resets any Foes that were changed by hand."""
        return self.with_choices(
            difficulty=name, adversary=None, adversary_round=None, minions=None
        )

    def with_option(self, option: str, on: bool) -> "SetupPreset":
        others = tuple(each for each in self.choices.options if each != option)
        return self.with_choices(options=(*others, option) if on else others)

    def with_seat(self, number: int, **changes: Any) -> "SetupPreset":  # noqa: ANN401
        seats = list(self.seats)
        seats[number] = replace(seats[number], **changes)
        return replace(self, seats=tuple(seats))

    def with_livery(self, number: int, livery: int) -> "SetupPreset":
        """Gives a seat a colour, swapping with whoever had it."""
        swap = {livery: self.seats[number].livery, self.seats[number].livery: livery}
        seats = (replace(seat, livery=swap.get(seat.livery, seat.livery)) for seat in self.seats)
        return replace(self, seats=tuple(seats))

    def with_seat_count(self, number: int) -> "SetupPreset":
        """Sets the number of seats.

        Play On comes with the first rival, and goes with the last (O2).
        """
        in_use = [seat.livery for seat in self.seats]
        added = (SeatPreset(livery=n) for n in range(len(LIVERY_NAMES)) if n not in in_use)
        preset = replace(self, seats=(*self.seats, *added)[:number])
        if self._goal.co_operative or (number > 1) == (len(self.seats) > 1):
            return preset
        return preset.with_option(_PLAY_ON, number > 1)

    def setup(self) -> Setup:
        """Resolves the preset, or raises BadInputError for a choice that cannot be played."""
        for seat in self.seats:
            if seat.bot is not None and seat.bot not in BOTS:
                raise BadInputError(seat.bot, "there is no such bot")
        return resolve(self._seated)

    def packs(self) -> list[Pack]:
        """What each seat brings, or the one Pack that all share (W6)."""
        return chosen_packs(self._seated, content_library.scenario(self.choices.scenario))

    @property
    def _seated(self) -> Choices:
        crews, goal = self._crews, self._goal
        return replace(
            self.choices,
            crews=len(crews),
            players=len(self.seats) if goal.co_operative else 1,
            names=tuple(seat.name for seat in crews),
            liveries=tuple(seat.livery for seat in crews),
            stances=tuple(seat.stance for seat in crews),
            packs=tuple(seat.pack for seat in (crews if goal.shares_pack else self.seats)),
        )

    def start_match(self) -> Match:
        return Match.new(self.setup(), [seat.bot for seat in self._crews])

    @property
    def bots_only(self) -> bool:
        """Whether no person plays."""
        return all(seat.bot for seat in self._crews)

    def repaired(self, on_error: Callable[[BadInputError], object]) -> "SetupPreset":
        """Returns the preset without the choices that can no longer be played.

        Raises BadInputError only if the scenario itself cannot be played.
        """
        if _setup_error(self) is None:
            return self
        preset = SetupPreset(Choices(scenario=self.choices.scenario))
        preset.setup()
        for step in self._steps():
            if fault := _setup_error(step(preset)):
                on_error(fault)
            else:
                preset = step(preset)
        return preset

    def _steps(self) -> Iterator[Callable[["SetupPreset"], "SetupPreset"]]:
        """Yields the edits that rebuild this preset from the barest one, a choice at a time."""
        yield partial(SetupPreset.with_seat_count, number=len(self.seats))
        for name, value in asdict(self.choices).items():
            yield partial(SetupPreset.with_choices, **{name: value})
        for number, seat in enumerate(self.seats):
            yield partial(
                SetupPreset._with_seat_if_present, number=number, seat=replace(seat, pack=None)
            )
            yield partial(SetupPreset._with_seat_if_present, number=number, seat=seat)

    def _with_seat_if_present(self, number: int, seat: SeatPreset) -> "SetupPreset":
        if number >= len(self.seats):
            return self
        return self.with_livery(number, seat.livery).with_seat(number, **asdict(seat))

    @property
    def _goal(self) -> Goal:
        return goal_of(content_library.scenario(self.choices.scenario).scenario)

    @property
    def _crews(self) -> tuple[SeatPreset, ...]:
        return self.seats[:1] if self._goal.co_operative else self.seats


class StoredPresets(Struct, frozen=True, forbid_unknown_fields=True):
    """The contents of `plans.json`."""

    version: Annotated[int, Meta(ge=1, le=VERSION)] = VERSION
    plans: tuple[SetupPreset, ...] = ()
    """One for each scenario that has been played, the latest first."""


_FILE = JsonStore("plans", StoredPresets, "set-up", VERSION)


def load_presets(on_error: Callable[[BadInputError], object]) -> tuple[SetupPreset, ...]:
    """Returns each scenario's last preset, the latest first. They may need to be `repaired`."""
    return _FILE.load(on_error).plans


def save_preset(preset: SetupPreset) -> str | None:
    """Stores a preset, less its seed and its map's. Returns a warning if it cannot."""
    scenario = preset.choices.scenario
    others = (each for each in _FILE.load().plans if each.choices.scenario != scenario)
    preset = preset.with_choices(seed=None, map=without_seed(preset.choices.map))
    return _FILE.save(StoredPresets(plans=(preset, *others)))


def _setup_error(preset: SetupPreset) -> BadInputError | None:
    try:
        preset.setup()
    except BadInputError as error:
        return error
    return None
