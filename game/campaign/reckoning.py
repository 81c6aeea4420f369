"""The reckoning of a hunt: haul, Renown, the Adversary, wounds, scars and deaths (L3, L5-L11)."""

from game.campaign import hunters, threats, village
from game.campaign.hunt_report import HunterReport, HuntReport
from game.campaign.state import (
    CampaignEvent,
    CampaignOutcome,
    Expedition,
    Hunter,
    HunterId,
    HunterStatus,
    HuntKind,
    NewsKind,
    Possession,
    VillageThreat,
)
from game.campaign.transaction import Transaction
from game.campaign.wording import foe_name, item_effects, item_name, scar_effects
from game.content.definitions import PurchaseKind
from game.model.table_state import ScoreItem
from game.model.terms import Role, Stat, Tier
from game.records.text_format import count, listed, signed
from game.rules import AdversaryFate

RU_PER_RENOWN = 50
DEAD_ON, DEAD_ON_ALONE = 3, 6
"""L9: the highest d10 on which a fallen Cazador dies, with a Friend alive and with none."""


def reckon(change: Transaction, hunt: Expedition, report: HuntReport) -> None:
    """Applies a hunt's result, one event at a time. Last week's wounds have healed by then."""
    earned = sum(item.ru for item in report.score)
    unpaid = 0
    if hunt.offer.kind is HuntKind.WILD:
        _haul(change, max(earned, 0))
    elif hunt.offer.kind is HuntKind.THREAT:
        unpaid = _renown(change, report, earned)
    if hunt.offer.kind is HuntKind.GUARDIAN:
        _reckon_guardian(change, hunt.offer.adversary, report)
    elif threat := change.campaign.threat(hunt.offer.adversary):
        _reckon_threat(change, threat, report)
    went = list(zip(hunt.party, report.hunters, strict=False))
    for id, each in went:
        _record_kills(change, id, each, hunt.offer.adversary)
    _serious_wounds(change, [id for id, each in went if each.tier is Tier.SERIOUS])
    for id, each in sorted(went, key=lambda pair: list(Tier).index(pair[1].tier)):
        _casualty(change, change.campaign.hunters[id], each, report)
    if unpaid:
        _lose_companion(change, unpaid)


def give_scar(change: Transaction, id: HunterId, scar_id: str) -> None:
    hunter, scar = change.campaign.hunters[id], change.campaign.content.story.scars[scar_id]
    change.update_hunter(id, scars=(*hunter.scars, scar_id))
    change.add_history(id, f"Took a scar: {scar.name}.")


def _itemised(score: tuple[ScoreItem, ...]) -> tuple[str, ...]:
    return tuple(
        f"{item.reason}{f' ×{item.count}' * (item.count > 1)}: {signed(item.ru)}" for item in score
    )


def _renown(change: Transaction, report: HuntReport, earned: int) -> int:
    """L10: adds a threat hunt's Renown. Returns the part of a loss that the Pack cannot pay."""
    renown = max(earned, -change.campaign.renown)
    title, details = f"{signed(earned)} Renown", _itemised(report.score)
    change.emit(CampaignEvent(NewsKind.RENOWN, title, report.summary, details, renown=renown))
    return renown - earned


def _haul(change: Transaction, ru: int) -> None:
    title = f"{ru} RU for the Stores" if ru else "Nothing for the Stores"
    renown = ru // RU_PER_RENOWN
    details = [f"The Stores now hold {change.campaign.stores + ru} RU."]
    details += [f"{signed(renown)} Renown: 1 for each {RU_PER_RENOWN} RU."] if renown else []
    change.emit(CampaignEvent(NewsKind.HAUL, title, "", tuple(details), stores=ru, renown=renown))


def _adversary_beaten(
    change: Transaction, id: str, fate: AdversaryFate, details: tuple[str, ...]
) -> None:
    campaign = change.campaign
    line = change.dice("falls").pick(campaign.content.story.lines[id].falls)
    text = (
        line if fate is AdversaryFate.KILLED else "Half the village comes out to see it hauled in."
    )
    title = f"{foe_name(campaign, id, capital=True)}, {fate}"
    change.update(beaten=(*campaign.beaten, id))
    change.emit(CampaignEvent(NewsKind.THREAT_BEATEN, title, text, details, adversary=id))
    for trophy in campaign.content.trophies.values():
        if trophy.adversary == id:
            _win_item(change, campaign.content.weapon_or_gear(trophy.id), trophy.text, id)


def _win_item(change: Transaction, item: Possession, text: str, adversary: str) -> None:
    campaign = change.campaign
    change.update(stash=(*campaign.stash, item), won=(*campaign.won, item))
    is_artifact = item.kind is PurchaseKind.ARTIFACT
    title = f"{'An artifact' if is_artifact else 'A trophy'}: {item_name(campaign, item)}"
    details = [item_effects(campaign, item)]
    details += [] if campaign.outcome else ["Open The Pack to give it to a hunter."]
    change.emit(CampaignEvent(NewsKind.TROPHY, title, text, tuple(details), adversary=adversary))


def _reckon_threat(change: Transaction, threat: VillageThreat, report: HuntReport) -> None:
    campaign, id = change.campaign, threat.adversary
    foe, artifact = campaign.content.foes[id], threat.artifact if report.objective_met else ""
    if report.adversary is not AdversaryFate.ALIVE:
        change.update(threats=tuple(each for each in campaign.threats if each.adversary != id))
        _adversary_beaten(change, id, report.adversary, ("That threat is ended.",))
    elif report.adversary_wounds:
        wounds, full = threats.healed(foe, report.adversary_wounds), foe.stats[Stat.WND]
        delay = threats.OBJECTIVE_DELAY if report.objective_met else 0
        change.update_threat(id, wounds=wounds, countdown=threat.countdown + delay)
        details = [f"Heals to {full - wounds.lost} of {full} Wounds."] if wounds.lost else []
        details += [threats.DELAY_TEXT] if delay else []
        text = "Blood leads away over the snow." if wounds.lost else "You have not left a mark."
        title = f"{foe_name(campaign, id, capital=True)}, still loose"
        event = CampaignEvent(NewsKind.THREAT_LIVES, title, text, tuple(details), adversary=id)
        change.emit(event, is_news=bool(details))
    if artifact:
        change.update_threat(id, artifact="")
        text = "It lay among the bones, and no rust had touched it."
        _win_item(change, Possession(PurchaseKind.ARTIFACT, artifact), text, id)


def _reckon_guardian(change: Transaction, id: str, report: HuntReport) -> None:
    campaign = change.campaign
    if report.adversary is not AdversaryFate.ALIVE:
        change.update(outcome=CampaignOutcome.WON)
        _adversary_beaten(change, id, report.adversary, ())
        if prize := campaign.content.scenarios[HuntKind.GUARDIAN].prize:
            text = "It was under the beast all along, point upward."
            _win_item(change, Possession(PurchaseKind.ARTIFACT, prize.id), text, id)
        return
    foe = campaign.content.foes[id]
    line = change.dice("raid").pick(campaign.content.story.lines[id].raids)
    wounds = threats.healed(foe, report.adversary_wounds or campaign.guardian_wounds)
    change.update(guardian_wounds=wounds)
    full = foe.stats[Stat.WND]
    details = "A Hearth is put out.", f"It heals to {full - wounds.lost} of {full} Wounds."
    title = f"{foe_name(campaign, id, capital=True)} follows you home"
    change.emit(CampaignEvent(NewsKind.HEARTH_OUT, title, line, details, adversary=id, hearths=-1))


def _record_kills(change: Transaction, id: HunterId, report: HunterReport, adversary: str) -> None:
    hunter = change.campaign.hunters[id]
    change.update_hunter(id, hunts=hunter.hunts + 1, kills=hunter.kills + report.kills)
    if report.slew_adversary:
        change.update_hunter(id, slew=(*hunter.slew, adversary))
        change.add_history(id, f"Killed {foe_name(change.campaign, adversary)}.")


def _casualty(change: Transaction, hunter: Hunter, own: HunterReport, report: HuntReport) -> None:
    name, id = hunter.name, hunter.id
    if own.tier is Tier.DEAD:
        _fallen(change, hunter, own, report)
    elif own.tier is Tier.CRITICAL:
        change.update_hunter(id, wound=Tier.CRITICAL)
        title = f"{name} is critically wounded"
        details = () if change.campaign.outcome else ("Must rest next week.",)
        scarred = hunter.is_person and len(hunter.scars) < len(change.campaign.content.story.scars)
        change.emit(CampaignEvent(NewsKind.WOUND, title, "", details, id), is_news=not scarred)
        _roll_scars(change, id, int(scarred), ("Critically wounded.", *details))


def _serious_wounds(change: Transaction, ids: list[HunterId]) -> None:
    """L7: one piece of news for all who are seriously wounded."""
    if not ids or change.campaign.outcome:
        return
    lowered = -hunters.UNRESTED_WOUND.stats[Stat.WND]
    effect = f"Next week: stay home, or hunt with {lowered} fewer Wounds."
    if village.heals_serious(change.campaign):
        effect = "Stitched up by the healer, and fit for next week."
    else:
        for id in ids:
            change.update_hunter(id, wound=Tier.SERIOUS)
    names = listed(change.campaign.hunters[id].name for id in ids)
    title = f"{names} {'is' if len(ids) == 1 else 'are'} seriously wounded"
    change.emit(CampaignEvent(NewsKind.WOUND, title, "", (effect,), ids[0]))


def _fallen(change: Transaction, hunter: Hunter, own: HunterReport, report: HuntReport) -> None:
    """L9: a Companion is dead, and a Cazador rolls."""
    by = f" by {own.felled_by}" if own.felled_by else ""
    where, details = f" at {report.place}" if report.place else "", []
    if hunter.role is Role.CAZADOR:
        alone = all(each.tier is Tier.DEAD for each in report.hunters)
        dead_on, roll = DEAD_ON_ALONE if alone else DEAD_ON, change.dice("death", hunter.id).d(10)
        details.append(f"Rolled {roll} on a d10: dead on 1–{dead_on}.")
        if roll > dead_on:
            change.update_hunter(hunter.id, wound=Tier.CRITICAL)
            change.add_history(hunter.id, f"Struck down{by}{where}, and lived.")
            text = (
                "Crawled home two nights later." if alone else "Carried home, and still breathing."
            )
            rest = "" if change.campaign.outcome else ", and must rest next week"
            details.append(f"Takes two scars{rest}.")
            title = f"{hunter.name} lives"
            change.emit(CampaignEvent(NewsKind.WOUND, title, text, tuple(details), hunter.id))
            _roll_scars(change, hunter.id, 2)
            return
    change.update_hunter(hunter.id, status=HunterStatus.DEAD)
    change.add_history(hunter.id, end := f"Killed{by}{where}.")
    hunter = change.campaign.hunters[hunter.id]
    details.append(f"{end} {count(hunter.hunts, 'hunt')}, {count(hunter.kills, 'kill')}.")
    if winnings := [each for each in hunters.possessions(hunter) if each in change.campaign.won]:
        names = listed(f"the {item_name(change.campaign, each)}" for each in winnings)
        details.append(f"Lost with the body: {names}.")
    title = f"{hunter.name} is dead"
    change.emit(CampaignEvent(NewsKind.DEATH, title, hunter.character, tuple(details), hunter.id))


def _roll_scars(
    change: Transaction, id: HunterId, number: int, wound: tuple[str, ...] = ()
) -> None:
    """L8: gives scars. The news of one also tells of the `wound` that left it."""
    dice, scars = change.dice("scar", id), change.campaign.content.story.scars
    for _ in range(number):
        hunter = change.campaign.hunters[id]
        if unused := [each for each in scars.values() if each.id not in hunter.scars]:
            scar = dice.pick(unused)
            give_scar(change, id, scar.id)
            title = f"{hunter.name} has a scar: {scar.name}"
            details = (scar_effects(scar), *([" ".join(wound)] if wound else []))
            change.emit(CampaignEvent(NewsKind.SCAR, title, scar.text, details, id))


def _lose_companion(change: Transaction, unpaid: int) -> None:
    """L10: the newest Companion leaves a Pack that cannot pay a loss of Renown."""
    if companions := [each for each in change.campaign.pack if each.role is Role.COMPANION]:
        hunter = companions[-1]
        hunters.send_away(change, hunter, "Left a Pack that had lost its name.")
        title, text = f"{hunter.name} leaves", "There are better Packs to die in."
        details = (f"{unpaid} Renown could not be paid.",)
        change.emit(CampaignEvent(NewsKind.DEPARTURE, title, text, details, hunter.id))
