"""Starts a campaign: its difficulty, its copy of the content and its first Pack (L1, L6, L14)."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.campaign import hunters, village, weeks
from game.campaign.hunt_setup import PRIZE_BEAST
from game.campaign.state import (
    GUARDIAN_WEEK,
    HEARTHS,
    Campaign,
    CampaignContent,
    CampaignDifficulty,
    CampaignEvent,
    HuntKind,
    NewsKind,
    RaidTarget,
    VillageThreat,
)
from game.campaign.transaction import Transaction, dice_for
from game.campaign.wording import PRIZE_BEAST_VALUE
from game.content.catalogue import Catalogue
from game.content.definitions import PurchaseKind
from game.content.io.source_location import SourceLocation
from game.content.packs.draft import DraftMember, PackDraft
from game.content.packs.legality import refusal
from game.model.errors import BadInputError
from game.model.profiles import Profile, Threat
from game.model.setup import MOST_PLAYERS, RANDOM_OBJECTIVE, Scenario
from game.model.terms import Role, Stat
from game.rules import objective_content
from game.rules.scenarios.adversary_hunt import COMPANIONS

DIFFICULTIES = {
    each.id: each
    for each in (
        CampaignDifficulty(
            id="mild",
            name="Mild",
            description="Full barns, and time between threats.",
            stores=500,
            ration=120,
            ration_growth=10,
            arrivals=(1, 3, 5, 7, 8),
            guardian_wounds=20,
            guardian_attack=2,
        ),
        CampaignDifficulty(
            id="hard",
            name="Hard",
            description="One Pack cannot do everything.",
            stores=350,
            ration=140,
            ration_growth=15,
            arrivals=(1, 2, 4, 6, 7),
            guardian_wounds=35,
            guardian_attack=3,
        ),
        CampaignDifficulty(
            id="bitter",
            name="Bitter",
            description="Thin Stores, and no week to spare.",
            stores=300,
            ration=150,
            ration_growth=20,
            arrivals=(1, 2, 4, 5, 7),
            guardian_wounds=40,
            guardian_attack=4,
        ),
    )
}
"""By id, the easiest first."""
USUAL_DIFFICULTY = "hard"
USUAL_PACK = "greywater-hunters"

_MOST_THREATS = 5
_ARTIFACTS = "", "shield-of-ajax", "helm-of-hector", "standard-of-the-ninth", ""
"""L11: what each threat holds, in the order in which they come."""
_OPTIONS = "wary-herds", "heavy-loads", "tells", "outnumbered", "scars"
_RIVAL_PACK = "coursers"
_MULE = "mule"


def new_campaign(
    known: Catalogue,
    packs: Sequence[PackDraft],
    seed: int,
    difficulty: str = USUAL_DIFFICULTY,
    iron: bool = False,
) -> Campaign:
    """Starts a campaign with a player for each Cazador of the Packs, or raises BadInputError.

    Each keeps as many of its Companions as S1 allows, and the Pack is given a Mule.
    """
    level = SourceLocation("difficulty").look_up(difficulty, DIFFICULTIES, "difficulty")
    for pack in packs:
        if reason := pack_refusal(pack):
            raise BadInputError(pack.name, reason)
    members, order = _first_members(packs), _threat_order(known, seed)
    content = _copy_content(known, packs, order, level)
    raids = RaidTarget.STORES, RaidTarget.HEARTH
    campaign = Campaign(
        village=dice_for(seed, "village").pick(known.story.villages),
        pack_name=packs[0].name,
        seed=seed,
        difficulty=level,
        iron=iron,
        players=max(each.player for each in members),
        stores=level.stores,
        coming=tuple(
            VillageThreat(adversary=foe.id, raid=raids[n % 2], artifact=_ARTIFACTS[n])
            for n, foe in enumerate(order)
        ),
        content=content,
    )
    change = Transaction(campaign)
    for member in members:
        hunters.add_hunter(change, member, "Came with the first snow.")
    hunters.add_recruit(change, _MULE, 1, "Came with the first snow.")
    change.emit(_opening(campaign))
    weeks.begin_week(change)
    return change.campaign


def pack_refusal(pack: PackDraft) -> str | None:
    """Why a campaign cannot start with a Pack, as a sentence."""
    if pack.veteran:
        return "A campaign starts with new Cazadores, not veterans."
    carried = (id for each in pack.members for id in (*each.weapons, *each.gear, *each.artifacts))
    if not all(map(pack.definitions.is_for_sale, carried)):
        return "A campaign starts with no artifact or trophy."
    return refusal(pack)


def _first_members(packs: Sequence[PackDraft]) -> list[DraftMember]:
    """L6: each Cazador, with its Companions by S1, numbered by player."""
    led = [
        (pack, each) for pack in packs for each in pack.members if pack.role(each) is Role.CAZADOR
    ]
    if not 1 <= len(led) <= MOST_PLAYERS:
        raise BadInputError("players", f"a campaign is for 1 to {MOST_PLAYERS}, not {len(led)}")
    members = []
    for player, (pack, cazador) in enumerate(led, start=1):
        own = [each for each in pack.members if each.player == cazador.player]
        companions = [each for each in own if pack.role(each) in (Role.COMPANION, Role.BEAST)]
        kept = cazador, *companions[: max(COMPANIONS[len(led)])]
        members += [replace(each, player=player) for each in kept]
    return members


def _threat_order(known: Catalogue, seed: int) -> list[Profile]:
    """L3: five of the Adversaries that have lines, in order of danger, the unrated last."""
    foes = [known.profiles[id] for id in known.story.lines if known.profiles[id].gambits]
    dice = dice_for(seed, "threats")
    while len(foes) > _MOST_THREATS:
        foes.remove(dice.pick(foes))
    dangers = list(Threat)
    return sorted(foes, key=lambda f: dangers.index(f.rating.threat) if f.rating else len(dangers))


def _copy_content(
    known: Catalogue, packs: Sequence[PackDraft], order: list[Profile], level: CampaignDifficulty
) -> CampaignContent:
    scenarios = {kind: _scenario(known, kind) for kind in HuntKind}
    foes = {foe.id: foe for foe in order}
    if guardian := scenarios[HuntKind.GUARDIAN].adversary:
        more = {Stat.WND: level.guardian_wounds, Stat.ATK: level.guardian_attack}
        stats = {stat: n + more.get(stat, 0) for stat, n in guardian.stats.items()}
        foes[guardian.id] = replace(guardian, stats=stats)
    deer = scenarios[HuntKind.WILD].herds[0][0]
    hardy = {Stat.WND: 2 * deer.stats[Stat.WND]}
    foes[PRIZE_BEAST] = replace(
        deer, name="Winter Stag", base=1.5, stats=deer.stats | hardy, value=PRIZE_BEAST_VALUE
    )
    # A Pack from a file may bring equipment that only its own file defines.
    sources = [*(pack.definitions for pack in packs), known]
    prices: dict[PurchaseKind, dict[str, int]] = {}
    for (kind, id), renown in (each for source in sources for each in source.renown.items()):
        prices.setdefault(kind, {})[id] = renown
    return CampaignContent(
        story=known.story,
        prices=prices,
        foes=foes,
        scenarios=scenarios,
        rival=known.packs[_RIVAL_PACK],
        **{
            field: {id: each for source in sources for id, each in getattr(source, field).items()}
            for field in (
                "weapons",
                "armours",
                "gear",
                "rituals",
                "artifacts",
                "trophies",
                "recruits",
            )
        },
    )


def _scenario(known: Catalogue, kind: HuntKind) -> Scenario:
    scenario = known.scenarios[kind].scenario
    minions, weapons = objective_content(RANDOM_OBJECTIVE)
    return replace(
        scenario,
        rules=tuple(dict.fromkeys((*scenario.rules, *_OPTIONS))),
        par={},
        difficulty="",
        difficulties={},
        objective_minions={id: known.profiles[id] for id in sorted(minions)},
        objective_weapons={id: known.weapons[id] for id in sorted(weapons)},
    )


def _opening(campaign: Campaign) -> CampaignEvent:
    return CampaignEvent(
        NewsKind.OPENING,
        f"The first snow falls on {campaign.village}",
        "The pass is shut, the harvest was thin, and you are the only hunters it has.",
        (
            f"The village eats {village.ration(campaign)} Resource Units (RU) of food a week, "
            "and more as winter deepens.",
            "Wild Hunts bring food. Threats bring Renown, which makes your hunters stronger.",
            f"Hunger and raids put out its {HEARTHS} Hearths. Keep one lit.",
            f"In week {GUARDIAN_WEEK} the Guardian wakes. Kill it, and spring comes.",
        ),
    )
