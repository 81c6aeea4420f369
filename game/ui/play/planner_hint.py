"""The Hint: what the planner bot would do in a person's place, in words and on the table."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect

from game.bots.planner import Advice, Motive, StalkOrder, StalkReason
from game.geometry import Circle, Edge, Path, length
from game.model import commands
from game.model.commands import Command, Move, Order
from game.model.decisions import Decision, PickShot, TakeTurn
from game.model.events import Banked
from game.model.model_state import Model
from game.model.table_state import Table
from game.records.text_format import capitalised, count, inches, listed, percent, signed
from game.render import theme
from game.render.camera import Camera
from game.render.label_layout import LabelPriority, overlap_area
from game.render.last_value_cache import LastValueCache
from game.rules.preview.side_effects import fight_cost
from game.rules.queries.adversaries import card_in_play
from game.rules.queries.attack_plan import AttackPlan, plan_of
from game.rules.queries.carcasses import depots, drop
from game.rules.queries.offers import procedure_for
from game.rules.queries.powers import power_for
from game.rules.queries.stats import speed
from game.ui.play.confirmations import Proposal, Refereeing, has_load
from game.ui.play.director import Director
from game.ui.play.hud.top_bar import ToolButton
from game.ui.play.input import keyboard_cursor
from game.ui.play.input.debounce import InputDebouncer
from game.ui.play.interaction import Interaction
from game.ui.play.screen_layers import ScreenLayer
from game.ui.table.overlay_painter import OverlayPainter
from game.ui.widgets.context import ButtonStyle, Callback, Tip, UiContext

_BANKING_REASON = "a carcass scores in full only in camp or on a pack animal"
_COMMAND_PHRASES: dict[type[Command], str] = {
    commands.StampHerd: "place the herd on the mark",
    commands.ScatterHerd: "let the dice place the herd",
    commands.MarkCamp: "camp on the mark",
    commands.ArrangeCrew: "arrange the crew",
    commands.Ready: "begin",
    commands.HoldFire: "hold fire",
}
_COMMAND_REASONS: dict[type[Command], str] = {
    commands.StampHerd: "the herd is within reach there, and far from running off the table",
    commands.ScatterHerd: "no site is better than another",
    commands.ArrangeCrew: "they start together, as far forward as they may",
    commands.Deploy: "that is as near the work as it may start",
    commands.MarkCamp: "that is the nearest that it may be to the game",
    commands.Ready: "the crew is in place",
    commands.ChooseFirst: "a Foe that falls first never strikes",
    commands.FireCrits: "that costs the target most",
    commands.ShiftLocations: "Wounds tell only when they empty a Hit Location",
    commands.TakeShot: "that is the best shot of its whole move",
    commands.HoldFire: "no shot here is worth what it would cost",
    commands.Recover: "it costs more to leave than to clear",
    commands.Reload: "that readies the next shot",
    commands.Switch: "that is the best that it carries for the work ahead",
    commands.Defend: "a blow is coming that it cannot get away from",
    commands.Parry: "the next blow may be turned, and answered for nothing",
    commands.Focus: "the next Attack gains more than the Ticks cost",
    commands.SpotWeakness: "the whole crew strikes the better for it this Round",
    commands.Aid: "it spares a Friend the Ticks of Recovering",
    commands.Hide: "Foes cannot pick on whoever is Hidden",
    commands.Drop: _BANKING_REASON,
}
_DEFAULT_REASON = "that pays best for its Ticks"
_STALK_REASONS = {
    StalkReason.CREEP: "that is nearer to {herd}, which will not notice",
    StalkReason.CIRCLE: "the wind would carry your scent to {herd}, so go round it",
    StalkReason.TO_COVER: "there is cover there to Hide by, before {herd} can see you",
    StalkReason.HIDE: "{herd} cannot see a Hidden hunter creep up",
    StalkReason.RUSH: "{herd} will notice, but there is no better way to get at it",
    StalkReason.HOLD_BACK: "any nearer, and {herd} would notice",
    StalkReason.LIE_IN_WAIT: "lie in wait by cover, to be Hidden still when the herds have run",
    StalkReason.WAIT_FOR_FRIEND: "wait for {friend} and strike together, as {herd} will then bolt",
    StalkReason.DRIVE: "{herd} will bolt toward {friend}, who lies in wait",
    StalkReason.UNLOAD: "a load would slow the stalk",
    StalkReason.STRIKE: "that is the best spot from which to attack {prey} now",
}
_MOTIVE_REASONS = {
    Motive.DELIVER: _BANKING_REASON,
    Motive.ESCORT: "it will be at hand where the loads are coming from",
    Motive.DOWNWIND: "the stalk is shortest from there, allowing for the wind",
    Motive.FERRY: "a carcass is safe only in camp, and unloading makes room for more",
    Motive.NIGHTFALL: "there is just time to bank its load in camp before nightfall",
    Motive.SHELTER: "the next blows will cost the crew less",
    Motive.WAIT: "nothing that it could do now would gain more",
    Motive.FIRST_BLOW: "if the Adversary spends its Turn in closing, the crew strikes first",
    Motive.FINISH: "there is more to lose than to gain by staying",
}


def describe_advice(table: Table, decision: Decision, advice: Advice) -> str:
    """Words advice, as in "Sol: move 3” and shoot Deer 17: 84% to hit, 31% to bring it down." """
    steps, there = [], table
    for command in advice.commands:
        steps.append(_describe_command(there, command))
        if isinstance(command, Move):
            there = there.with_model(command.model, at=command.path[-1])
    first, what = advice.commands[0], listed(steps)
    who = first.model if isinstance(first, Order) else None
    who = decision.shooter if isinstance(decision, PickShot) else who
    lead = f"{table.models[who].name}: {what}" if who else capitalised(what)
    return f"{lead}: {_reason(table, advice)}."


def describe_basis(advice: Advice) -> str:
    """Says how far the advice is to be trusted."""
    if advice.gain is not None and round(advice.gain) > 0:
        return f"Worth about {round(advice.gain)} RU more than ending the Turn now."
    return "" if advice.searched else "A rule of thumb."


def _reason(table: Table, advice: Advice) -> str:
    chance = "" if advice.chance is None else percent(advice.chance)
    if advice.stalk and advice.motive is Motive.STALK:
        return _stalk_reason(advice.stalk, chance)
    match advice.motive:
        case Motive.STRIKE:
            kills = advice.kill_chance or 0
            fatal = f", {percent(kills)} to bring it down" if kills >= 0.005 else ""
            load = table.models[advice.whom].load if advice.whom else 0
            spills = f" and spill its {count(load, 'carcass')}" if fatal and load else ""
            return "; ".join(filter(None, (f"{chance} to hit{fatal}{spills}", advice.purpose)))
        case Motive.GATHER:
            return f"{chance} to pick it up" if chance else "the stance pays for it"
        case Motive.STALK if advice.whom:
            return f"that lines up {table.models[advice.whom].name} next"
        case Motive.TELL if advice.whom:
            return _tell_reason(table, table.models[advice.whom], advice.commands[-1], chance)
        case Motive.FETCH:
            carcass = any(each.at == advice.where for each in table.carcasses)
            prize = "Harvest the marked carcass" if carcass else "Scavenge the marked body"
            return f"that is on the way to {prize}"
        case Motive.GAME_NEAR:
            walk = inches(advice.inches or 0, 0)
            return f"the walk to the game is shortest from there, about {walk}"
    usual = _COMMAND_REASONS.get(type(advice.commands[-1]), _DEFAULT_REASON)
    why = advice.purpose or _MOTIVE_REASONS.get(advice.motive) or usual
    return f"{chance} to pass, and {why}" if chance else why


def _stalk_reason(stalk: StalkOrder, chance: str) -> str:
    herd, friend = f"Herd {stalk.prey.herd}", stalk.friend.name if stalk.friend else ""
    why = _STALK_REASONS[stalk.reason].format(herd=herd, prey=stalk.prey.name, friend=friend)
    return f"{chance} to pass, and {why}" if chance else why


def _tell_reason(table: Table, foe: Model, answer: Command, chance: str) -> str:
    assert foe.next_card
    coming = f"{card_in_play(table, foe, foe.next_card)[1].name} is coming"
    match answer:
        case commands.Parry():
            return f"{coming}, and a Parry ({chance} to pass) cancels a melee hit and strikes back"
        case commands.Defend():
            return f"{coming}, and Defending gives it Disadvantage"
    return f"{coming}, and it will do less harm from there"


def _describe_command(table: Table, command: Command) -> str:
    match command:
        case Order():
            return _describe_order(table, table.models[command.model], command)
        case commands.ChooseEdge(edge):
            return f"come in from the {edge}"
        case commands.Deploy(model):
            return f"deploy {table.models[model].name} on the mark"
        case commands.ChooseFirst(crews):
            return "go first" if crews else "let the Foes go first"
        case commands.FireCrits(abilities):
            return f"fire {listed(each.label for each in abilities) or 'no Ability'}"
        case commands.ShiftLocations(by):
            return f"shift the cards by {signed(by)}" if by else "leave the cards as they are"
        case commands.TakeShot(mover, along):
            return f"shoot {table.models[mover].name}, {inches(along)} into its move"
    return _COMMAND_PHRASES[type(command)]


def _describe_order(table: Table, model: Model, order: Order) -> str:
    match order:
        case Move(_, path, errands):
            phrases = (_describe_command(table, each.order) for each in errands)
            on_the_way = "".join(f", {each} on the way" for each in phrases)
            return f"move {inches(length(path))}{on_the_way}" if len(path) > 1 else "stay here"
        case commands.Attack(_, target):
            plan = plan_of(table, order)
            shoots = not isinstance(plan, AttackPlan) or plan.means.strike.shooting
            return f"{'shoot' if shoots else 'strike'} {table.models[target].name}"
        case commands.Drop(_, number):
            banked = isinstance(drop(table, model, number), Banked)
            bearers = (each.bearer.name for each in depots(table, model) if each.bearer)
            load = count(number, "carcass")
            return f"bank {load}" if banked else f"load {load} onto {next(bearers, 'the ground')}"
        case commands.EndTurn():
            return "end the Turn"
        case commands.Switch(_, slots, gear):
            held = [model.items[each].weapon.name for each in slots]
            held += [model.gear[each].gear.name for each in gear]
            return f"Switch to {listed(held) or 'bare hands'}"
        case commands.Recover(_, condition):
            return f"Recover from {condition.label}"
        case commands.UseGear() | commands.CastRitual():
            verb = "use" if isinstance(order, commands.UseGear) else "cast"
            on = f" on {table.models[order.on.model].name}" if order.on.model else ""
            return f"{verb} {power_for(table, order).name}{on}"
    whom = target_of(order)
    title = procedure_for(table, order).title
    return f"{title} ({table.models[whom].name})" if whom else title


def target_of(command: Command) -> str | None:
    """The Model that a command is aimed at."""
    match command:
        case commands.Attack(target=id) | commands.Charge(target=id) | commands.Aid(friend=id):
            return id
        case commands.SpotWeakness(target=id) | commands.Parry(against=id) | commands.TakeShot(id):
            return id
        case commands.UseGear(on=on) | commands.CastRitual(on=on):
            return on.model
    return None


_TIP = Tip(
    "Hint",
    "What the planner bot would do in your place, and why. It sees no dice. "
    "A personal best from this game is then marked.",
)
_UNAVAILABLE_TIP = Tip("Hint", "There is a Hint whenever the game is waiting for you to decide.")
_WIDTH, _BUTTON, _INK = 720, 112, theme.ARCANE
_ANCHORS = "midbottom", "midtop", "bottomleft", "bottomright", "topleft", "topright"
_TOP_MARGIN = 64
"""Left for the seat's name, and for the signs to Foes that are out of view."""


class _Hint(NamedTuple):
    """A Hint in words, with the callback that follows it."""

    words: str
    basis: str
    accept: Callback
    advice: Advice | None = None


class HintLayer(ScreenLayer):
    """Shows the Hint. No order is given until the person accepts one."""

    def __init__(
        self, director: Director, state: Interaction, debouncer: InputDebouncer, camera: Camera
    ) -> None:
        self._director, self._state, self._debouncer = director, state, debouncer
        self._camera = camera
        self._asked: tuple[Decision, Decision] | None = None
        """What the person was being asked when they wanted a Hint, and what the planner is."""
        self._hint: _Hint | None = None
        self._place: LastValueCache[Rect] = LastValueCache()

    @property
    def tools(self) -> Sequence[ToolButton]:
        callback, tip = (self._toggle, _TIP) if self._question else (None, _UNAVAILABLE_TIP)
        return [ToolButton("Hint", callback, pygame.K_F3, self._asked is not None, tip)]

    @property
    def hint(self) -> str:
        crew_name = self._director.bots.thinking
        return f"The planner is thinking for {crew_name}…" if crew_name else ""

    def cancel(self) -> bool:
        shown, self._asked, self._hint = self._asked is not None, None, None
        return shown

    def update(self, seconds: float) -> None:
        asking, question = self._director.asking, self._question
        if not self._asked or self._asked[0] is not asking or not question:
            self._asked = self._hint = None
            return
        if question != self._asked[1]:  # The person has picked another Model.
            self._asked, self._hint = (asking, question), None
        self._hint = self._hint or self._make_hint(asking, question)
        self._director.match.hinted |= self._hint is not None

    def draw_over(self, painter: OverlayPainter) -> None:
        if not self._hint or not (advice := self._hint.advice):
            return
        table = self._director.match.table
        for path in _paths(table, advice):
            painter.path(path, _INK, 3, dashed=True)
        marks = list(_marks(table, advice))
        for mark in marks:
            painter.halo(mark, _INK, 3, dashed=True)
        if marks:
            painter.label("Hint", marks[-1], _INK, key="hint", priority=LabelPriority.ORDER)

    def draw_panels(self, ui: UiContext, view: Rect) -> Sequence[Rect]:
        if not self._asked:
            return ()
        hint, width = self._hint, min(_WIDTH, view.width - 24)
        words, room = hint.words if hint else "The planner is thinking…", width - _BUTTON - 36
        tall = ui.height_of(words, room) + (20 if hint and hint.basis else 0)
        card = self._place_card(ui, Rect(0, 0, width, max(tall, 32) + 20), view)
        ui.panel(card, border=_INK)
        text = Rect(card.x + 12, card.centery - tall // 2, room, tall)
        ui.paragraph(words, text.move_to(height=0), 15, theme.INK if hint else theme.INK_DIM)
        if hint:
            ui.write(hint.basis, text.bottomleft, 13, theme.INK_DIM, anchor="bottomleft")
            box = Rect(0, 0, _BUTTON, 32).move_to(midright=(card.right - 12, card.centery))
            callback = None if self._debouncer.blocking else hint.accept
            ui.button(box, "Do it", callback, key=pygame.K_F4, style=ButtonStyle.PRIMARY)
        return [card]

    @property
    def _question(self) -> Decision | None:
        """The decision to put to the planner. A Turn is that of the picked Model."""
        asking, prompt = self._director.asking, self._state.prompt
        if isinstance(asking, Proposal):
            return self._director.match.decision
        if isinstance(asking, TakeTurn) and prompt and prompt.subject:
            picked = prompt.subject.id
            return TakeTurn(asking.crew, (picked,)) if picked in asking.models else asking
        return None if isinstance(asking, Refereeing) else asking

    def _toggle(self) -> None:
        asking, question = self._director.asking, self._question
        self._asked = (asking, question) if asking and question and not self._asked else None
        self._hint = None

    def _make_hint(self, asking: Decision, question: Decision) -> _Hint | None:
        table = self._director.match.table
        if isinstance(asking, Proposal) and asking.crew != question.crew:
            if has_load(table, asking.crew):
                return _Hint(f"{asking.no}: you have a load to bring home.", "", asking.decline)
            return _Hint(f"{asking.yes}: you have nothing left to bring home.", "", asking.accept)
        if not (advice := self._director.bots.planner.advice(table, question)):
            return None
        words = describe_advice(table, question, advice)
        if not isinstance(asking, Proposal):
            first, *rest = advice.commands
            orders = (each for each in rest if isinstance(each, Order))
            accept = partial(self._director.submit, first, *orders)
            return _Hint(words, describe_basis(advice), accept, advice)
        if fight_cost(table, question, advice.commands):
            return _Hint(f"{asking.yes}: a fight pays here.", words, asking.accept, advice)
        verdict = f"{asking.no}: there is better work than a fight."
        return _Hint(verdict, words, asking.decline, advice)

    def _place_card(self, ui: UiContext, card: Rect, view: Rect) -> Rect:
        """Places the card at the foot of the view, unless the head or a corner hides less."""
        table, camera = self._director.match.table, self._camera
        advice = self._hint.advice if self._hint else None
        crew = self._asked[0].crew if self._asked else None
        actor = self._state.prompt.subject if self._state.prompt else None
        acting = [actor] if actor and actor.on_table else []
        reach = [camera.box_of(Circle(e.at, e.radius + speed(table, e))) for e in acting]
        height = view.h - _TOP_MARGIN - keyboard_cursor.LEGEND_SPACE
        room = Rect(view.x + 12, view.y + _TOP_MARGIN, view.w - 24, height)

        def hidden(box: Rect) -> list[int]:
            covers = ui.pixels(box.inflate(40, 40)).collidepoint
            marked = [each.centre for each in _marks(table, advice)] if advice else []
            own = [each.at for each in table.standing if each.side == crew]
            others = [each.at for each in table.standing if each.side != crew]
            counts = [sum(map(covers, map(camera.to_screen, at))) for at in (marked, own, others)]
            return [*counts[:2], overlap_area(ui.pixels(box), reach), counts[2]]

        places = (card.move_to(**{at: getattr(room, at)}) for at in _ANCHORS)
        subject = table, advice, crew, actor, camera.view, card.size, room, ui.scale
        return self._place.get(subject, lambda: min(places, key=hidden))


def _paths(table: Table, advice: Advice) -> Iterator[Path]:
    right, bottom = table.terrain.width, table.terrain.height
    for command in advice.commands:
        match command:
            case commands.Move(path=path) | commands.Charge(path=path) if len(path) > 1:
                yield path
            case commands.ChooseEdge(Edge.NORTH | Edge.SOUTH as edge):
                y = 0.5 if edge is Edge.NORTH else bottom - 0.5
                yield (0, y), (right, y)
            case commands.ChooseEdge(edge):
                x = 0.5 if edge is Edge.WEST else right - 0.5
                yield (x, 0), (x, bottom)


def _marks(table: Table, advice: Advice) -> Iterator[Circle]:
    """Yields circles for where the advice leads and what it targets, the main one last."""
    for command in advice.commands:
        match command:
            case commands.Move(model, path=path) | commands.Charge(model, path=path):
                yield Circle(path[-1], table.models[model].radius)
            case commands.StampHerd(at):
                yield Circle(at, 1.5)
            case commands.MarkCamp(at) | commands.Deploy(_, at):
                yield Circle(at, 0.5)
            case commands.Harvest(token=id) | commands.Scavenge(token=id):
                yield from (each.base for each in table.tokens if each.id == id)
            case commands.UseGear(on=on) | commands.CastRitual(on=on):
                yield from (Circle(at, 1) for at in on.points)
        if whom := target_of(command):
            yield table.models[whom].base
    if advice.whom:
        yield table.models[advice.whom].base
    if advice.where:
        yield Circle(advice.where, 0.5)
