"""What each page of the builder has for sale, and the Draft that each purchase would make."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from game.content import building
from game.content.building import amended, bought, offers, owned, sold
from game.content.drafts import Draft
from game.content.pack_limits import MOST_RITUALS, kit_name
from game.content.wares import Ware
from game.model.profiles import Weapon
from game.model.terms import Role, Stat, Talent
from game.records.effect_wording import describe
from game.records.glossary import explain
from game.records.phrases import listed, signed
from game.ui.packs.workbench import Workbench

COMPANIONS = "Companions"


class Item(NamedTuple):
    name: str
    text: str
    after: Draft
    """What a click on it makes."""
    chosen: bool = False
    state: str = ""
    """Shown in place of its price."""
    extra: tuple[str, Draft] | None = None
    """A second button: its word, and what it makes."""
    locked: str = ""
    """Why it cannot be had, whatever the Pack's limits."""
    figure: bool = False
    """It shows the last member of `after`."""
    more: str = ""
    """What its tooltip adds to its text."""


class Shelf(NamedTuple):
    title: str
    note: str
    items: list[Item]
    across: int = 3


def pages(bench: Workbench) -> dict[str, Callable[[Workbench], Iterator[Shelf]]]:
    """Those that the member can use, by name."""
    role = bench.draft.role(bench.hire)
    book = {"Book": _book} if any(weapon.pages for weapon in _carried(bench)) else {}
    if role is not Role.CAZADOR:
        equipment = {"Weapons": _weapons, "Gear": _gear, **book} if role is Role.COMPANION else {}
        return {"Kit": _kits, **equipment, "Artifacts": _artifacts, COMPANIONS: _recruits}
    return {
        "Weapons": _weapons,
        "Armour & Gear": _armour_and_gear,
        "Rituals": _rituals,
        **book,
        "Talents": _talents,
        "Artifacts": _artifacts,
        COMPANIONS: _recruits,
    }


def _weapons(bench: Workbench) -> Iterator[Shelf]:
    yield _in_hand(bench)
    weapons = bench.draft.stock.weapons
    items = _for_sale(bench, Ware.WEAPON, lambda id: describe(weapons[id]))
    is_cazador = bench.draft.role(bench.hire) is Role.CAZADOR
    note = (
        "One weapon of choice is free"
        if is_cazador
        else "One kit is free. Its Cazador pays for more"
    )
    yield Shelf("Weapons", note, items)


def _in_hand(bench: Workbench) -> Shelf:
    draft, member, hire = bench.draft, bench.member, bench.hire
    items = []
    for place, (id, weapon) in enumerate(zip(hire.weapons, _carried(bench), strict=True)):
        held = place < len(hire.readied)
        after = (building.stowed if held else building.readied)(draft, member, id)
        state = "Readied" if held else "Stowed"
        items.append(Item(weapon.name, describe(weapon), after, held, state))
    note = "Click to Ready or stow. A Model has two hands" if items else "Nothing: it is unarmed"
    return Shelf("Carried", note, items)


def _kits(bench: Workbench) -> Iterator[Shelf]:
    draft, hire, stock = bench.draft, bench.hire, bench.draft.stock
    own = sorted(id for id in hire.weapons if id not in stock.artifacts)
    yield _in_hand(bench)
    items = [
        Item(
            kit_name(draft, kit),
            " ".join(describe(stock.weapons[id]) for id in kit),
            building.kitted(draft, bench.member, kit),
            chosen=sorted(kit) == own,
        )
        for kit in draft.recruit(hire).kits
        if kit
    ]
    note = f"It comes with {stock.outfits[hire.armour].name}. Only a Cazador trains"
    yield Shelf("Kit", note, items, across=2)


def _armour_and_gear(bench: Workbench) -> Iterator[Shelf]:
    stock = bench.draft.stock

    def worn(id: str) -> str:
        armour = stock.outfits[id]
        slows = f", Speed {signed(armour.speed)}" if armour.speed else ""
        return f"Defence {signed(armour.rating)}{slows}."

    yield Shelf("Armour", "", _for_sale(bench, Ware.ARMOUR, worn), across=2)
    yield from _gear(bench)


def _gear(bench: Workbench) -> Iterator[Shelf]:
    stock = bench.draft.stock
    gear = _for_sale(bench, Ware.GEAR, lambda id: describe(stock.gear[id]))
    yield Shelf("Special Gear", "Carried besides the three weapons", gear)


def _rituals(bench: Workbench) -> Iterator[Shelf]:
    draft, hire, rituals = bench.draft, bench.hire, bench.draft.stock.rituals
    items = _for_sale(bench, Ware.RITUAL, lambda id: describe(rituals[id]))
    yield Shelf("Known", f"At most {MOST_RITUALS}. A Book of Rituals holds more", items)
    for symbol in (weapon for weapon in _carried(bench) if weapon.lore):
        favours = [
            Item(
                rituals[id].name,
                f"Lore {signed(symbol.lore)}, but failing it Terrifies the caster.",
                amended(draft, bench.member, symbol=None if id == hire.symbol else id),
                chosen=id == hire.symbol,
            )
            for id in hire.rituals
        ]
        yield Shelf(symbol.name, "It favours one known Ritual", favours)


def _book(bench: Workbench) -> Iterator[Shelf]:
    draft, written = bench.draft, bench.hire.book
    book = next(weapon for weapon in _carried(bench) if weapon.pages)
    items = [
        Item(each.name, describe(each), building.inscribed(draft, bench.member, id), id in written)
        for id, each in draft.stock.rituals.items()
    ]
    yield Shelf(book.name, f"{len(written)} of {book.pages}, cast while it is Readied", items)


def _talents(bench: Workbench) -> Iterator[Shelf]:
    items = _for_sale(bench, Ware.TALENT, lambda id: _meaning(Talent(id)))
    note = "Each counts only when its optional rule is on"
    yield Shelf("Talents", note, items, across=1)


def _artifacts(bench: Workbench) -> Iterator[Shelf]:
    """W4, W6."""
    draft, member, hire, stock = bench.draft, bench.member, bench.hire, bench.draft.stock
    items = []
    for id, artifact in stock.artifacts.items():
        borne = id in hire.artifacts
        if borne or id in bench.won:
            after = (sold if borne else bought)(draft, member, Ware.ARTIFACT, id)
            item = Item(artifact.name, describe(artifact), after, borne)
            if borne and id in stock.weapons and id not in hire.weapons:
                item = item._replace(extra=("Wield", building.readied(draft, member, id)))
            items.append(item)
    for scenario in bench.scenarios:
        if (prize := scenario.prize) and prize.id not in (*bench.won, *hire.artifacts):
            how = f"It is the prize of {scenario.name}: win that, with a leader left alive."
            items.append(Item(prize.name, describe(prize), draft, state="Not won", locked=how))
    yield Shelf("Artifacts", "Won, not bought. A Character bears two at most", items, 1)


def _recruits(bench: Workbench) -> Iterator[Shelf]:
    draft = bench.draft
    fighters: list[Item] = []
    others: list[Item] = []
    for offer in offers(draft, Ware.RECRUIT):
        role = draft.stock.profiles[offer.id].role
        if role is not Role.CAZADOR:
            after = bought(draft, bench.member, Ware.RECRUIT, offer.id)
            text = _recruit(draft, offer.id)
            item = Item(offer.name, text, after, figure=True, more=_meaning(role))
            (fighters if role in (Role.COMPANION, Role.BEAST) else others).append(item)
    yield Shelf("Enlist", "Then click one at the left to name and arm it", fighters, across=2)
    yield Shelf("Pack animal and escort", "One of each at most", others, across=2)


def _recruit(draft: Draft, id: str) -> str:
    profile, recruit = draft.stock.profiles[id], draft.stock.recruits[id]
    shown = Stat.PROW, Stat.SHRP, Stat.SPD, Stat.WND, Stat.WIT, Stat.RES
    figures = ", ".join(f"{each.label}\N{NO-BREAK SPACE}{profile.stats[each]}" for each in shown)
    kits = listed((kit_name(draft, kit) for kit in recruit.kits), "or")
    armour = draft.stock.outfits[recruit.armour].name
    return f"{figures}.\n{kits[0].upper()}{kits[1:]}. {armour}."


def _for_sale(bench: Workbench, ware: Ware, text: Callable[[str], str]) -> list[Item]:
    """A click buys one, or sells it again."""
    draft, member, has = bench.draft, bench.member, owned(bench.hire, ware)
    items = []
    for id, name, _ in offers(draft, ware):
        more = bought(draft, member, ware, id)
        item = Item(name, text(id), more)
        if id in has:
            item = item._replace(after=sold(draft, member, ware, id), chosen=True)
        if id in has and ware in (Ware.WEAPON, Ware.GEAR):
            item = item._replace(state=f"×{has.count(id)}", extra=("+", more))
        items.append(item)
    return items


def _carried(bench: Workbench) -> tuple[Weapon, ...]:
    profile = bench.draft.profile(bench.hire)
    return profile.readied + profile.stowed


def _meaning(term: str) -> str:
    entry = explain(term)
    return entry.text if entry else ""
