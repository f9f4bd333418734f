"""Which powers can be switched, which start on, and which last without their owner's effort."""

from typing import TYPE_CHECKING

from mush.rules.hero.catalog import Stat
from mush.rules.hero.hooks import Hooks
from mush.rules.hero.powers import Power
from mush.rules.hero.purchase import COMPOUND, FRAMEWORKS, LIST, Purchase, Section

if TYPE_CHECKING:
    from mush.rules.hero.fighter import Fighter

HOLDERS = (*FRAMEWORKS, COMPOUND, LIST)

NEXT_PHASE = -1  # As a number of segments: until its owner's next Phase.
_DAY, _YEAR = 86_400, 365 * 86_400
LONGEST = 100 * _YEAR
_SEGMENTS = {"SEGMENT": 1, "EXTRA": NEXT_PHASE, "EXTRAPHASE": NEXT_PHASE, "TURN": 12}
_SEGMENTS |= {"MINUTE": 60, "HOUR": 3600, "DAY": _DAY, "WEEK": 7 * _DAY, "MONTH": 30 * _DAY}
_SEGMENTS |= {"SEASON": 91 * _DAY, "YEAR": _YEAR, "CENTURY": LONGEST}
_COUNTS = {"": 1, "1": 1, "ONE": 1, "5": 5, "FIVE": 5, "6": 6, "SIX": 6}
_COUNTS |= {"20": 20, "TWENTY": 20, "25": 25, "TWENTYFIVE": 25}
_SPANS = {
    f"{word}{unit}{'S' * (count > 1)}": count * segments
    for word, count in _COUNTS.items()
    for unit, segments in _SEGMENTS.items()
}
_RESERVES = ("ENDURANCERESERVE", "ENDURANCERESERVEREC")
# A power with one of these must be switched on, so that it pays the price.
_PRICE_TO_START = ("CHARGES", "EXTRATIME", "CONCENTRATION", "INCANTATIONS", "SIDEEFFECTS")
_START_OFF = frozenset(
    [
        "DENSITYINCREASE",
        "DESOLIDIFICATION",
        "FLIGHT",
        "GLIDING",
        "GROWTH",
        "INVISIBILITY",
        "SHAPESHIFT",
        "SHRINKING",
        "SWINGING",
        "TUNNELING",
    ]
)
_CONSTANT = _START_OFF | {"ABSORPTION", "CLINGING", "FTL", "MISSILEDEFLECTION", "STRETCHING"}
_CONSTANT_IN_FIFTH = frozenset(("FORCEFIELD", "FORCEWALL"))
_DEFENCES = frozenset(
    [
        "ABSORPTION",
        "DAMAGENEGATION",
        "DAMAGEREDUCTION",
        "DCV",
        "DMCV",
        "ED",
        "FLASHDEFENSE",
        "KBRESISTANCE",
        "LACKOFWEAKNESS",
        "MENTALDEFENSE",
        "PD",
        "POWERDEFENSE",
    ]
)
# Their END is paid for each blow or move, and not for having them.
_PAID_IN_USE = frozenset((Stat.STR.name, "RUNNING", "SWIMMING", "LEAPING", "TELEPORTATION"))


def is_passive(power: Power) -> bool:
    """Whether it works by being on, and is not used as an attack or a support is."""
    return not (power.is_attack or power.is_support)


def _has(power: Power, *xmlids: str) -> bool:
    return power.bought is not None and any(map(power.bought.modifier, xmlids))


def is_switched(power: Power) -> bool:
    """Whether it can be off. Complications and frameworks cannot."""
    if not is_passive(power) or (bought := power.bought) is None:
        return is_passive(power)
    if bought.purchase.xmlid in HOLDERS or bought.purchase.section is Section.COMPLICATIONS:
        return False
    if bought.purchase.xmlid in _RESERVES:
        return False
    return bought.purchase.section in (Section.POWERS, Section.EQUIPMENT) or bool(power.modifiers)


def is_started(power: Power) -> bool:
    """Whether its owner ever uses it or switches it on."""
    return not is_passive(power) or (is_switched(power) and not is_always_on(power))


def breaks_down(roll: Purchase) -> bool:
    """Whether this modifier has Burnout or Jammed."""
    return bool(roll.adder("BURNOUT") or roll.adder("JAMMED"))


def segments_in(option: str) -> int | None:
    """The time that an option such as FIVEMINUTES names."""
    return _SPANS.get(option)


def wait_from(fighter: "Fighter", now: int, segments: int) -> int:
    return fighter.phase_after(now) - now if segments == NEXT_PHASE else segments


def is_always_on(power: Power) -> bool:
    return _has(power, "ALWAYSON")


def is_inherent(power: Power) -> bool:
    """Whether it is beyond Dispel, Drain and Suppress."""
    return _has(power, "INHERENT")


def end_to_switch_on(power: Power) -> int:
    """The END of a purchase that costs it only to activate."""
    if (bought := power.bought) is None:
        return 0
    costs = bought.modifier("COSTSEND")
    once = costs is not None and costs.option in ("ACTIVATE", "ONLYTOCHANGE")
    return bought.price.end if once or _has(power, "COSTSENDONLYTOACTIVATE") else 0


def upkeep_of(power: Power) -> int:
    """The END that a purchase costs with each action while it is on."""
    if (bought := power.bought) is None or not is_switched(power) or end_to_switch_on(power):
        return 0
    if bought.purchase.xmlid in _PAID_IN_USE and not _has(power, "COSTSEND"):
        return 0
    return 0 if is_always_on(power) else bought.price.end


def spends_end(power: Power) -> bool:
    """Whether its END is ever charged. That of walking, leaping and the like is not."""
    return not is_passive(power) or bool(upkeep_of(power) or end_to_switch_on(power))


def is_persistent(power: Power) -> bool:
    """Whether it stays on when its owner is stunned or out."""
    if not is_switched(power) or _has(power, "PERSISTENT", "INHERENT", "ALWAYSON"):
        return True
    if (bought := power.bought) is None:
        return power.starts_on
    if (charges := bought.modifier("CHARGES")) and charges.adder("CONTINUING"):
        return True
    xmlid, fifth = bought.purchase.xmlid, bought.purchase.edition == 5
    constant = xmlid in _CONSTANT or (fifth and xmlid in _CONSTANT_IN_FIFTH)
    return not (constant or upkeep_of(power) or _has(power, "NONPERSISTENT", "INSTANT"))


def is_costly_defence(power: Power) -> bool:
    """Whether it is a defence that takes a charge, time or a risk to switch on."""
    if (bought := power.bought) is None or not (is_passive(power) and is_switched(power)):
        return False
    if bought.purchase.xmlid in _START_OFF or not power.starts_on:
        return False
    if getattr(power, "reserved", False):
        return False
    defends = bought.purchase.xmlid in _DEFENCES or bool(power.hooks[Hooks.protections])
    return defends and (_has(power, *_PRICE_TO_START) or any(map(breaks_down, bought.modifiers)))


def starts_on(power: Power) -> bool:
    """Defences do, and so does whatever costs no END and leaves its owner looking the same."""
    if not is_switched(power) or is_always_on(power):
        return True
    if (bought := power.bought) is None:
        return power.starts_on
    if (
        bought.purchase.xmlid in _START_OFF
        or not power.starts_on
        or getattr(power, "reserved", False)
    ):
        return False
    if _has(power, "ACTIVATIONROLL", "REQUIRESASKILLROLL") and not power.is_defence:
        return False
    if _has(power, *_PRICE_TO_START) or any(map(breaks_down, bought.modifiers)):
        return False
    if bought.purchase.xmlid in _DEFENCES or power.hooks[Hooks.protections]:
        return True
    return not (bought.price.end and bought.purchase.xmlid not in _PAID_IN_USE) and not _has(
        power, "INSTANT", "TIMELIMIT"
    )
