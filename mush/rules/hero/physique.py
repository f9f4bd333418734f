"""What a sheet's powers make of its body: how it moves, how big it is, and what it perceives."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import attrs

from mush.rules.hero.hooks import Hooks

if TYPE_CHECKING:
    from mush.rules.hero.derived_stats import DerivedStats
    from mush.rules.hero.purchase import Purchase

SIGHT, UNUSUAL = "sight", "unusual"
GROUPS = (SIGHT, "hearing", "smell", "touch", "radio", "mental", UNUSUAL)
_SINGLE_SENSES = {
    "NORMALSIGHT": SIGHT,
    "NIGHTVISION": SIGHT,
    "INFRAREDPERCEPTION": SIGHT,
    "ULTRAVIOLETPERCEPTION": SIGHT,
    "NRAYPERCEPTION": SIGHT,
    "NORMALHEARING": "hearing",
    "ACTIVESONAR": "hearing",
    "ULTRASONICPERCEPTION": "hearing",
    "NORMALSMELL": "smell",
    "NORMALTOUCH": "touch",
    "RADAR": "radio",
    "MENTALAWARENESS": "mental",
    "SPATIALAWARENESS": UNUSUAL,
    "DETECT": UNUSUAL,
}
_GROUP_IDS = {f"{group.upper()}GROUP": group for group in GROUPS}
SENSE_ADDERS = (*_GROUP_IDS, *_SINGLE_SENSES)


def group_of(xmlid: str) -> str:
    """The group that Hero Designer's id for a sense or a group belongs to, or else nothing."""
    return _GROUP_IDS.get(xmlid) or _SINGLE_SENSES.get(xmlid, "")


def sense_names(text: str) -> str:
    """Groups and single senses, between spaces. Raises ValueError for any other word."""
    words = text.lower().split()
    if not words or not all(w in GROUPS or w.upper() in _SINGLE_SENSES for w in words):
        raise ValueError(f"senses takes one or more of {', '.join(GROUPS)}")
    return " ".join(dict.fromkeys(words))


def senses_named(purchase: "Purchase") -> str:
    """The groups and senses of its option and adders. With no option, it is sight."""
    adders = (adder.xmlid for adder in purchase.adders if adder.xmlid in SENSE_ADDERS)
    named = (purchase.option or "SIGHTGROUP", *adders)
    return sense_names(" ".join(_GROUP_IDS.get(xmlid, xmlid) for xmlid in named))


@attrs.frozen
class Sense:
    """One that works at a distance."""

    id: str
    group: str
    targeting: bool = False
    in_shadow: bool = False  # A terrain's concealment hides nothing from it.
    through_smoke: bool = False
    penetrative: bool = False  # Walls do not stop it.


@attrs.frozen
class Physique:
    """Distances are in metres."""

    gaits: Mapping[str, int] = attrs.Factory(dict)  # A full move, by effect. Running is not here.
    clings: bool = False
    reach: int = 0  # Beyond an arm's length.
    scale: float = 1.0  # Of height.
    limbs: int = 0  # Beyond the usual.
    knockback_resistance: int = 0  # From size and mass.
    knockback_extra: int = 0  # Added to the distance flown, but not to the damage.
    senses: tuple[Sense, ...] = (
        Sense("normalsight", SIGHT, targeting=True),
        Sense("normalhearing", "hearing"),
    )
    telescopic: Mapping[str, int] = attrs.Factory(dict)  # By group.
    alertness: int = 0  # On PER rolls to find a foe.
    noticed: int = 0  # On others' PER rolls to find them.
    radio: int = 0  # 1 receives, and 2 transmits as well.
    combat_sense: int = 0  # Its roll.
    danger_sense: int = 0
    veil: frozenset[str] = frozenset()  # The groups and senses that they are invisible to.
    fringe: int = 0
    shows_to_move: bool = False
    shows_to_attack: bool = False


PLAIN = Physique()


def physique_of(derived: "DerivedStats") -> Physique:
    """Worked out once for each set of powers that are on."""
    if not (parts := derived.hooks[Hooks.modify_physique]):
        return PLAIN
    if (physique := derived.moves.get(Physique)) is None:
        physique = PLAIN
        for part in parts:
            physique = part.modify_physique(physique)
        derived.moves[Physique] = physique
    return physique
