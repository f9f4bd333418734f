"""Orders that take time before they are carried out: Extra Time, and slow reloading."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from mush.engine.count import SEGMENTS_PER_TURN
from mush.engine.inputs import Order
from mush.rules.hero import raising, reloading, switch_orders
from mush.rules.hero.attack_stats import is_attack
from mush.rules.hero.effects.preparation import Prepared, Preparing, Readying, give_up, in_hand
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.hooks import Hooks

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

LONGEST_IN_A_FIGHT = 5 * SEGMENTS_PER_TURN


class Wait(NamedTuple):
    """What an order must wait for."""

    key: str
    segments: int
    parts: tuple[tuple[str, Hooks], ...] = ()  # Those of each power that it uses, by key.


def _keys(fighter: Fighter, order: Order) -> list[str]:
    """The powers that the order uses or switches on."""
    derived = fighter.derived
    if order.verb == switch_orders.SWITCH:
        request = switch_orders.request_of(fighter, order)
        keys = derived.together(request.key) if request and request.state != "off" else ()
        return [key for key in keys if key in derived.switched and key not in derived.on]
    names = (option.lstrip("+") for option in order.options)
    verb = raising.raised_by(derived.book, order.verb) or order.verb
    named = (verb, *(key for name in names for key in (name, f"attack {name}")))
    return [part for key in named for part in derived.together(key) if part in derived.powers]


def _wait(fight: "HeroFight", fighter: Fighter, order: Order) -> Wait | None:
    derived = fighter.derived
    if order.verb == reloading.RELOAD and order.verb not in derived.powers:
        key, segments = reloading.delay(fighter, order, fight.now)
        return Wait(f"{reloading.RELOAD} {key}", segments) if segments else None
    if not derived.slow or derived.slow.isdisjoint(keys := _keys(fighter, order)):
        return None
    parts = tuple((key, part) for key in keys for part in derived.powers[key].hooks.parts)
    segments = max(part.preparation(fighter, key, fight.now) for key, part in parts)
    return Wait(keys[0], segments, parts) if segments else None


def outstanding(fight: "HeroFight", fighter: Fighter, order: Order) -> Wait | None:
    """What the order has yet to wait for."""
    wait, ready = _wait(fight, fighter, order), fighter.condition(Prepared)
    return None if wait and ready and ready.key == wait.key else wait


def obstacle(fight: "HeroFight", fighter: Fighter, order: Order) -> str | None:
    wait = outstanding(fight, fighter, order)
    return "too_slow" if wait and wait.segments > LONGEST_IN_A_FIGHT and fight.raging else None


def turns_away(fight: "HeroFight", fighter: Fighter, order: Order) -> bool:
    """Give up a preparation that this order ends. True if their Phase has then yet to come."""
    if (held := in_hand(fighter)) is None:
        return False
    if (wait := _wait(fight, fighter, order)) is not None and wait.key == held.key:
        return False
    if held.alone or wait or is_attack(fighter.derived.book, order.verb) or _keys(fighter, order):
        give_up(fight, fighter, "abandoned")
    fighter.spend_phases_to(fighter.spent)  # A Phase that was brought forward goes back.
    return not fighter.holds_phase(fight.now)


def spends_phase(
    fight: "HeroFight", fighter: Fighter, order: Order, spend: Callable[[], None]
) -> bool:
    """Put this Phase into the order's preparation, if it needs it. The order stays in place."""
    if (wait := outstanding(fight, fighter, order)) is None:
        return False
    spend()
    fighter.maneuver = None
    if (held := fighter.condition(Preparing)) is None:
        alone = not wait.parts or any(getattr(part, "alone", False) for _, part in wait.parts)
        label = fighter.derived.label_of(wait.key) if wait.parts else "a fresh clip"
        fighter.put(held := Preparing(fight.now + wait.segments, wait.key, label, alone))
        fight.emit(Readying(fighter.id, label, "begun", wait.segments))
    for key, part in wait.parts:
        part.on_prepare(fighter, key)
    if wait.segments <= LONGEST_IN_A_FIGHT:
        fight.stirred_at = fight.now
    fighter.phase_at = min(fighter.phase_at, max(held.until, fight.now + 1))
    return True


def use_up(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    """The order is being carried out. An attack that is slow only to activate stays ready."""
    if (ready := fighter.condition(Prepared)) is None:
        return
    if (wait := _wait(fight, fighter, order)) is None or wait.key != ready.key:
        return
    fighter.lift(Prepared.name)
    once = any(getattr(part, "only_to_activate", False) for _, part in wait.parts)
    if once and order.verb != switch_orders.SWITCH:
        ready.keep(fight, fighter)
