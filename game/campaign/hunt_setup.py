"""The `Setup` of an offered hunt, made only from what the campaign holds (L3-L8)."""

from msgspec.structs import replace

from game.campaign import hunters, village
from game.campaign.state import Campaign, Expedition, HuntKind, HuntOffer, Twist
from game.campaign.wording import TWIST_TEXT, WOLF_PACK, foe_name
from game.content.maps import load_map
from game.model.maps import Map
from game.model.profiles import Profile
from game.model.setup import CrewSetup, OldWounds, Pack, PackMember, Scenario, Setup
from game.model.terms import Stat
from game.rules import objective_content

RIVAL_BOT = "greedy"
PRIZE_BEAST = "campaign/prize-beast"
DOZEN = "dozen"
DOZEN_PER_HEARTH = {Stat.PROW: 1, Stat.WND: 6}
_DOZEN_BASE_HEARTHS = 2
"""The lit Hearths with which the Dozen are as their profile has them."""
_MOST_HERDS = 12


def table_of(offer: HuntOffer) -> Map:
    """An offer's table. Generating it takes a moment."""
    return load_map(offer.map)


def old_wounds(campaign: Campaign, offer: HuntOffer) -> OldWounds:
    """The Wounds that an offer's Adversary has lost already."""
    if offer.kind is HuntKind.GUARDIAN:
        return campaign.guardian_wounds
    threat = campaign.threat(offer.adversary)
    return threat.wounds if threat else OldWounds()


def scenario_of(campaign: Campaign, offer: HuntOffer) -> Scenario:
    """An offer's scenario, with its Foes, Objective and twist."""
    content, wounds = campaign.content, old_wounds(campaign, offer)
    usual = content.scenarios[offer.kind]
    minions, weapons = objective_content(offer.objective)
    scenario = replace(
        usual,
        goal=_goal(campaign, offer),
        adversary=content.foes.get(offer.adversary),
        adversary_wounds=wounds if wounds.lost else None,
        objective=offer.objective,
        objective_minions={id: usual.objective_minions[id] for id in sorted(minions)},
        objective_weapons={id: usual.objective_weapons[id] for id in sorted(weapons)},
    )
    match offer.twist:
        case Twist.FOG | Twist.GALE:
            return replace(scenario, rules=(*scenario.rules, str(offer.twist)))
        case Twist.WOLF_PACK:
            wolves = content.scenarios[HuntKind.WILD].minions[:1] * WOLF_PACK
            return replace(scenario, minions=scenario.minions + wolves)
        case Twist.PRIZE_BEAST:
            herd = scenario.herds[0]
            led = (content.foes[PRIZE_BEAST], *herd[1:])
            return replace(scenario, herds=(led, *[herd] * _MOST_HERDS))
    return scenario


def _goal(campaign: Campaign, offer: HuntOffer) -> tuple[str, ...]:
    """The scenario's lines for a newcomer, with what this hunt means for the village."""
    usual = campaign.content.scenarios[offer.kind].goal
    if offer.kind is HuntKind.GUARDIAN:
        return (f"Kill {foe_name(campaign, offer.adversary)}, and spring comes.", *usual[1:])
    if offer.kind is HuntKind.THREAT:
        return usual
    sentences = [f"{offer.twist.label}: {TWIST_TEXT[offer.twist]}"] if offer.twist else []
    if offer.adversary:
        sentences.append(f"Beware {foe_name(campaign, offer.adversary)}.")
    if (short := village.ration(campaign) - campaign.stores) > 0:
        sentences.append(f"Bring home {short} RU, or a Hearth goes out.")
    return (*usual[:-1], " ".join([*sentences, "The dead stay dead."]))


def dozen_profile(campaign: Campaign) -> Profile:
    """L5: the villagers, stronger for each Hearth that is lit."""
    usual = campaign.content.recruits[DOZEN].unarmoured
    more = campaign.hearths - _DOZEN_BASE_HEARTHS
    stats = {stat: n + more * DOZEN_PER_HEARTH.get(stat, 0) for stat, n in usual.stats.items()}
    stats[Stat.WND] = max(stats[Stat.WND] + campaign.dozen_wounds, 1)
    return replace(usual, stats=stats)


def hunt_setup(campaign: Campaign, hunt: Expedition | None = None) -> Setup:
    """The set-up of a hunt, or of the one that has been taken. The Pack is its first crew."""
    hunt = hunt or campaign.hunt
    if hunt is None:
        raise ValueError("no hunt has been taken")
    party = [campaign.hunters[id] for id in hunt.party]
    members = [PackMember(h.name, hunters.profile_of(campaign, h), h.player) for h in party]
    if hunt.offer.kind is HuntKind.GUARDIAN:
        dozen, players = dozen_profile(campaign), [each.player for each in party]
        with_fewest = min(range(1, campaign.players + 1), key=players.count)
        members.append(PackMember(dozen.name, dozen, with_fewest))
    pack = Pack(campaign.pack_name, tuple(members))
    crews = [CrewSetup(campaign.village, pack, tactic=hunt.tactic)]
    if hunt.offer.twist is Twist.RIVAL_CREW:
        rival = campaign.content.rival
        renamed = tuple(replace(each, name=f"Rival {each.name}") for each in rival.members)
        crews.append(CrewSetup("Rivals", replace(rival, members=renamed), livery=1))
    table = table_of(hunt.offer)
    return Setup(
        scenario=scenario_of(campaign, hunt.offer),
        map=table.label,
        terrain=table.terrain,
        crews=tuple(crews),
        seed=hunt.offer.seed,
    )


def hunt_seats(setup: Setup, bot: str | None = None) -> list[str | None]:
    """The seats for `Match.new`: the players' or this bot's, and then any rival's."""
    return [bot, *[RIVAL_BOT] * (len(setup.crews) - 1)]
