"""The dialog in which Stores are spent on buildings (L12)."""

from functools import partial

from pygame import Rect

from game.campaign.commands import Build
from game.campaign.wording import building_effects
from game.model.story import Building
from game.render import theme
from game.render.village import building_picture
from game.ui.campaign.client import CampaignClient
from game.ui.campaign.labels import food_ink, food_text, stores_text
from game.ui.dialogs.base import ScrollingDialog
from game.ui.screen import ScreenHost
from game.ui.widgets.context import Tip, UiContext

_PITCH = 108


class BuildDialog(ScrollingDialog):
    """Lists the buildings, each with its price and the food that it would leave."""

    def __init__(self, app: ScreenHost, client: CampaignClient) -> None:
        super().__init__(app)
        self._client = client

    def draw(self, ui: UiContext) -> None:
        campaign = self._client.campaign
        inside = self.draw_panel(ui, (880, 600), "Build", stores_text(campaign))
        rows = [
            partial(self._draw_building, each) for each in campaign.content.story.buildings.values()
        ]
        self.draw_rows(ui, inside, rows, _PITCH)

    def _draw_building(self, building: Building, ui: UiContext, row: Rect) -> None:
        row, command = row.move_to(height=row.height - 8), Build(building.id)
        ui.panel(row)
        ui.picture(building_picture(building.id, ui.px(104)), (row.x + 64, row.centery - 2))
        left, width = row.x + 132, row.width - 360
        ui.write(building.name, (left, row.y + 12), 20, theme.GOLD, title=True, width=width)
        ui.write(building_effects(building), (left, row.y + 42), 16, bold=True, width=width)
        ui.write(building.text, (left, row.y + 66), 14, theme.INK_DIM, width=width)
        place = Rect(row.right - 212, row.y + 16, 196, 42)
        if building.id in self._client.campaign.buildings:
            ui.write(
                "Built", (place.centerx, row.centery), 17, theme.GOOD, bold=True, anchor="center"
            )
            return
        quote = self._client.quote(command)
        build = None if quote.refusal else partial(self.close_with, self._client.submit, command)
        tooltip = Tip(building.name, quote.refusal) if quote.refusal else None
        label = f"Build for {quote.stores} RU"
        ui.button(place, label, build, tip=tooltip, region_label=f"Build: {building.name}")
        weeks = quote.weeks_of_food
        after = (
            "The Stores hold too little" if quote.refusal else f"Leaves {food_text(weeks).lower()}"
        )
        ui.write(after, place.move(0, 8).midbottom, 13, food_ink(weeks), anchor="midtop")
