"""The equipment and profiles that content files define, by id, with their Renown prices."""

from msgspec import Struct
from msgspec.structs import replace

from game.content.io.source_location import SourceLocation
from game.content.profiles.equipment import Armour
from game.model.profiles import Artifact, Gear, Profile, Ritual, Weapon
from game.model.story import Trophy
from game.model.terms import Role, Stat, Term

NO_ARMOUR = "none"


class PurchaseKind(Term):
    """A kind of thing that a Pack can be given."""

    WEAPON = "weapon"
    ARMOUR = "armour"
    GEAR = "gear"
    RITUAL = "ritual"
    TALENT = "talent"
    ARTIFACT = "artifact"
    RECRUIT = "recruit"


class Recruit(Struct, frozen=True):
    """A crew profile and its Armour, kept apart so that a Pack can change either."""

    unarmoured: Profile
    armour: str = NO_ARMOUR
    kits: tuple[tuple[str, ...], ...] = ()
    """The sets of weapons that it may come with, its usual one first."""

    def wearing(self, armour: Armour) -> Profile:
        stats = self.unarmoured.stats
        worn = {Stat.SPD: max(0, stats[Stat.SPD] + armour.speed), Stat.ARMOUR: armour.rating}
        return replace(self.unarmoured, stats=stats | worn)


class Definitions(Struct, frozen=True):
    """The weapons, Armour, gear, Rituals, artifacts and profiles, each by its id."""

    weapons: dict[str, Weapon] = {}
    """With the artifacts that can be Readied."""
    free_weapons: dict[str, Weapon] = {}
    """The weapons of which a Cazador has one for nothing."""
    armours: dict[str, Armour] = {}
    gear: dict[str, Gear] = {}
    rituals: dict[str, Ritual] = {}
    artifacts: dict[str, Artifact] = {}
    trophies: dict[str, Trophy] = {}
    """Each is also among the weapons or the gear."""
    recruits: dict[str, Recruit] = {}
    """The crew profiles, as Packs build on them."""
    profiles: dict[str, Profile] = {}
    renown: dict[tuple[PurchaseKind, str], int] = {}
    """List prices."""
    sources: dict[tuple[str, str], str] = {}
    """The file that defines each, by its kind and id. Packs and scenarios are noted too."""

    @property
    def armour_choices(self) -> dict[str, Armour]:
        """Every Armour, and going without."""
        return {NO_ARMOUR: Armour("No Armour"), **self.armours}

    def is_for_sale(self, id: str) -> bool:
        """Whether a weapon or a piece of gear is bought, and not won (W4, L11)."""
        return id not in self.artifacts and id not in self.trophies

    def profile_with_role(self, name: str, role: Role, place: SourceLocation) -> Profile:
        """The profile of that name, which must have that role."""
        fitting = {id: profile for id, profile in self.profiles.items() if profile.role is role}
        return place.look_up(name, fitting, role.label)


def register_id(definitions: Definitions, id: str, place: SourceLocation, *kinds: str) -> None:
    """Notes the file that defines an id of the first kind, or refuses it, naming both files.

    The other kinds are those that share their ids with the first.
    """
    for kind in kinds:
        if source := definitions.sources.get((kind, id)):
            where = "this file" if source == place.source else source
            place.refuse(f"the id “{id}” is already in use, in {where}")
    definitions.sources[kinds[0], id] = place.source
