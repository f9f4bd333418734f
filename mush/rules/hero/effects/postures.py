"""What a fighter's own maneuver leaves them in: aiming, braced, in cover and so on."""

from math import ceil
from typing import TYPE_CHECKING, ClassVar

import attrs

from mush.engine.dice import Forced
from mush.engine.events import Clearance, Event, secret
from mush.engine.inputs import FighterId, Json
from mush.rules.hero import rolls
from mush.rules.hero.catalog import Stat
from mush.rules.hero.conditions import SOMEONE, Condition, condition
from mush.rules.hero.fighter import Fighter

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

_SET_OCV, _BRACE_OCV = 1, 2


@attrs.define
class Maneuvered(Event):
    type = "maneuver"

    outcome: str  # set, brace, dive, clear, caught, recoil or fast_draw
    stun: int = secret(Clearance.ACTOR, 0)
    body: int = secret(Clearance.ACTOR, 0)


class Posture(Condition):
    """A condition that the fighter's next action ends, as does the end of the fight."""

    outlasts_shooting: ClassVar[bool] = False

    def fade(self, fight: "HeroFight", fighter: Fighter) -> None:
        if not fight.raging:
            fighter.lift(self.name)


@condition("aiming")
class Aiming(Posture):
    """After SET. Changing the target is an action, and so ends it."""

    outlasts_shooting = True
    messages: ClassVar[Json] = {
        "maneuver": {
            "style": "cyan",
            "set": {"actor": "You take careful aim.", "other": "{who} takes careful aim."},
            "brace": {"actor": "You brace yourself, at half DCV.", "other": "{who} braces."},
            "dive": {"actor": "You dive for cover.", "other": "{who} dives for cover."},
            "clear": {"actor": "Your dive takes you clear.", "other": "{who} dives clear."},
            "caught": {"actor": "Your dive falls short.", "other": "{who}'s dive falls short."},
            "recoil": {
                "actor": "The impact costs you {stun} STUN and {body} BODY.",
                "other": "{who} is jarred by the impact.",
            },
            "fast_draw": {"actor": "You draw so fast that you still have your Phase."},
        },
        "hindered": {
            "bind": {
                "actor": "You bind {target}'s weapon. RELEASE lets go.",
                "target": "Your weapon is bound! ESCAPE to break free.",
                "other": "{who} binds {target}'s weapon.",
            },
            "shove": {
                "actor": "You shove {target} back.",
                "target": "{who} shoves you back.",
                "other": "{who} shoves {target} back.",
            },
        },
        "refused": {
            "follows_block": {"actor": "That must follow a block of their attack."},
            "follows_grab": {"actor": "You must have hold of them first. GRAB does that."},
            "too_far_to_add": {"actor": "That takes your whole Phase, so get within reach first."},
            "bad_series": {
                "actor": "A Multiple Attack is 2 to 6 attacks that are all hand to hand, all ranged"
                " or all mental. None may be a haymaker or need a run."
            },
            "which_attacks": {"actor": "Name each attack, with commas: MULTIPLE Strike, Kick."},
            "hesitating": {"actor": "You are too shaken for anything that takes a whole Phase."},
            "already_braced": {"actor": "You are already braced."},
        },
    }


@condition("braced")
class Braced(Posture):
    halves_dcv = outlasts_shooting = True


@condition("overextended")
class Overextended(Posture):
    """After a Multiple Attack."""

    halves_dcv = True


@condition("diving")
class Diving(Posture):
    """A DEX roll gets them clear of an area attack."""


@condition("opening")
@attrs.frozen
class Opening(Posture):
    """They have blocked someone, and a counterstrike may follow."""

    on: FighterId = SOMEONE


def steadied(parts: dict[str, int], shooter: Fighter) -> dict[str, int]:
    """The parts of a ranged attack's OCV, with SET and BRACE."""
    if shooter.condition(Aiming):
        parts = {**parts, "set": _SET_OCV}
    if shooter.condition(Braced) and (lost := parts.get("range", 0) + parts.get("range levels", 0)):
        parts = {**parts, "brace": min(_BRACE_OCV, max(-lost, 0))}
    return parts


def dives_clear(fight: "HeroFight", victim: Fighter, metres: float, forced: Forced | None) -> bool:
    """Whether a dive takes them out of an area whose edge is so far off."""
    if not (victim.condition(Diving) and victim.up):
        return False
    needs = rolls.characteristic_roll(victim.derived, Stat.DEX) - max(ceil(metres / 2), 1)
    clear = rolls.succeeds(sum(fight.dice.roll(victim.id, "skill", 3, 6, forced)), needs)
    fight.emit(Maneuvered(victim.id, "clear" if clear else "caught"))
    return clear
