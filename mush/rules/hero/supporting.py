"""How far a power that helps reaches, and whom it covers."""

from typing import TYPE_CHECKING

from mush.engine.inputs import Order
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.hooks import Hooks
from mush.rules.hero.powers import Support
from mush.rules.hero.span import Span, usual_range

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


def _span_of(power: Support) -> Span:
    span = Span(most=None if power.is_ranged else 0)
    for part in power.hooks[Hooks.modify_span]:
        span = part.modify_span(span)
    return span


def needs_no_touch(fight: "HeroFight", user: Fighter, order: Order) -> bool:
    """Whether the order's power reaches its target from where its user stands on the map."""
    power, other = user.derived.powers.get(order.verb), fight.fighters.get(order.target or "")
    if fight.arena is None or other is None or not (isinstance(power, Support) and power.bought):
        return False
    most = _span_of(power).most
    if most == 0 or not fight.sees(user.id, other.id):
        return False
    metres = fight.arena.metres_between(user, other)
    return metres <= (usual_range(power.bought) if most is None else most)


def others_covered(fight: "HeroFight", power: Support, target: Fighter) -> list[Fighter]:
    """Those of the target's side who are in the power's area."""
    if not power.modifiers or (span := _span_of(power)).shape is None:
        return []
    side = [f for f in fight.roster if f.team == target.team and f is not target and not f.dead]
    if (arena := fight.arena) is None:
        return side[: span.holds - 1]
    return [other for other in side if arena.metres_between(target, other) <= span.size]
