"""Which scenarios a Pack can play, and a preview table of its Models for the rules to read."""

from typing import NamedTuple

from msgspec.structs import replace
from pygame import Rect

from game.content.packs.draft import PackDraft, to_pack
from game.content.packs.legality import refusal
from game.geometry import Terrain
from game.host.setup import content_library
from game.host.setups import exclusion_warnings
from game.model.model_state import Model
from game.model.setup import Scenario
from game.model.table_state import Crew, Table
from game.records.text_format import capitalised
from game.render import strokes, theme
from game.rules import pack_problem
from game.rules.queries.standings import goal_of
from game.ui.widgets.context import Tip, UiContext

_SIDE = "crew-1"


class PackSuitability(NamedTuple):
    """Whether a Pack can play one scenario, and why not."""

    scenario: str
    why_not: str | None
    warnings: list[str]
    """Warnings about members who would be left out of the scenario."""


def preview_table(draft: PackDraft) -> Table:
    """An empty table with a Draft's Models on it, unhurt and in the order of its members."""
    models = (
        Model.fresh(str(place), member.name, _SIDE, member.profile)
        for place, member in enumerate(to_pack(draft).members)
    )
    return Table(
        terrain=Terrain(1, 1),
        scenario=Scenario(id="preview", name="Preview"),
        crews={_SIDE: Crew(id=_SIDE, name=draft.name)},
        models={model.id: model for model in models},
    )


def suitabilities(draft: PackDraft) -> list[PackSuitability]:
    """Checks a Draft against every scenario. Those that it suits come first."""
    packs = [to_pack(draft)]
    found = [
        PackSuitability(each.name, _why_not(draft, each), exclusion_warnings(each, packs))
        for each in content_library.offered_scenarios().values()
    ]
    return sorted(found, key=lambda each: bool(each.why_not))


def draw_suitability(ui: UiContext, room: Rect, suits: PackSuitability) -> Rect:
    """Draws a tick or a cross, and the scenario's name. Returns the part used."""
    ink = theme.INK_DISABLED if suits.why_not else theme.GOOD
    x, y = room.x + 7, room.centery
    cross = [(-4, -4), (4, 4)], [(-4, 4), (4, -4)]
    for stroke in cross if suits.why_not else ([(-5, 0), (-2, 4), (5, -5)],):
        pixels = [(ui.px(x + dx), ui.px(y + dy)) for dx, dy in stroke]
        strokes.polyline(ui.surface, pixels, ink, 2 * ui.scale)
    name = ui.write(suits.scenario, (x + 12, y), 14, ink, anchor="midleft", width=room.w - 20)
    used = room.move_to(width=name.right - room.x)
    words = suits.why_not or " ".join(("This Pack can play it.", *suits.warnings))
    tooltip = Tip(suits.scenario, words)
    ui.region(used, f"Suits {suits.scenario}", tip=tooltip)
    return used


def _why_not(draft: PackDraft, scenario: Scenario) -> str | None:
    pack = to_pack(draft)
    clause = pack_problem(scenario, pack)
    if clause is None:
        return refusal(draft, scenario)
    sentence = f"{capitalised(clause)}."
    for players in range(2, goal_of(scenario).max_seats(scenario) + 1):
        shared = (replace(each, player=n + 1) for n in range(players) for each in pack.members)
        if not pack_problem(scenario, replace(pack, members=tuple(shared))):
            return f"{sentence} It suits one of {players} players."
    return sentence
