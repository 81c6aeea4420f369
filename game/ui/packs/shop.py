"""The Pack builder's shop: what each page sells, the Draft each purchase makes, and its cards."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import cycle
from typing import NamedTuple

from pygame import Rect

from game.content.definitions import PurchaseKind
from game.content.packs import edits
from game.content.packs.draft import PackDraft
from game.content.packs.edits import buy, items_for_sale, owned, sell, update_member
from game.content.packs.legality import MOST_RITUALS, kit_name
from game.model.profiles import Weapon
from game.model.terms import Role, Stat, Talent
from game.records.effect_descriptions import describe
from game.records.glossary import explain
from game.records.text_format import listed, signed
from game.records.weapon_comparison import comparison, twin
from game.render import theme
from game.render.surface_cache import clipped
from game.render.table import portrait
from game.ui.dialogs.base import heading
from game.ui.packs.draft_editor import DraftEdit, DraftEditor
from game.ui.packs.suitability import preview_table
from game.ui.widgets.context import Tip, UiContext, columns
from game.ui.widgets.scrolling import draw_scroll_bar

COMPANIONS = "Companions"


class ShopItem(NamedTuple):
    """One card in the shop, and the Draft that clicking it makes."""

    name: str
    text: str
    after: PackDraft
    chosen: bool = False
    state: str = ""
    """Shown in place of its price."""
    extra: tuple[str, PackDraft] | None = None
    """A second button: its word, and what it makes."""
    locked: str = ""
    """Why it cannot be had, whatever the Pack's limits."""
    has_portrait: bool = False
    """Whether it shows the last member of `after`."""
    more: str = ""
    """What its tooltip adds to its text."""


class ShopSection(NamedTuple):
    """A titled group of shop items."""

    title: str
    note: str
    items: list[ShopItem]
    column_count: int = 3
    one_row: bool = False
    """Its items come and go, so it keeps one row of names and nothing else on the page moves."""


def pages(editor: DraftEditor) -> dict[str, Callable[[DraftEditor], Iterator[ShopSection]]]:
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


def _weapons(editor: DraftEditor) -> Iterator[ShopSection]:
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


def _in_hand(editor: DraftEditor) -> ShopSection:
    draft, index, member = editor.draft, editor.member, editor.draft_member
    items = []
    for place, (id, weapon) in enumerate(zip(member.weapons, _carried(editor), strict=True)):
        held = place < len(member.readied)
        after = (edits.stow_weapon if held else edits.ready_weapon)(draft, index, id)
        state = "Readied" if held else "Stowed"
        items.append(ShopItem(weapon.name, "", after, held, state, more=describe(weapon)))
    note = "Click to Ready or stow. A Model has two hands" if items else "Nothing: it is unarmed"
    return ShopSection("Carried", note, items, max(3, len(items)), one_row=True)


def _kits(editor: DraftEditor) -> Iterator[ShopSection]:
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


def _armour_and_gear(editor: DraftEditor) -> Iterator[ShopSection]:
    definitions = editor.draft.definitions

    def worn(id: str) -> str:
        armour = definitions.armour_choices[id]
        slows = f", Speed {signed(armour.speed)}" if armour.speed else ""
        return f"Defence {signed(armour.rating)}{slows}."

    yield ShopSection("Armour", "", _for_sale(editor, PurchaseKind.ARMOUR, worn), column_count=2)
    yield from _gear(editor)


def _gear(editor: DraftEditor) -> Iterator[ShopSection]:
    definitions = editor.draft.definitions
    gear = _for_sale(editor, PurchaseKind.GEAR, lambda id: describe(definitions.gear[id]))
    yield ShopSection("Special Gear", "Carried besides the three weapons", gear)


def _rituals(editor: DraftEditor) -> Iterator[ShopSection]:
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


def _book(editor: DraftEditor) -> Iterator[ShopSection]:
    draft, written = editor.draft, editor.draft_member.book
    book = next(weapon for weapon in _carried(editor) if weapon.pages)
    items = []
    for id, ritual in draft.definitions.rituals.items():
        after = edits.toggle_book_ritual(draft, editor.member, id)
        items.append(ShopItem(ritual.name, describe(ritual), after, id in written))
    yield ShopSection(book.name, f"{len(written)} of {book.pages}, cast while it is Readied", items)


def _talents(editor: DraftEditor) -> Iterator[ShopSection]:
    items = _for_sale(editor, PurchaseKind.TALENT, lambda id: _meaning(Talent(id)))
    note = "Each counts only when its optional rule is on"
    yield ShopSection("Talents", note, items, column_count=1)


def _artifacts(editor: DraftEditor) -> Iterator[ShopSection]:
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


def _trophies(editor: DraftEditor) -> Iterator[ShopItem]:
    """Yields the trophies that finished campaigns have won (L11)."""
    draft, definitions = editor.draft, editor.draft.definitions
    for id in definitions.trophies:
        kind = PurchaseKind.WEAPON if id in definitions.weapons else PurchaseKind.GEAR
        item = definitions.weapons.get(id) or definitions.gear[id]
        carried = id in owned(editor.draft_member, kind)
        if carried or id in editor.won:
            after = (sell if carried else buy)(draft, editor.member, kind, id)
            yield ShopItem(item.name, describe(item), after, carried)


def _recruits(editor: DraftEditor) -> Iterator[ShopSection]:
    draft = editor.draft
    fighters: list[ShopItem] = []
    others: list[ShopItem] = []
    for offer in items_for_sale(draft, PurchaseKind.RECRUIT):
        role = draft.definitions.profiles[offer.id].role
        if role is not Role.CAZADOR:
            after = buy(draft, editor.member, PurchaseKind.RECRUIT, offer.id)
            text = _recruit(draft, offer.id)
            item = ShopItem(offer.name, text, after, has_portrait=True, more=_meaning(role))
            (fighters if role in (Role.COMPANION, Role.BEAST) else others).append(item)
    note = "Then click one at the left to name and arm it"
    yield ShopSection("Enlist", note, fighters, column_count=2)
    yield ShopSection("Pack animal and escort", "One of each at most", others, column_count=2)


def _recruit(draft: PackDraft, id: str) -> str:
    profile, recruit = draft.definitions.profiles[id], draft.definitions.recruits[id]
    shown = Stat.PROW, Stat.SHRP, Stat.SPD, Stat.WND, Stat.WIT, Stat.RES
    figures = ", ".join(f"{each.label}\N{NO-BREAK SPACE}{profile.stats[each]}" for each in shown)
    kits = listed((kit_name(draft, kit) for kit in recruit.kits), "or")
    armour = draft.definitions.armour_choices[recruit.armour].name
    return f"{figures}.\n{kits[0].upper()}{kits[1:]}. {armour}."


def _for_sale(
    editor: DraftEditor, kind: PurchaseKind, text: Callable[[str], str]
) -> list[ShopItem]:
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


_HEADING, _NAME, _LINE, _GAP, _PORTRAIT, _TEXT = 28, 29, 16, 4, 52, 12
_ONE_ROW = 31


class ShopPage:
    """A scrolling page of item cards, whose hit regions are labelled "section: item"."""

    def __init__(self, editor: DraftEditor) -> None:
        self._editor = editor
        self.scrolled = 0
        """In points."""

    def draw(self, ui: UiContext, room: Rect, sections: Sequence[ShopSection]) -> None:
        pitches = [_row_heights(ui, room.width, section) for section in sections]
        height = _HEADING * len(sections) + sum(map(sum, pitches))
        self.scrolled = max(0, min(self.scrolled, height - room.height))
        top = room.y - self.scrolled
        with clipped(ui.surface, ui.pixels(room)):
            for section, rows in zip(sections, pitches, strict=True):
                self._draw_section(ui, room.move_to(y=top), section, rows)
                top += _HEADING + sum(rows)
        shown = range(self.scrolled, self.scrolled + room.height)
        track = Rect(room.right, room.y, 14, room.height)
        draw_scroll_bar(ui, track, shown, height, partial(setattr, self, "scrolled"))

    def _draw_section(
        self, ui: UiContext, room: Rect, section: ShopSection, pitches: Sequence[int]
    ) -> None:
        spare = room.right - heading(ui, section.title, (room.x, room.y + 3)).right - 12
        at = room.right, room.y + 7
        ui.write(section.note, at, 13, theme.INK_DIM, anchor="topright", width=max(spare, 1))
        cells = columns(room.move(0, _HEADING), section.column_count, _GAP)
        for number, item in enumerate(section.items):
            line, column = divmod(number, section.column_count)
            card = cells[column].move(0, sum(pitches[:line])).move_to(height=pitches[line] - _GAP)
            self._draw_item(ui, card, f"{section.title}: {item.name}", item)

    def _draw_item(self, ui: UiContext, card: Rect, label: str, item: ShopItem) -> None:
        edit = self._editor.propose(item.after, item.locked)
        barred = bool(edit.why_not) and not item.chosen
        ground = theme.mix(theme.PANEL_RAISED, theme.GOLD, 0.14) if item.chosen else theme.PANEL
        if barred:
            ground = theme.mix(theme.BACKDROP, theme.PANEL, 0.45)
        elif ui.hovers(card):
            ground = theme.mix(ground, theme.WHITE, 0.08)
        ui.panel(card, ground, theme.GOLD if item.chosen else None)
        tooltip = Tip(item.name, f"{item.text}\n{item.more}".strip())
        ui.region(card, label, edit.callback, tip=edit.tip(tooltip), disabled=bool(edit.why_not))
        room = _room_for_words(card, item)
        right = room.right
        if item.has_portrait:
            table = preview_table(item.after)
            picture = portrait(table, [*table.models.values()][-1], ui.px(_PORTRAIT))
            ui.picture(picture, (card.x + _PORTRAIT / 2 + 1, card.centery))
        if item.extra:
            word, after = item.extra
            size = ui.width_of(word, 14, bold=True) + 18, 21
            place = Rect((0, 0), size).move_to(topright=(card.right - 4, card.y + 3))
            draw_edit_button(
                ui, place, word, f"{label}: {word}", self._editor.propose(after), tooltip
            )
            right = place.left - 6
        _draw_words(ui, room, right, item, edit.cost, barred)


def draw_edit_button(
    ui: UiContext, place: Rect, word: str, label: str, edit: DraftEdit, tooltip: Tip
) -> None:
    """Draws a button that applies an edit, or says why it is refused."""
    callback = None if edit.why_not else edit.callback
    ui.button(place, word, callback, size=14 if word.isalpha() else 19)
    ui.region(place, label, edit.callback, tip=edit.tip(tooltip), disabled=callback is None)


def _draw_words(
    ui: UiContext, room: Rect, right: int, item: ShopItem, cost: int, barred: bool
) -> None:
    """Draws an item's text. Its name and price reach as far as `right`."""
    ink, faint = (theme.INK_DISABLED,) * 2 if barred else (theme.INK, theme.INK_DIM)
    price = f"{cost} Renown" if cost > 0 else "Free"
    state = item.state or ("Chosen" if item.chosen else price)
    colour = theme.GOLD if item.chosen else faint
    used = ui.write(state, (right, room.y + 2), 12, colour, anchor="topright")
    ui.write(item.name, room.topleft, 14, ink, bold=True, width=used.left - room.x - 4)
    used = ui.paragraph(item.text, Rect(room.x, room.y + 19, room.width, 0), _TEXT, faint)
    if item.locked:
        ui.write(item.locked, (room.x, used.bottom), 12, theme.GOLD, width=room.width)


def _room_for_words(card: Rect, item: ShopItem) -> Rect:
    left = _PORTRAIT + 2 if item.has_portrait else 10
    return Rect(card.x + left, card.y + 5, card.width - left - 10, 0)


def _row_heights(ui: UiContext, width: int, section: ShopSection) -> list[int]:
    """The height of each row, which is what its longest text needs."""
    if section.one_row:
        return [_ONE_ROW + _GAP]
    cells, across = columns(Rect(0, 0, width, 0), section.column_count, _GAP), section.column_count
    heights = [
        ui.height_of(item.text, _room_for_words(cell, item).width - 1, _TEXT)
        + _LINE * bool(item.locked)
        for cell, item in zip(cycle(cells), section.items, strict=False)
    ]
    return [_NAME + max(heights[n : n + across]) + _GAP for n in range(0, len(heights), across)]
