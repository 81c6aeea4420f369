"""The Pack builder's shop: what each page sells, and the Draft that each purchase makes."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from pygame import Surface

from game.content.definitions import PurchaseKind
from game.content.packs import edits
from game.content.packs.draft import PackDraft
from game.content.packs.edits import buy, items_for_sale, owned, sell, update_member
from game.content.packs.legality import MOST_RITUALS, kit_name
from game.content.profiles.equipment import Armour
from game.model.profiles import Weapon
from game.model.terms import Role, Stat, Talent
from game.records.effect_descriptions import describe
from game.records.glossary import explain
from game.records.text_format import capitalised, listed, signed
from game.records.weapon_comparison import comparison, twin
from game.render.table import portrait
from game.ui.packs.draft_editor import DraftEditor
from game.ui.packs.shop_page import ShopItem, ShopSection
from game.ui.packs.suitability import preview_table

COMPANIONS = "Companions"


def pages(
    editor: DraftEditor,
) -> dict[str, Callable[[DraftEditor], Iterator[ShopSection[PackDraft]]]]:
    """The shop pages that the selected member can use, by name."""
    role = editor.draft.role(editor.draft_member)
    book = {"Book": _book} if any(weapon.pages for weapon in _carried(editor)) else {}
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


def _weapons(editor: DraftEditor) -> Iterator[ShopSection[PackDraft]]:
    yield _in_hand(editor)
    weapons = editor.draft.definitions.weapons
    sold = [weapons[offer.id] for offer in items_for_sale(editor.draft, PurchaseKind.WEAPON)]
    items = _for_sale(editor, PurchaseKind.WEAPON, lambda id: describe(weapons[id]))
    notes = _weapon_notes(tuple(sold))
    items = [
        item._replace(text=item.text + same, more=compared)
        for item, (same, compared) in zip(items, notes, strict=True)
    ]
    note = "One kit is free. Its Cazador pays for more"
    if editor.draft.role(editor.draft_member) is Role.CAZADOR:
        note = "One weapon of choice is free"
    yield ShopSection("Weapons", f"{note}. Point at one to compare it", items)


@lru_cache(maxsize=1)
def _weapon_notes(weapons: tuple[Weapon, ...]) -> list[tuple[str, str]]:
    """For each weapon, what its card says of one with the same rules, and its comparison."""
    notes = []
    for place, weapon in enumerate(weapons):
        same = twin(weapon, weapons[:place])
        notes.append((f" Plays as the {same.name}." if same else "", comparison(weapon, weapons)))
    return notes


def _in_hand(editor: DraftEditor) -> ShopSection[PackDraft]:
    draft, index, member = editor.draft, editor.member, editor.draft_member
    items = []
    for place, (id, weapon) in enumerate(zip(member.weapons, _carried(editor), strict=True)):
        held = place < len(member.readied)
        after = (edits.stow_weapon if held else edits.ready_weapon)(draft, index, id)
        state = "Readied" if held else "Stowed"
        items.append(ShopItem(weapon.name, "", after, held, state, more=describe(weapon)))
    note = "Click to Ready or stow. A Model has two hands" if items else "Nothing: it is unarmed"
    return ShopSection("Carried", note, items, max(3, len(items)), one_row=True)


def _kits(editor: DraftEditor) -> Iterator[ShopSection[PackDraft]]:
    draft, member, definitions = editor.draft, editor.draft_member, editor.draft.definitions
    own = sorted(id for id in member.weapons if id not in definitions.artifacts)
    yield _in_hand(editor)
    items = [
        ShopItem(
            kit_name(draft, kit),
            " ".join(describe(definitions.weapons[id]) for id in kit),
            edits.set_kit(draft, editor.member, kit),
            chosen=sorted(kit) == own,
        )
        for kit in draft.recruit(member).kits
        if kit
    ]
    armour = definitions.armour_choices[member.armour]
    note = f"It comes with {armour.name}. Only a Cazador trains"
    yield ShopSection("Kit", note, items, column_count=2)


def _armour_and_gear(editor: DraftEditor) -> Iterator[ShopSection[PackDraft]]:
    definitions = editor.draft.definitions

    worn = _for_sale(
        editor, PurchaseKind.ARMOUR, lambda id: armour_text(definitions.armour_choices[id])
    )
    yield ShopSection("Armour", "", worn, column_count=2)
    yield from _gear(editor)


def armour_text(armour: Armour) -> str:
    slows = f", Speed {signed(armour.speed)}" if armour.speed else ""
    return f"Defence {signed(armour.rating)}{slows}."


def _gear(editor: DraftEditor) -> Iterator[ShopSection[PackDraft]]:
    definitions = editor.draft.definitions
    gear = _for_sale(editor, PurchaseKind.GEAR, lambda id: describe(definitions.gear[id]))
    yield ShopSection("Special Gear", "Carried besides the three weapons", gear)


def _rituals(editor: DraftEditor) -> Iterator[ShopSection[PackDraft]]:
    draft, member, rituals = editor.draft, editor.draft_member, editor.draft.definitions.rituals
    items = _for_sale(editor, PurchaseKind.RITUAL, lambda id: describe(rituals[id]))
    yield ShopSection("Known", f"At most {MOST_RITUALS}. A Book of Rituals holds more", items)
    for symbol in (weapon for weapon in _carried(editor) if weapon.lore):
        favours = [
            ShopItem(
                rituals[id].name,
                "",
                update_member(draft, editor.member, symbol=None if id == member.symbol else id),
                chosen=id == member.symbol,
                more=f"Lore {signed(symbol.lore)}, but failing it Terrifies the caster.",
            )
            for id in member.rituals
        ]
        yield ShopSection(
            symbol.name, "It favours one known Ritual", favours, max(3, len(favours)), one_row=True
        )


def _book(editor: DraftEditor) -> Iterator[ShopSection[PackDraft]]:
    draft, written = editor.draft, editor.draft_member.book
    book = next(weapon for weapon in _carried(editor) if weapon.pages)
    items = []
    for id, ritual in draft.definitions.rituals.items():
        after = edits.toggle_book_ritual(draft, editor.member, id)
        items.append(ShopItem(ritual.name, describe(ritual), after, id in written))
    yield ShopSection(book.name, f"{len(written)} of {book.pages}, cast while it is Readied", items)


def _talents(editor: DraftEditor) -> Iterator[ShopSection[PackDraft]]:
    items = _for_sale(editor, PurchaseKind.TALENT, lambda id: _meaning(Talent(id)))
    note = "Each counts only when its optional rule is on"
    yield ShopSection("Talents", note, items, column_count=1)


def _artifacts(editor: DraftEditor) -> Iterator[ShopSection[PackDraft]]:
    """Yields the Artifacts that have been won, and those still to win (W4, W6)."""
    draft, index, member = editor.draft, editor.member, editor.draft_member
    definitions = draft.definitions
    items = []
    for id, artifact in definitions.artifacts.items():
        carried = id in member.artifacts
        if carried or id in editor.won:
            after = (sell if carried else buy)(draft, index, PurchaseKind.ARTIFACT, id)
            item = ShopItem(artifact.name, describe(artifact), after, carried)
            if carried and id in definitions.weapons and id not in member.weapons:
                item = item._replace(extra=("Wield", edits.ready_weapon(draft, index, id)))
            items.append(item)
    for scenario in editor.scenarios:
        if (prize := scenario.prize) and prize.id not in (*editor.won, *member.artifacts):
            how = f"It is the prize of {scenario.name}: win that, with a leader left alive."
            items.append(ShopItem(prize.name, describe(prize), draft, state="Not won", locked=how))
    yield ShopSection("Artifacts", "Won, not bought. A Character bears two at most", items, 1)
    if trophies := list(_trophies(editor)):
        yield ShopSection("Trophies", "Won in the Long Winter", trophies, 1)


def _trophies(editor: DraftEditor) -> Iterator[ShopItem[PackDraft]]:
    """Yields the trophies that finished campaigns have won (L11)."""
    draft, definitions = editor.draft, editor.draft.definitions
    for id in definitions.trophies:
        kind = PurchaseKind.WEAPON if id in definitions.weapons else PurchaseKind.GEAR
        item = definitions.weapons.get(id) or definitions.gear[id]
        carried = id in owned(editor.draft_member, kind)
        if carried or id in editor.won:
            after = (sell if carried else buy)(draft, editor.member, kind, id)
            yield ShopItem(item.name, describe(item), after, carried)


def _recruits(editor: DraftEditor) -> Iterator[ShopSection[PackDraft]]:
    draft = editor.draft
    fighters: list[ShopItem[PackDraft]] = []
    others: list[ShopItem[PackDraft]] = []
    for offer in items_for_sale(draft, PurchaseKind.RECRUIT):
        role = draft.definitions.profiles[offer.id].role
        if role is not Role.CAZADOR:
            after = buy(draft, editor.member, PurchaseKind.RECRUIT, offer.id)
            text = recruit_text(draft, offer.id)
            item = ShopItem(
                offer.name, text, after, portrait=partial(_newest, after), more=_meaning(role)
            )
            (fighters if role in (Role.COMPANION, Role.BEAST) else others).append(item)
    note = "Then click one at the left to name and arm it"
    yield ShopSection("Enlist", note, fighters, column_count=2)
    yield ShopSection("Pack animal and escort", "One of each at most", others, column_count=2)


def _newest(draft: PackDraft, pixels: int) -> Surface:
    table = preview_table(draft)
    return portrait(table, [*table.models.values()][-1], pixels)


def recruit_text(draft: PackDraft, id: str) -> str:
    """A recruit's figures, kits and Armour."""
    profile, recruit = draft.definitions.profiles[id], draft.definitions.recruits[id]
    shown = Stat.PROW, Stat.SHRP, Stat.SPD, Stat.WND, Stat.WIT, Stat.RES
    values = {each: f"{profile.stats[each]}{'”' * (each is Stat.SPD)}" for each in shown}
    figures = ", ".join(f"{each.label}\N{NO-BREAK SPACE}{values[each]}" for each in shown)
    kits = listed((kit_name(draft, kit) for kit in recruit.kits), "or")
    armour = draft.definitions.armour_choices[recruit.armour].name
    return f"{figures}.\n{capitalised(kits)}. {armour}."


def _for_sale(
    editor: DraftEditor, kind: PurchaseKind, text: Callable[[str], str]
) -> list[ShopItem[PackDraft]]:
    """Lists the items of one kind. A click buys one, or sells it again."""
    draft, member, has = editor.draft, editor.member, owned(editor.draft_member, kind)
    items = []
    for id, name, _ in items_for_sale(draft, kind):
        more = buy(draft, member, kind, id)
        item = ShopItem(name, text(id), more)
        if id in has:
            item = item._replace(after=sell(draft, member, kind, id), chosen=True)
        if id in has and kind in (PurchaseKind.WEAPON, PurchaseKind.GEAR):
            item = item._replace(state=f"×{has.count(id)}", extra=("+", more))
        items.append(item)
    return items


def _carried(editor: DraftEditor) -> tuple[Weapon, ...]:
    profile = editor.draft.profile(editor.draft_member)
    return profile.readied + profile.stowed


def _meaning(term: str) -> str:
    entry = explain(term)
    return entry.text if entry else ""
