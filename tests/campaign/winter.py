"""A campaign that a test lays out and plays, with made-up reports in place of hunts."""

import pytest
from msgspec.structs import replace

from game.campaign import commands, offers
from game.campaign.engine import advance
from game.campaign.hunt_report import HunterReport, HuntReport
from game.campaign.start import USUAL_PACK, new_campaign
from game.campaign.state import HuntKind, Phase
from game.content.catalogue import shipped
from game.model.errors import IllegalCommandError
from game.model.setup import OldWounds
from game.model.table_state import ScoreItem
from game.model.terms import Tier
from game.rules import AdversaryFate

INES, BRAM, SOL, WREN, MULE = range(5)
SON = "wandering-son"


class Winter:
    """The Greywater Hunters in week 1, with round figures, so that tuning moves no test's answer.

    It has 5,000 RU, eats 200 and 10 more each week, and has no events unless they are asked for.
    """

    def __init__(self, seed=1, packs=(USUAL_PACK,), events=False, known=None, **changes):
        known = known or shipped()
        new = new_campaign(known, [known.drafts[each] for each in packs], seed)
        level = replace(new.difficulty, ration=200, ration_growth=10, arrivals=(1, 3, 5, 7, 8))
        story = new.content.story if events else replace(new.content.story, events={})
        content = replace(new.content, story=story)
        self.now = replace(new, difficulty=level, content=content, stores=5000, news=())
        self.set(**changes)

    def set(self, **changes):
        self.now = replace(self.now, **changes)

    def set_threat(self, **changes):
        self.set(threats=(replace(self.now.threats[0], **changes), *self.now.threats[1:]))

    def set_hunter(self, id, **changes):
        hunters = (replace(h, **changes) if h.id == id else h for h in self.now.hunters)
        self.set(hunters=tuple(hunters))

    def set_offer(self, index, **changes):
        changed = (
            replace(o, **changes) if n == index else o for n, o in enumerate(self.now.offers)
        )
        self.set(offers=tuple(changed))

    def do(self, command):
        """Gives a command, reads any news, and returns the events."""
        self.now, events = advance(self.now, command)
        if self.now.phase is Phase.NEWS:
            self.now, _ = advance(self.now, commands.ReadNews(everything=True))
        return events

    def refusal(self, command):
        with pytest.raises(IllegalCommandError) as refused:
            advance(self.now, command)
        return str(refused.value)

    def rest(self):
        return self.do(commands.Rest())

    def set_out(self, kind="wild-hunt", party=None):
        index = next(n for n, each in enumerate(self.now.offers) if each.kind == kind)
        self.do(commands.SetOut(index, party or offers.usual_party(self.now, HuntKind(kind))))

    def report(self, score=0, tiers=None, met=False, fate="alive", damage=None, lost=None):
        hunt = self.now.hunt
        wounds = OldWounds(sum(damage), damage) if damage else lost and OldWounds(lost)
        if hunt.offer.kind is HuntKind.THREAT and not wounds:
            wounds = self.now.threat(hunt.offer.adversary).wounds
            locations = self.now.content.foes[hunt.offer.adversary].locations
            wounds = replace(wounds, damage=wounds.damage or (0,) * len(locations))
        return HuntReport(
            seed=hunt.offer.seed,
            score=(ScoreItem("Made up", 1, score),),
            hunters=tuple(HunterReport(Tier((tiers or {}).get(id, "unhurt"))) for id in hunt.party),
            objective_met=met,
            adversary=AdversaryFate(fate),
            adversary_wounds=wounds or None,
        )

    def hunt(self, kind="wild-hunt", party=None, **result):
        """Takes the first offer of a kind, and returns the events of its result."""
        self.set_out(kind, party)
        return self.do(commands.FinishHunt(self.report(**result)))

    def reach_the_guardian(self):
        self.set(week=9, threats=(), coming=())
        self.rest()

    def __getitem__(self, id):
        return self.now.hunters[id]


def kinds(events):
    return [str(each.kind) for each in events]
