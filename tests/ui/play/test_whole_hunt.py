"""A whole Wild Hunt takes few clicks, for a player who looks at the table and asks for no Hint."""

from math import dist

import pygame

from game.host.auto_answers import Purpose
from game.host.user_data.settings import Settings
from game.model.commands import Recover, Reload
from game.model.events import Scored
from game.model.terms import Role
from game.rules.queries.carcasses import depots, room_for_carcasses
from game.rules.queries.sides import distance, hostiles
from game.ui.play.prompts.group import GroupPrompt
from game.ui.play.prompts.turn import TurnPrompt
from tests.ui.play_driver import PlayDriver

MOST_INPUTS = 90
ABOUT_PAR = 0.9
FOE_RANGE, AT_HAND, WORTH_FETCHING = 9, 6, 16
"""Inches."""
CARRY, ALERT = 0.5, 6
"""The inches of walk that an inch from camp is as bad as, and that an Alert herd is."""
TICKS_FOR_A_KILL = 5
"""To strike, Harvest and unload."""
TICKS_TO_HIDE = 5
"""To Hide, close in and strike."""


class Player(PlayDriver):
    """Fights what is on it, fetches what is dead, and otherwise stalks a herd near camp.

    As a group it Hides sooner than be noticed, and it sends a half-full Mule home.
    It watches the animations, and counts every click and key, those for the camera too.
    """

    inputs = hid_in = sent_in = 0

    def frame(self, *events, **how):
        self.inputs += sum(e.type in (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN) for e in events)
        super().frame(*events, **how)

    def play(self):
        while self.inputs <= MOST_INPUTS:
            self.wait_until(lambda: not self.playing or self.screen.director.asking, 900, step=1)
            if not self.playing:
                return
            self.wait(0.6, step=0.6)
            self.decide()

    def decide(self):
        if self.can("Do it all for me"):
            self.click("Do it all for me")
        elif not isinstance(self.prompt, TurnPrompt):
            self.press("return" if self._has_key("return") else "1")
        elif self.can("Back"):
            self.press("1")
        elif self.prompt.subject.role is Role.PACK_ANIMAL:
            self.click("To camp" if self.prompt.subject.load else "Follow us")
        elif isinstance(self.prompt.step, GroupPrompt):
            self.lead_group(self.prompt.subject)
        else:
            self.take_turn(self.prompt.subject)

    def lead_group(self, model):
        if self.tries(self.foe_near(model)) or self.tries(self.carcass_for(model)):
            return
        quarry = self.quarry_for(model)
        if quarry and self.would_be_noticed(quarry) and self.may_hide():
            self.hid_in = self.round
            self.click("All Hide")
        elif not self.tries(quarry):
            self.click("All wait")

    def would_be_noticed(self, quarry):
        self.hover(quarry.at)
        return "would notice" in self.prompt.step.planned.detail

    def may_hide(self):
        """Once in a Round, and early enough in it to strike before the herds run."""
        early = self.table.round_end - self.table.clock.now >= TICKS_TO_HIDE
        return early and self.hid_in != self.round and self.can("All Hide")

    @property
    def round(self):
        return self.table.when(self.table.clock.now)[0]

    def take_turn(self, model):
        step, foe = self.prompt.step, self.foe_near(model)
        if foe and step.planner.plan_strike(foe) and self.tries(foe):
            return
        carcass = self.carcass_for(model)
        at_hand = carcass and dist(carcass.at, model.at) < AT_HAND
        if not (at_hand or model.load) and self.tries(self.best_shot(model)):
            return
        if not step.buttons.offers[Recover].refusal:
            self.press("v")
        elif not self.tries(carcass) and not self.tries_to_unload(model):
            self.hunt(model)

    def hunt(self, model):
        """The crew sets out together, and after that each hunts for itself."""
        if mule := self.mule_to_send_home():
            self.tap(mule.at)
        elif not (quarry := self.quarry_for(model)):
            self.press("w")
        elif not self.prompt.step.buttons.offers[Reload].refusal:
            self.press("r")
        elif self.table.clock.now == 1 and self.can("Together"):
            self.click("Together")
        elif not self.tries(quarry):
            self.press("space")

    def mule_to_send_home(self):
        """The Mule, once in a Round, if it is half full and nobody has more for it."""
        crew = [each for each in self.table.standing if each.is_crew]
        mule = next((each for each in crew if each.role is Role.PACK_ANIMAL), None)
        order = mule and self.match.auto_answers.orders.get(mule.id)
        awaited = self.table.carcasses or any(each.load for each in crew if each != mule)
        follows = order and order.purpose is Purpose.FOLLOW
        if follows and mule.load >= 2 and not awaited and self.sent_in != self.round:
            self.sent_in = self.round
            return mule
        return None

    def best_shot(self, model):
        animals = [
            e for e in self.table.standing if e.is_animal and distance(self.table, model, e) < 14
        ]
        plans = [each.plan for each in map(self.prompt.step.planner.plan_strike, animals) if each]
        return max(plans, key=lambda each: each.kill_chance).target if plans else None

    def tries_to_unload(self, model):
        nearest = min(depots(self.table, model), key=lambda each: each.walk_from(model.base))
        return model.load and self.tries_at(nearest.place.centre)

    def tries(self, thing):
        return thing is not None and self.tries_at(thing.at)

    def tries_at(self, at):
        """Points at a place, and clicks if the table shows that something would come of it."""
        self.hover(at)
        planned = self.prompt.step.planned
        if shown := bool(planned.orders or planned.assigned):
            self.tap(at)
        return shown

    def foe_near(self, model):
        foes = [e for e in hostiles(self.table, model) if e.is_foe and e.role is not Role.ADVERSARY]
        near = [each for each in foes if distance(self.table, model, each) < FOE_RANGE]
        return min(near, key=lambda each: each.wounds_left, default=None)

    def carcass_for(self, model):
        """The nearest in plain view to which no line is drawn already."""
        taken = {order.token for order in self.match.auto_answers.orders.values()}
        free = [
            each
            for each in self.table.carcasses
            if each.id not in taken
            and dist(each.at, model.at) < WORTH_FETCHING
            and all(dist(each.at, m.at) > m.radius + 0.2 for m in self.table.standing if m != model)
        ]
        has_room = room_for_carcasses(self.table, model)
        return min(free, key=lambda e: dist(e.at, model.at), default=None) if has_room else None

    def quarry_for(self, model):
        if self.table.scenario.last_tick - self.table.clock.now < TICKS_FOR_A_KILL:
            return None
        animals = (each for each in self.table.standing if each.is_animal)
        camp = self.table.crews[model.side].camp

        def effort(animal):
            walk = distance(self.table, model, animal) + CARRY * dist(animal.at, camp)
            return walk + ALERT * animal.is_alert

        return min(animals, key=effort, default=None)


def play(seed):
    """Plays from the title to the result. The count starts as the hunt begins."""
    player = Player(settings=Settings(speed=100, reduced_motion=True))
    player.click("New Hunt")
    player.click("Seed")
    for _ in range(8):
        player.press("backspace")
    player.type(str(seed))
    player.inputs = 0
    player.click("Begin the hunt")
    player.play()
    return player


def test_a_whole_wild_hunt_is_played_to_about_par_in_90_clicks_and_keys():
    player = play(seed=1)

    (score,) = (each for each in player.match.events if isinstance(each, Scored))
    par = player.table.scenario.par[player.table.crews[score.crew].stance]
    assert player.inputs <= MOST_INPUTS
    assert score.total >= ABOUT_PAR * par
    assert player.match.setup.seed == 1
    assert not player.match.hinted
    assert player.sees(str(score.total))
    assert all(player.sees(item.reason) for item in score.items)
    assert player.can("Same hunt again")
