"""The campaign's content in words: Foes, items, scars, buildings and twists."""

from game.campaign.state import Campaign, Possession, Twist
from game.content.definitions import PurchaseKind
from game.model.profiles import Scar
from game.model.story import Building
from game.model.terms import Talent
from game.records.effect_descriptions import describe
from game.records.text_format import count, listed, signed
from game.rules.scenarios.weather import FOG_TEXT, GALE_TEXT

PRIZE_BEAST_VALUE = 4
WOLF_PACK = 2
"""The Wolves that the twist adds."""

TWIST_TEXT = {
    Twist.FOG: FOG_TEXT,
    Twist.GALE: GALE_TEXT,
    Twist.DEEP_SNOW: "Drifts of Difficult ground lie everywhere.",
    Twist.RIVAL_CREW: "Another village’s crew is after the same deer.",
    Twist.PRIZE_BEAST: f"The Winter Stag is worth {PRIZE_BEAST_VALUE} deer.",
    Twist.WOLF_PACK: f"{WOLF_PACK} more Wolves, and hungry.",
}


def foe_name(campaign: Campaign, id: str, capital: bool = False) -> str:
    """An Adversary's name with its article, as in "the Wandering Son"."""
    name = campaign.content.foes[id].name.removeprefix("The ")
    return f"{'The' if capital else 'the'} {name}"


def item_name(campaign: Campaign, item: Possession) -> str:
    known = campaign.content.definitions
    match item.kind:
        case PurchaseKind.WEAPON:
            return known.weapons[item.id].name
        case PurchaseKind.ARMOUR:
            return known.armour_choices[item.id].name
        case PurchaseKind.GEAR:
            return known.gear[item.id].name
        case PurchaseKind.RITUAL:
            return known.rituals[item.id].name
        case PurchaseKind.ARTIFACT:
            return known.artifacts[item.id].name
        case PurchaseKind.TALENT:
            return Talent(item.id).label
        case PurchaseKind.RECRUIT:
            return known.profiles[item.id].name


def item_effects(campaign: Campaign, item: Possession) -> str:
    """What a weapon, a piece of gear, a Ritual or an artifact does."""
    content = campaign.content
    match item.kind:
        case PurchaseKind.WEAPON:
            return describe(content.weapons[item.id])
        case PurchaseKind.GEAR:
            return describe(content.gear[item.id])
        case PurchaseKind.RITUAL:
            return describe(content.rituals[item.id])
    return describe(content.artifacts[item.id])


def scar_effects(scar: Scar) -> str:
    """A scar's effects, as in "Speed −1; Advantage on Hunt"."""
    clauses = [f"{stat.label} {signed(change)}" for stat, change in scar.stats.items()]
    for words, terms in (
        ("Disadvantage on", scar.disadvantage),
        ("Advantage on", scar.advantage),
        ("Immune to", scar.immune),
    ):
        clauses += [f"{words} {listed(each.label for each in terms)}"] if terms else []
    return "; ".join(clauses)


def building_effects(building: Building) -> str:
    stopped = building.stops_raids
    raids = "raid fails" if stopped == 1 else f"{count(stopped, 'raid')} fail"
    sentences = (
        (building.eats_less, f"The village eats {building.eats_less}% less."),
        (building.heals_serious, "Serious wounds need no rest."),
        (stopped, f"The next {raids}."),
        (building.gear_discount, f"Weapons, Armour and gear cost {building.gear_discount}% less."),
    )
    return " ".join(sentence for applies, sentence in sentences if applies)
