"""What a Model in a scene carries: weapons and Special Gear from the same lists, and artifacts."""

from msgspec.structs import replace

from game.content.catalogue import shipped
from game.content.gear import CREW_ROLES, MOST_GEAR, TOO_MUCH_GEAR, armed, misborne, overload
from game.content.places import Place
from game.content.scene_forms import ModelForm
from game.model.profiles import Gear, Profile


def equipped(profile: Profile, form: ModelForm, place: Place) -> tuple[Profile, int]:
    """The profile with its kit, and how many pieces of its gear, from the first, are in hand."""
    in_hand: list[Gear] = []
    if form.readied is not None or form.stowed is not None:
        readied, in_hand = _sorted_out(form.readied, "readied", place)
        stowed, packed = _sorted_out(form.stowed, "stowed", place)
        profile = armed(profile, readied, stowed, shipped().weapons, place)
        profile = _supplied(profile, in_hand, packed, place)
    return _bearing(profile, form, place), len(in_hand)


def _sorted_out(
    names: tuple[str, ...] | None, field: str, place: Place
) -> tuple[list[str] | None, list[Gear]]:
    """One list as its weapons' ids and its gear."""
    weapons, gear = shipped().weapons, shipped().gear
    named = place.each(field, names or ())
    ids = [at.spelling(name, [*weapons, *gear], "weapon") for name, at in named]
    own = None if names is None else [id for id in ids if id in weapons]
    return own, [gear[id] for id in ids if id in gear]


def _supplied(profile: Profile, in_hand: list[Gear], packed: list[Gear], place: Place) -> Profile:
    gear, at = (*in_hand, *packed), place.field("stowed" if packed else "readied")
    if gear and profile.role not in CREW_ROLES:
        at.refuse(f"{profile.name} is no crew Model, and uses no gear")
    if len(gear) > MOST_GEAR:
        at.refuse(TOO_MUCH_GEAR)
    if clause := overload([*profile.readied, *in_hand], len(profile.readied + profile.stowed)):
        place.field("readied").refuse(clause)
    return replace(profile, gear=gear or profile.gear)


def _bearing(profile: Profile, form: ModelForm, place: Place) -> Profile:
    """W4: whoever wields an artifact bears it too."""
    known = shipped().artifacts
    named = [
        at.look_up(id, known, "artifact") for id, at in place.each("artifacts", form.artifacts)
    ]
    listed = (profile.readied + profile.stowed) if form.readied or form.stowed else ()
    wielded = [known[weapon.id] for weapon in listed if weapon.id in known]
    if not (named or wielded):
        return profile
    borne = tuple(dict.fromkeys((*named, *wielded)))
    if clause := misborne(profile.role, len(borne)):
        place.field("artifacts").refuse(clause)
    return replace(profile, artifacts=borne)
