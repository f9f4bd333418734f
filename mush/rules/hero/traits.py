"""What powers and modifiers make of an attack's damage, and of the body that takes it."""

import enum
import re
from fractions import Fraction
from typing import NamedTuple

from mush.rules.hero.hooks import Gathered, Hooks

ANY_EFFECT = "any"  # The special effect of an attack whose user chooses it each time.
_FILLER = """a an against and attack based by damage default effect from of only or power protect
the to versus vs weapon work""".split()  # noqa: SIM905


class Exotic(enum.StrEnum):
    """The defences other than PD, ED and Mental Defense."""

    POWER = "power"
    SIGHT = "sight"
    HEARING = "hearing"
    SMELL = "smell"
    TOUCH = "touch"
    RADIO = "radio"
    MENTAL_SENSE = "mental_sense"
    KNOCKBACK = "knockback"  # In metres.


class Traits(NamedTuple):
    """How an attack's damage departs from the usual."""

    sfx: frozenset[str] = frozenset()  # The `keywords` of its special effect.
    shots: int = 1
    standard: bool = False  # Every die counts as a 3.
    piercing: int = 0
    penetrating: int = 0
    split: bool = False  # Reduced Penetration.
    versus: tuple[str, ...] = ()  # The defences that it meets in place of the usual one.
    all_or_nothing: bool = False
    stun_only: bool = False
    mental: bool = False  # It is aimed at the mind, whatever its dice.
    does_body: bool = False  # Although it is mental, or meets an unusual defence.
    stun_multiplier: int = 0
    reduced_negation: int = 0
    knockback: bool | None = None  # Unset, it does knockback if it does BODY.
    knockback_times: Fraction = Fraction(1)
    unlocated: bool = False
    deflectable: bool = False  # Although it is mental, or fills an area.
    affects_desolid: bool = False
    affects_solid: bool = False
    shield: bool = False  # It strikes whoever touches its owner.


class Frame(NamedTuple):
    """How a body departs from the usual in taking damage."""

    desolid: bool = False
    solid_to: frozenset[str] = frozenset()  # The special effects that reach it all the same.
    unprotected: bool = False  # It is desolid, and can be hit all the same.
    jarred_by_body: bool = False  # A hit that does BODY stuns it.
    cannot_be_stunned: bool = False
    does_not_bleed: bool = False
    no_locations: bool = False
    safe_from: frozenset[str] = frozenset()  # What its Life Support covers.


PLAIN, USUAL = Traits(), Frame()


def traits_of(hooks: Gathered) -> Traits:
    """The traits of the attack with these hooks, worked out once."""
    if (traits := hooks.traits) is None:
        traits = PLAIN
        for part in hooks[Hooks.modify_traits]:
            traits = part.modify_traits(traits)
        hooks.traits = traits
    return traits


def frame_of(hooks: Gathered) -> Frame:
    """The frame of the sheet with these hooks, worked out once."""
    if (frame := hooks.frame) is None:
        frame = USUAL
        for part in hooks[Hooks.modify_frame]:
            frame = part.modify_frame(frame)
        hooks.frame = frame
    return frame


def keywords(text: str) -> frozenset[str]:
    """The words by which special effects are matched: "Fire/Heat attacks" has fire and heat."""
    words = re.findall(r"[^\W\d_]+", text.casefold())
    stems = (re.sub(r"(?<=\w{3})s$", "", word) for word in words if word not in _FILLER)
    return frozenset(re.sub(r"(?<=ic)(al|ity)$", "", stem) for stem in stems if stem not in _FILLER)
