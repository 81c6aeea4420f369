"""The campaign as its screens use it: commands given to the session, and cached answers."""

from collections.abc import Callable
from functools import partial

from cachetools import LRUCache
from msgspec.structs import replace
from pygame import Rect, Surface, transform

from game.campaign import hunters, queries
from game.campaign.commands import CampaignCommand, Equip, SetReadied
from game.campaign.hunt_setup import table_of
from game.campaign.queries import Quote
from game.campaign.state import Campaign, Hunter, HunterStatus, HuntOffer, Phase, Possession
from game.host.campaign.session import CampaignSession
from game.model.errors import IllegalCommandError
from game.model.maps import Map
from game.model.model_state import FOES, Model
from game.model.table_state import Table
from game.render import sprites, theme
from game.render.surface_cache import cached_surface
from game.render.table import miniature_picture
from game.render.terrain.thumbnail import Thumbnail
from game.scheduler import AwaitedWork, time_slice
from game.timeslice import Pausable
from game.ui.menus.setup.map_thumbnails import draw_thumbnail
from game.ui.packs.draft_editor import DraftEdit
from game.ui.packs.suitability import preview_table
from game.ui.widgets.context import Callback, UiContext


class CampaignClient:
    """One open campaign, shared by the village screen and its dialogs."""

    def __init__(self, session: CampaignSession, notify: Callable[[str], None]) -> None:
        self.session, self._notify = session, notify
        self._quotes: dict[CampaignCommand, Quote] = {}
        self._undo_stack: list[Campaign] = []
        self._previews: dict[int, tuple[Table, Model]] = {}
        self._empty_table = preview_table(hunters.draft_of(self.campaign, []))
        self._maps = LRUCache[str, Map](8)
        self._generating: tuple[str, Pausable[Map]] | None = None
        self._thumbnails: list[Thumbnail] = []

    @property
    def campaign(self) -> Campaign:
        return self.session.campaign

    def submit(self, command: CampaignCommand) -> bool:
        """Gives a command, or shows why it is refused. Returns whether it was taken."""
        before = self.campaign
        if taken := self._change(partial(self.session.submit, command)):
            spent = before.phase is self.campaign.phase is Phase.VILLAGE
            self._undo_stack = [*self._undo_stack, before] if spent else []
            if isinstance(command, Equip):
                self._ready_trophy(command)
        return taken

    def _ready_trophy(self, given: Equip) -> None:
        """Puts a trophy that has just been given in hand, where it would have been stowed."""
        is_trophy = Possession(given.kind, given.id) in self.campaign.won
        if is_trophy and given.id in self.campaign.hunters[given.hunter].kit.stowed:
            self._change(partial(self.session.submit, SetReadied(given.hunter, given.id)))

    @property
    def undo(self) -> Callback | None:
        """The callback that takes back the last spending, or None if there is none."""
        return self._undo if self._undo_stack else None

    def _undo(self) -> None:
        self._change(partial(self.session.undo_spending, self._undo_stack.pop()))

    def _change(self, change: Callback) -> bool:
        self._quotes.clear()
        self._previews.clear()
        before = self.campaign
        try:
            change()
        except IllegalCommandError as refusal:
            if self.campaign is not before:  # Another copy of the program has played on.
                self._undo_stack.clear()
            self._notify(str(refusal))
            return False
        if self.session.warning:
            self._notify(self.session.warning)
        return True

    def quote(self, command: CampaignCommand) -> Quote:
        if command not in self._quotes:
            self._quotes[command] = queries.quote(self.campaign, command)
        return self._quotes[command]

    def propose(self, command: CampaignCommand, locked: str = "") -> DraftEdit:
        """A command as the Pack builder's parts take it, priced in Renown."""
        quote = self.quote(command)
        return DraftEdit(partial(self.submit, command), locked or quote.refusal, quote.renown)

    def preview(self, hunter: Hunter) -> tuple[Table, Model]:
        """A hunter's Model as it would go out this week, alone on an empty table."""
        if hunter.id not in self._previews:
            crew, profile = (
                next(iter(self._empty_table.crews)),
                hunters.profile_of(self.campaign, hunter),
            )
            model = Model.fresh("hunter", hunter.name, crew, profile)
            self._previews[hunter.id] = replace(self._empty_table, models={model.id: model}), model
        return self._previews[hunter.id]

    def portrait(self, hunter: Hunter, pixels: int, grey: bool | None = None) -> Surface:
        """A hunter's face, or an animal's miniature. Unless told, it is grey for the dead."""
        if hunter.is_person:
            colour = sprites.PERSONAL_COLOURS[hunter.id % len(sprites.PERSONAL_COLOURS)]
            livery, kind = theme.LIVERIES[0].colour, hunter.profile
            picture = sprites.face(
                hunter.face, pixels, livery=livery, backdrop=colour, profile_id=kind
            )
        else:
            picture = miniature_picture(*self.preview(hunter), pixels)
        is_grey = hunter.status is HunterStatus.DEAD if grey is None else grey
        return _greyed(picture) if is_grey else picture

    def foe_picture(self, id: str, pixels: int) -> Surface:
        profile = self.campaign.content.foes[id]
        model = Model.fresh(id, profile.name, FOES, profile)
        return miniature_picture(replace(self._empty_table, models={id: model}), model, pixels)

    def draw_table(self, ui: UiContext, frame: Rect, offer: HuntOffer) -> Map | None:
        """Draws an offer's table, and returns it, once `paint_tables` has got so far."""
        ui.panel(frame, theme.PLATE)
        if field := self._maps.get(offer.map):
            thumbnail = draw_thumbnail(ui, frame.inflate(-6, -6), field, waiting="Painting…")
            if not thumbnail.picture and thumbnail not in self._thumbnails:
                self._thumbnails.append(thumbnail)
        return field

    @property
    def painting(self) -> bool:
        """Whether any offer's table has yet to be generated, or to be painted where it is drawn."""
        return bool(self._thumbnails) or any(o.map not in self._maps for o in self.campaign.offers)

    def paint_tables(self) -> None:
        """Does one frame's share of generating the offers' tables, and then of painting them."""
        offer = next((each for each in self.campaign.offers if each.map not in self._maps), None)
        if offer:
            if not self._generating or self._generating[0] != offer.map:
                self._generating = offer.map, Pausable(partial(table_of, offer))
            if self._generating[1].run(time_slice(AwaitedWork.THUMBNAIL)):
                self._maps[offer.map], self._generating = self._generating[1].answer, None
        elif self._thumbnails:
            self._thumbnails[-1].paint()
            self._thumbnails = [each for each in self._thumbnails if not each.picture]


@cached_surface(megabytes=2)
def _greyed(picture: Surface) -> Surface:
    return transform.grayscale(picture)
