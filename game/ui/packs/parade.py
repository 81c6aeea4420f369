"""A Pack as the rules see it: its Models fresh on an empty table, and the scenarios it suits."""

from typing import NamedTuple

from msgspec.structs import replace
from pygame import Rect

from game.content.drafts import Draft, to_pack
from game.content.pack_limits import refusal
from game.geometry import Terrain
from game.host import library
from game.host.entrants import exclusion_warnings
from game.host.latitude import Latitude
from game.model.models import Model
from game.model.setup import Scenario
from game.model.table import Crew, Table
from game.render import strokes, theme
from game.rules import unfit
from game.ui.sheet import Sheet, Tip

_SIDE = "crew-1"


class Suitability(NamedTuple):
    scenario: str
    why_not: str | None
    warnings: list[str]
    """Of those who would stay out of it."""


def parade(draft: Draft) -> Table:
    """Its Models are in the order of the Draft's members."""
    models = (
        Model.fresh(str(place), member.name, _SIDE, member.profile)
        for place, member in enumerate(to_pack(draft).members)
    )
    return Table(
        terrain=Terrain(1, 1),
        scenario=Scenario(id="parade", name="Parade"),
        crews={_SIDE: Crew(id=_SIDE, name=draft.name)},
        models={model.id: model for model in models},
    )


def suitabilities(draft: Draft) -> list[Suitability]:
    """Those that it suits come first."""
    packs = [to_pack(draft)]
    found = [
        Suitability(each.name, _why_not(draft, each), exclusion_warnings(each, packs))
        for each in library.offered().values()
    ]
    return sorted(found, key=lambda each: bool(each.why_not))


def draw_suitability(sheet: Sheet, room: Rect, suits: Suitability) -> Rect:
    """A tick or a cross, and the scenario's name. Returns the part used."""
    ink = theme.INK_DISABLED if suits.why_not else theme.GOOD
    x, y = room.x + 7, room.centery
    cross = [(-4, -4), (4, 4)], [(-4, 4), (4, -4)]
    for stroke in cross if suits.why_not else ([(-5, 0), (-2, 4), (5, -5)],):
        pixels = [(sheet.px(x + dx), sheet.px(y + dy)) for dx, dy in stroke]
        strokes.polyline(sheet.surface, pixels, ink, 2 * sheet.scale)
    name = sheet.write(suits.scenario, (x + 12, y), 14, ink, anchor="midleft", width=room.w - 20)
    used = room.move_to(width=name.right - room.x)
    told = Tip(
        suits.scenario, suits.why_not or " ".join(("This Pack can play it.", *suits.warnings))
    )
    sheet.spot(used, f"Suits {suits.scenario}", tip=told)
    return used


def _why_not(draft: Draft, scenario: Scenario) -> str | None:
    pack = to_pack(draft)
    clause = unfit(scenario, pack)
    if clause is None:
        return refusal(draft, scenario)
    sentence = f"{clause[0].upper()}{clause[1:]}."
    for players in range(2, Latitude.of(scenario).most_seats + 1):
        shared = (replace(each, player=n + 1) for n in range(players) for each in pack.members)
        if not unfit(scenario, replace(pack, members=tuple(shared))):
            return f"{sentence} It suits one of {players} players."
    return sentence
