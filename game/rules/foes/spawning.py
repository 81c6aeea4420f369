"""Spawns a Foe on the table, with the rest of its band and its Minions (S2)."""

from msgspec.structs import replace

from game.geometry import Circle, Point, at_least, gap
from game.model.events import FoeEntered
from game.model.model_state import FOES, Model, Whereabouts
from game.model.profiles import Profile
from game.model.table_state import Table
from game.model.terms import Role
from game.rules.engine.tasks import Play
from game.rules.movement.forced import scatter
from game.rules.movement.placement import nearest_legal_spot

_MINIONS_APART = 3.0
_TRIES = 100


def new_foe(table: Table, profile: Profile) -> Model:
    """The next Foe of a kind, due at once, and not yet anywhere."""
    number = 1 + sum(foe.profile.id == profile.id for foe in table.members(FOES))
    name = profile.name if profile.role is Role.ADVERSARY else f"{profile.name} {number}"
    foe = Model.fresh(f"{profile.id}-{number}", name, FOES, profile)
    if profile.role is Role.ADVERSARY and (wounds := table.scenario.adversary_wounds):
        foe = replace(foe, lost=wounds.lost, damage=wounds.damage, bloodied=True)
    return replace(foe, due=max(table.clock.now, 1))


def spawn_foe(play: Play, profile: Profile, at: Point) -> Point:
    """Sets a Foe and its Minions down near a point, and returns the point they scatter from."""
    origin = spawn_band(play, profile, at)
    for minion in profile.brings:
        spawn_minion(play, minion, origin)
    return origin


def spawn_band(play: Play, profile: Profile, at: Point) -> Point:
    """Sets a Foe down near a point, without its Minions, and returns where they would scatter from.

    A band comes in random order, each scattering from the last.
    """
    first, waiting = new_foe(play.table, profile), list(profile.parts)
    origin = at = _set_down(play, first, at) if not waiting else at
    while waiting:
        waiting.remove(part := play.dice.pick(waiting))
        member = replace(new_foe(play.table, profile), name=part, part=part, band=first.id)
        at = _set_down(play, member, at if member.id == first.id else scatter(play, at))
    return origin


def spawn_minion(play: Play, profile: Profile, origin: Point) -> None:
    """Places a Minion by scatter, and 3" from the other Minions where that is possible."""
    minion = new_foe(play.table, profile)
    others = [
        each.base for each in play.table.standing if each.role is Role.MINION and not each.inert
    ]
    for _ in range(_TRIES):
        at = nearest_legal_spot(play.table, minion, scatter(play, origin)) or origin
        if all(at_least(gap(Circle(at, minion.radius), each), _MINIONS_APART) for each in others):
            break
    _set_down(play, minion, at)


def _set_down(play: Play, foe: Model, at: Point) -> Point:
    if spot := nearest_legal_spot(play.table, foe, at):
        play.do(FoeEntered(replace(foe, whereabouts=Whereabouts.TABLE, at=spot)))
    return spot or at
