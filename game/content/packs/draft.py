"""A Pack while it is being built: its members, and the ids of what each has."""

from msgspec import Struct
from msgspec.structs import replace

from game.content.definitions import Definitions, Recruit
from game.model.profiles import Profile, Weapon
from game.model.setup import Pack, PackMember
from game.model.terms import Role, Skill, Stat, Talent

ATTRIBUTES = (Stat.PROW, Stat.SHRP, Stat.WIT, Stat.RES)
RAISABLE: tuple[Stat | Skill, ...] = (Stat.SPD, *ATTRIBUTES, Stat.WND, *Skill)


class DraftMember(Struct, frozen=True, kw_only=True):
    """One member of a PackDraft."""

    name: str
    profile: str
    player: int = 1
    raised: dict[Stat | Skill, int] = {}
    """The points bought on top of its profile's, with no entry for 0."""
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


class PackDraft(Struct, frozen=True, kw_only=True):
    """An immutable Pack under construction, which may not be legal yet."""

    name: str
    description: str = ""
    veteran: bool = False
    """25 Renown in place of 10, and only the ceilings as limits."""
    herd_hunt: bool = False
    """Built for the Herd Hunts, where Companions and pack animals cost no Renown."""
    members: tuple[DraftMember, ...]
    definitions: Definitions
    """The definitions that its ids refer to."""

    def recruit(self, member: DraftMember) -> Recruit:
        return self.definitions.recruits[member.profile]

    def role(self, member: DraftMember) -> Role:
        return self.recruit(member).unarmoured.role

    def rating(self, member: DraftMember, what: Stat | Skill) -> int:
        """Returns a member's Stat or Skill, before Armour and artifacts."""
        bare = self.recruit(member).unarmoured
        own = bare.skills.get(what, 0) if isinstance(what, Skill) else bare.stats[what]
        return own + member.raised.get(what, 0)

    def profile(self, member: DraftMember) -> Profile:
        """Returns a member's finished profile, as it would come to the table."""
        definitions, recruit = self.definitions, self.recruit(member)
        ratings = {what: self.rating(member, what) for what in RAISABLE}
        trained = replace(
            recruit.unarmoured,
            stats={what: n for what, n in ratings.items() if isinstance(what, Stat)},
            skills={what: n for what, n in ratings.items() if isinstance(what, Skill) and n},
            readied=tuple(self._weapon(member, id) for id in member.readied),
            stowed=tuple(self._weapon(member, id) for id in member.stowed),
            gear=tuple(definitions.gear[id] for id in member.gear),
            rituals=tuple(definitions.rituals[id] for id in member.rituals),
            talents=member.talents,
            artifacts=tuple(definitions.artifacts[id] for id in member.artifacts),
        )
        armour = definitions.armour_choices[member.armour]
        return replace(recruit, unarmoured=trained).wearing(armour)

    def _weapon(self, member: DraftMember, id: str) -> Weapon:
        weapon = self.definitions.weapons[id]
        favoured = (member.symbol,) if weapon.lore and member.symbol else ()
        held = member.book if weapon.pages else favoured
        return replace(weapon, rituals=tuple(self.definitions.rituals[each] for each in held))


def default_member(
    definitions: Definitions, profile: str, name: str, player: int = 1
) -> DraftMember:
    """Returns a member as its profile has it, with nothing bought."""
    recruit = definitions.recruits[profile]
    return DraftMember(
        name=name,
        profile=profile,
        player=player,
        armour=recruit.armour,
        readied=tuple(weapon.id for weapon in recruit.unarmoured.readied),
        stowed=tuple(weapon.id for weapon in recruit.unarmoured.stowed),
    )


def to_pack(draft: PackDraft) -> Pack:
    members = (PackMember(each.name, draft.profile(each), each.player) for each in draft.members)
    return Pack(draft.name, tuple(members))
