"""The hunt of the day: a Wild Hunt that the date alone decides, so that friends can compare."""

from datetime import date

from game.host.setups import Choices, resolve
from game.host.user_data import personal_bests
from game.host.user_data.personal_bests import BestCategory
from game.model.setup import Setup
from game.model.terms import Stance

_MAPS = ("greywater-vale", "curlew-moor", "thornwick")
_STANCES = (Stance.NEUTRAL, Stance.DEFENSIVE)
"""H19: alone, Offensive can gain nothing."""
_WEEK = ("gentle", "wild", "wild", "wild", "wild", "savage", "savage")
"""The difficulty, from Monday."""


def hunt_of_the_day(day: date) -> Choices:
    """Returns a day's choices. The seed is the date, as in 20270314."""
    number = day.toordinal()
    return Choices(
        scenario="wild-hunt",
        seed=day.year * 10_000 + day.month * 100 + day.day,
        map=_MAPS[number % len(_MAPS)],
        stances=(_STANCES[number % len(_STANCES)],),
        difficulty=_WEEK[day.weekday()],
    )


def description(day: date) -> str:
    """Describes a day's hunt, as "Curlew Moor · Wild · Neutral", with its best or its par."""
    setup = resolve(hunt_of_the_day(day))
    stance = setup.crews[0].stance
    facts = [setup.map.name, setup.scenario.difficulty, stance.label]
    if best := personal_bests.load_best(BestCategory.of(setup, day)):
        facts.append(f"Best {best.feat}")
    elif par := setup.scenario.par.get(stance):
        facts.append(f"Par {par}")
    return " · ".join(facts)


def day_of(setup: Setup) -> date | None:
    """The day whose hunt this is, whenever it is played."""
    try:
        day = date(setup.seed // 10_000, setup.seed // 100 % 100, setup.seed % 100)
    except (ValueError, OverflowError):
        return None
    return day if resolve(hunt_of_the_day(day)) == setup else None
