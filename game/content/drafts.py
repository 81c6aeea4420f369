"""A Pack while it is being built: who is in it, and what each has been given, by id."""

from msgspec import Struct
from msgspec.structs import replace

from game.content.wares import Recruit, Stock
from game.model.profiles import Profile, Weapon
from game.model.setup import Member, Pack
from game.model.terms import Role, Skill, Stat, Talent

ATTRIBUTES = (Stat.PROW, Stat.SHRP, Stat.WIT, Stat.RES)
RAISABLE: tuple[Stat | Skill, ...] = (Stat.SPD, *ATTRIBUTES, Stat.WND, *Skill)


class Hire(Struct, frozen=True, kw_only=True):
    """One member of a Draft."""

    name: str
    profile: str
    player: int = 1
    raised: dict[Stat | Skill, int] = {}
    """The points bought on top of its profile's. None is 0."""
    armour: str
    readied: tuple[str, ...] = ()
    stowed: tuple[str, ...] = ()
    gear: tuple[str, ...] = ()
    rituals: tuple[str, ...] = ()
    book: tuple[str, ...] = ()
    """The Rituals in its Book, which come with it."""
    symbol: str | None = None
    """The known Ritual that its Symbol favours."""
    talents: tuple[Talent, ...] = ()
    artifacts: tuple[str, ...] = ()

    @property
    def weapons(self) -> tuple[str, ...]:
        return self.readied + self.stowed


class Draft(Struct, frozen=True, kw_only=True):
    name: str
    description: str = ""
    veteran: bool = False
    """25 Renown in place of 10, and only the ceilings as limits."""
    herd_hunt: bool = False
    """It is built for the Herd Hunts, where Companions and pack animals cost no Renown."""
    members: tuple[Hire, ...]
    stock: Stock
    """What its ids mean."""

    def recruit(self, hire: Hire) -> Recruit:
        return self.stock.recruits[hire.profile]

    def role(self, hire: Hire) -> Role:
        return self.recruit(hire).unarmoured.role

    def rating(self, hire: Hire, what: Stat | Skill) -> int:
        """Before Armour and artifacts."""
        bare = self.recruit(hire).unarmoured
        own = bare.skills.get(what, 0) if isinstance(what, Skill) else bare.stats[what]
        return own + hire.raised.get(what, 0)

    def profile(self, hire: Hire) -> Profile:
        """As it would come to the table."""
        stock, recruit = self.stock, self.recruit(hire)
        ratings = {what: self.rating(hire, what) for what in RAISABLE}
        trained = replace(
            recruit.unarmoured,
            stats={what: n for what, n in ratings.items() if isinstance(what, Stat)},
            skills={what: n for what, n in ratings.items() if isinstance(what, Skill) and n},
            readied=tuple(self._weapon(hire, id) for id in hire.readied),
            stowed=tuple(self._weapon(hire, id) for id in hire.stowed),
            gear=tuple(stock.gear[id] for id in hire.gear),
            rituals=tuple(stock.rituals[id] for id in hire.rituals),
            talents=hire.talents,
            artifacts=tuple(stock.artifacts[id] for id in hire.artifacts),
        )
        return replace(recruit, unarmoured=trained).wearing(stock.outfits[hire.armour])

    def _weapon(self, hire: Hire, id: str) -> Weapon:
        weapon = self.stock.weapons[id]
        held = hire.book if weapon.pages else [hire.symbol] if weapon.lore and hire.symbol else ()
        return replace(weapon, rituals=tuple(self.stock.rituals[each] for each in held))


def hired(stock: Stock, profile: str, name: str, player: int = 1) -> Hire:
    """A member as its profile has it, with nothing bought."""
    recruit = stock.recruits[profile]
    return Hire(
        name=name,
        profile=profile,
        player=player,
        armour=recruit.armour,
        readied=tuple(weapon.id for weapon in recruit.unarmoured.readied),
        stowed=tuple(weapon.id for weapon in recruit.unarmoured.stowed),
    )


def to_pack(draft: Draft) -> Pack:
    members = (Member(hire.name, draft.profile(hire), hire.player) for hire in draft.members)
    return Pack(draft.name, tuple(members))
