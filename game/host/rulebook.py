"""The shipped rulebook, with its tables generated as Markdown from the catalogue."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial

from game.campaign.start import DIFFICULTIES
from game.campaign.wording import building_effects, scar_effects
from game.content.catalogue import Catalogue, shipped
from game.content.definitions import NO_ARMOUR, PurchaseKind
from game.content.packs import legality, renown
from game.content.packs.draft import ATTRIBUTES
from game.content.tiled.terrain_classes import TERRAIN_CLASSES
from game.model.asset_paths import ASSETS
from game.model.profiles import CardAction, Gear, Profile, Ritual, Weapon
from game.model.terms import Role, Skill, Stance, Stat
from game.records.effect_descriptions import describe
from game.records.glossary import explain
from game.records.rulebook.document import Book
from game.records.rulebook.parser import read_book
from game.records.text_format import count, inches, listed, signed

FOLDER = ASSETS / "rulebook"

Lines = Iterator[str]

_CREW_STATS = (Stat.SPD, *ATTRIBUTES, Stat.WND)
_FOE_STATS = (Stat.SPD, Stat.ATK, Stat.RNG, Stat.DEF, Stat.TER, Stat.WND)
_ANIMAL_STATS = (Stat.SPD, Stat.ATK, Stat.DEF, Stat.WND)
_NOTHING = "–"


@cache
def rulebook() -> Book:
    return read_book(FOLDER, lambda name: "\n".join(TABLES[name](shipped())))


def _table(head: Iterable[object], rows: Iterable[Iterable[object]]) -> Lines:
    names = list(head)
    lines: list[Iterable[object]] = [names, ["---"] * len(names), *rows]
    yield ""
    for row in lines:
        yield f"| {' | '.join(map(str, row))} |"
    yield ""


def _price_table(
    known: Catalogue, kind: PurchaseKind, items: Mapping[str, Weapon | Gear | Ritual]
) -> Lines:
    rows = (
        (f"**{each.name}**", describe(each), known.renown.get((kind, id), _NOTHING))
        for id, each in items.items()
    )
    return _table((kind.label, "What it does", "Renown"), rows)


def _weapons(known: Catalogue) -> Lines:
    bought = {id: each for id, each in known.weapons.items() if known.is_for_sale(id)}
    yield from _price_table(known, PurchaseKind.WEAPON, bought)
    dear = (weapon.name for id, weapon in bought.items() if id not in known.free_weapons)
    if names := listed(dear, "or"):
        yield f"A Cazador’s free weapon may be any but the {names}."


def _armour(known: Catalogue) -> Lines:
    kind = PurchaseKind.ARMOUR
    rows = (
        (f"**{each.name}**", each.rating, _change(each.speed), known.renown[kind, id])
        for id, each in known.armours.items()
    )
    return _table(("Armour", "Rating", "Speed", "Renown"), rows)


def _artifacts(known: Catalogue) -> Lines:
    rows = (
        (f"**{each.name}**", each.power, f"{each.bonus}%", describe(known.weapons[id]))
        if id in known.weapons
        else (f"**{each.name}**", each.power, f"{each.bonus}%", _NOTHING)
        for id, each in known.artifacts.items()
    )
    return _table(("Artifact", "Power", "Leader Bonus", "Readied as a weapon"), rows)


def _recruits(known: Catalogue, cazadores: bool) -> Lines:
    rows = []
    for id, recruit in known.recruits.items():
        if (recruit.unarmoured.role is Role.CAZADOR) != cazadores:
            continue
        kits = (listed(known.weapons[each].name for each in kit) for kit in recruit.kits)
        armour = "" if recruit.armour == NO_ARMOUR else known.armours[recruit.armour].name
        profile = known.profiles[id]
        role = "" if profile.role in (Role.CAZADOR, Role.COMPANION) else profile.role.label
        notes = _sentences(role, _base(profile), listed(filter(None, kits), "or"), armour)
        price = [] if cazadores else [known.renown.get((PurchaseKind.RECRUIT, id)) or _NOTHING]
        rows.append((*_stats(profile, _CREW_STATS), notes, *price))
    return _table(("Model", *_CREW_STATS, "Comes with", *["Renown"] * (not cazadores)), rows)


def _renown(known: Catalogue) -> Lines:
    yield f"A new Cazador has **{renown.NEW_RENOWN} Renown**, and may spend at most:"
    yield from _table(("On", "Renown"), ((h.label, n) for h, n in renown.CREATION_LIMITS.items()))
    most = legality.CEILINGS
    yield (
        f"A **veteran** has {renown.VETERAN_RENOWN} Renown, and may spend it as it likes. Nobody "
        f"goes above {most[Stat.PROW]} in an Attribute, Speed {most[Stat.SPD]}, "
        f"{most[Stat.WND]} Wounds or {most[Skill.MELEE]} in a Skill, knows more than "
        f"{count(legality.MOST_RITUALS, 'Ritual')}, or enlists more than "
        f"{count(legality.MOST_COMPANIONS, 'Companion')}."
    )


def _talents(known: Catalogue) -> Lines:
    rows = (
        (f"**{entry.title}**", entry.text, price)
        for talent, price in renown.TALENTS.items()
        if (entry := explain(talent))
    )
    return _table(("Talent", "What it does", "Renown"), rows)


def _animals(known: Catalogue) -> Lines:
    rows = (_stats(each, _ANIMAL_STATS) for each in _profiles_with_role(known, Role.ANIMAL))
    return _table(("Animal", *_ANIMAL_STATS), rows)


def _foes(known: Catalogue, role: Role) -> Lines:
    for foe in _profiles_with_role(known, role):
        reach = foe.stats.get(Stat.RNG, 0)
        yield f"{'##' if role is Role.ADVERSARY else '###'} {foe.name}"
        yield from _table(_FOE_STATS, [_stats(foe, _FOE_STATS)[1:]])
        yield _sentences(
            "" if foe.gambits else f"It plays the {foe.tree.label} tree",
            _base(foe),
            foe.parts and f"They are {listed(foe.parts)}",
            foe.immune and f"It is immune to {listed(each.label for each in foe.immune)}",
            foe.talents and f"Talents: {listed(each.label for each in foe.talents)}",
            foe.brings and f"It brings {_counted_names(foe.brings)}",
        )
        if foe.gambits:
            cards = (row for each in foe.gambits.items() for row in _cards(*each, reach))
            yield from _table(("Card", "Attack", "What it does"), cards)
            places = ((f"**{each.name}**", describe(each, reach)) for each in foe.locations)
            yield from _table(("Hit Location", "What it comes to"), places)
        else:
            strikes = ((f"**{each.name}**", describe(each, reach)) for each in foe.strikes)
            yield from _table(("Attack", "What it does"), strikes)


def _cards(rank: str, gambit: CardAction, reach: float) -> Iterator[tuple[str, str, str]]:
    usual, heart, tree = gambit.strike, gambit.heart_strike, f"{gambit.heart_tree.label} tree"
    alone = f" The last one standing plays {gambit.alone.name}." if gambit.alone else ""
    does = describe(usual, reach) + alone
    yield rank, f"**{usual.name}**", does if heart else f"{does} Heart: {tree}."
    if heart:
        yield f"{rank} of hearts", f"**{heart.name}**", f"{describe(heart, reach)} {tree}."


def _lengths(known: Catalogue) -> Lines:
    scenarios = (entry.scenario for entry in known.scenarios.values())
    rows = ((f"**{each.name}**", each.rounds, each.ticks) for each in scenarios)
    return _table(("Scenario", "Rounds", "Ticks in a Round"), rows)


def _prices(known: Catalogue) -> Lines:
    prices = known.scenarios["herd-hunt"].scenario.prices
    rows = {
        "Carcass in camp, or on a pack animal that is alive or has Retreated": prices.secured,
        "Carcass carried by a living Character, on the table or Retreated": prices.carried,
        "Loose carcass, to the last crew remaining": prices.loose,
        "Own Character seriously wounded": prices.serious,
        "Own Character critically wounded": prices.critical,
        "Own Character killed": prices.killed,
    }
    return _table(("For each", "RU"), ((what, signed(price)) for what, price in rows.items()))


def _stances(known: Catalogue) -> Lines:
    prices = [known.scenarios["herd-hunt"].scenario.prices.of(each) for each in Stance]
    rows = {
        "Rival scavenged": [each.scavenged for each in prices],
        "Carcass scored": [each.carcass for each in prices],
        "Animal killed by a silent weapon": [each.silent_kill for each in prices],
        "Character who survives and never lost a Wound": [each.untouched for each in prices],
        "Fight started": [each.fight for each in prices],
    }
    head = "RU for each", *(each.label for each in Stance)
    return _table(head, ((what, *map(_change, row)) for what, row in rows.items()))


def _wild_hunt(known: Catalogue) -> Lines:
    hunt = known.scenarios["wild-hunt"].scenario
    rows = (
        (
            f"**{each.name}**",
            _counted_names(each.minions),
            each.adversary.name if each.adversary else _NOTHING,
            each.adversary_round,
            each.adversary_carcasses,
        )
        for each in hunt.difficulties.values()
    )
    return _table(("Difficulty", "Minions", "Adversary", "From Round", "Carcasses"), rows)


def _terrain(known: Catalogue) -> Lines:
    classes: dict[str, list[str]] = {}
    for name, kinds in TERRAIN_CLASSES.items():
        if kinds and name not in kinds:
            classes.setdefault(listed(kind.title() for kind in kinds), []).append(name)
    rows = ((listed(ids).replace("-", " ").capitalize(), kinds) for kinds, ids in classes.items())
    return _table(("What you see", "What it is"), rows)


def _profiles_with_role(known: Catalogue, role: Role) -> list[Profile]:
    return [profile for profile in known.profiles.values() if profile.role is role]


def _stats(profile: Profile, stats: Iterable[Stat]) -> list[object]:
    return [f"**{profile.name}**", *(profile.stats.get(stat, 0) for stat in stats)]


def _base(profile: Profile) -> str:
    return "" if profile.base == 1 else f"{inches(profile.base)} base"


def _counted_names(profiles: Iterable[Profile]) -> str:
    names = [each.name for each in profiles]
    return listed(f"{names.count(name)} × {name}" for name in dict.fromkeys(names)) or _NOTHING


def _gear(known: Catalogue) -> Lines:
    bought = {id: each for id, each in known.gear.items() if known.is_for_sale(id)}
    return _price_table(known, PurchaseKind.GEAR, bought)


def _winters(known: Catalogue) -> Lines:
    head = "Difficulty", "Stores", "Eats in week 1", "More each week", "Threats by week"
    rows = (
        (
            f"**{each.name}**",
            each.stores,
            each.ration,
            each.ration_growth,
            ", ".join(map(str, each.arrivals)),
            f"{signed(each.guardian_wounds)} Wounds, {signed(each.guardian_attack)} Attack",
        )
        for each in DIFFICULTIES.values()
    )
    return _table((*head, "The Guardian"), rows)


def _scars(known: Catalogue) -> Lines:
    rows = ((f"**{each.name}**", scar_effects(each)) for each in known.story.scars.values())
    return _table(("Scar", "Effect"), rows)


def _trophies(known: Catalogue) -> Lines:
    items = ((known.weapons.get(id) or known.gear[id], t) for id, t in known.trophies.items())
    rows = ((f"**{i.name}**", known.profiles[t.adversary].name, describe(i)) for i, t in items)
    return _table(("Trophy", "From", "What it does"), rows)


def _buildings(known: Catalogue) -> Lines:
    buildings = known.story.buildings.values()
    rows = ((f"**{each.name}**", building_effects(each), each.stores) for each in buildings)
    return _table(("Building", "What it does", "RU"), rows)


def _change(number: int) -> str:
    return signed(number) if number else _NOTHING


def _sentences(*clauses: object) -> str:
    return " ".join(f"{clause}." for clause in clauses if clause)


TABLES: dict[str, Callable[[Catalogue], Lines]] = {
    "adversaries": partial(_foes, role=Role.ADVERSARY),
    "animals": _animals,
    "armour": _armour,
    "artifacts": _artifacts,
    "buildings": _buildings,
    "cazador": partial(_recruits, cazadores=True),
    "companions": partial(_recruits, cazadores=False),
    "gear": _gear,
    "lengths": _lengths,
    "minions": partial(_foes, role=Role.MINION),
    "prices": _prices,
    "renown": _renown,
    "rituals": lambda known: _price_table(known, PurchaseKind.RITUAL, known.rituals),
    "scars": _scars,
    "stances": _stances,
    "talents": _talents,
    "terrain": _terrain,
    "trophies": _trophies,
    "weapons": _weapons,
    "wild-hunt": _wild_hunt,
    "winters": _winters,
}
