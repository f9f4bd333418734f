"""SWITCH: a player's order to turn a power on or off, or to give a slot its points."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import attrs

from mush.engine.events import WORDINGS
from mush.engine.inputs import Order
from mush.names import matches
from mush.rules.hero import durations, endurance, free, ruled, shifting, slots, switching, using
from mush.rules.hero.derived_stats import OFF, ON, DerivedStats, Switch
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.hooks import Hooks
from mush.rules.hero.modifiers import identity

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

SWITCH = "switch"

WORDINGS.setdefault("hero", []).append(
    {
        "switched": {
            "on": {"actor": "You switch on {label}.", "other": "{who} switches on {label}."},
            "off": {"actor": "You switch off {label}.", "other": "{who} switches off {label}."},
            "ended": {"actor": "Your {label} goes off.", "other": "{who}'s {label} goes off."},
            "dropped": {"actor": "Your {label} drops.", "other": "{who}'s {label} drops."},
            "tired": {
                "actor": "You lack the END to keep up {label}, and it drops.",
                "other": "{who}'s {label} drops.",
            },
            "shifted": {
                "actor": "You shift points out of {label}, and it goes off.",
                "other": "{who}'s {label} goes off.",
            },
            "allotted": {
                "actor": "You give {label} {points} points.",
                "other": "{who} adjusts {label}.",
            },
        },
        "refused": {
            "which_switch": {
                "actor": "Which power? Type SWITCH <power> ON or OFF. +sheet lists yours."
            },
            "already_on": {"actor": "That is already on."},
            "already_off": {"actor": "That is already off."},
            "always_on": {"actor": "That is Always On."},
            "once_a_phase": {"actor": "That is free only once a Phase. Wait for your next."},
            "not_variable": {"actor": "Only a variable slot takes a number of points."},
            "no_room": {
                "actor": "Its framework has no room: the points are in use until your next Phase."
            },
            "pool_fixed": {"actor": "That pool cannot be changed during a fight."},
            "partner_off": {"actor": "That is Linked to a power that is not in use."},
            "stunned": {"actor": "You cannot do that while you are stunned."},
        },
    }
)


class Request(NamedTuple):
    """What a SWITCH asks for."""

    key: str
    state: Switch


def _names(derived: DerivedStats) -> dict[str, tuple[str, ...]]:
    keys = (*derived.switched, *(key for key in derived.slots if key in derived.book.powers))
    leads = dict.fromkeys(derived.together(key)[0] for key in keys)
    return {key: derived.names_of(key) for key in leads}


def request_of(fighter: Fighter, order: Order) -> Request | None:
    """It reads "Flight", "Flight off", "off Flight" and "Flight 20". A name alone is a toggle."""
    derived, text = fighter.derived, order.argument.strip()
    (first, _, rest), (most, _, last) = text.partition(" "), text.rpartition(" ")
    readings = [(text, ""), (most, last.lower()), (rest, first.lower())]
    for name, word in readings:
        state: Switch | None = word if word in (ON, OFF) else None
        if word.isascii() and word.isdecimal() and len(word) <= 4:
            state = int(word) or OFF
        if (state or not word) and len(found := matches(name, _names(derived))) == 1:
            in_use = any(shifting.is_set(derived, key) for key in derived.together(found[0]))
            return Request(found[0], state or (OFF if in_use else ON))
    return None


def obstacle(fight: "HeroFight", fighter: Fighter, request: Request) -> str | None:
    derived, (key, state) = fighter.derived, request
    keys = derived.together(key)
    if state == OFF:
        if not any(shifting.is_set(derived, k) or k in derived.dropped for k in keys):
            return "already_off"
        if all(durations.is_always_on(derived.book.powers[k]) for k in keys):
            return "always_on"
    elif state != ON and not (key in derived.slots and slots.is_variable(derived.slots[key])):
        return "not_variable"
    elif all(shifting.is_set(derived, k) and derived.switches.get(k, ON) == state for k in keys):
        return "already_on"
    if shifting.is_fresh(fight, fighter, key):
        return free.ONCE_A_PHASE
    return None if state == OFF else _obstacle_to_start(fight, fighter, request)


def _obstacle_to_start(fight: "HeroFight", fighter: Fighter, request: Request) -> str | None:
    derived, (key, state) = fighter.derived, request
    keys = derived.together(key)
    for part in keys:
        if (power := derived.powers.get(part)) is None:
            return "not_known"
        if part not in derived.switched or part in derived.on:
            continue
        if reason := fighter.obstacle_to(part, power.hooks):
            return reason
        cost = durations.upkeep_of(power) + durations.end_to_switch_on(power)
        if cost > endurance.available(fighter, part):
            return "too_tired"
        if (partner := derived.needs.get(part)) in derived.switched and partner not in (
            *derived.on,
            *keys,
        ):
            return "partner_off"
    return shifting.obstacle(fight, fighter, key, state)


def perform(fight: "HeroFight", fighter: Fighter, request: Request, order: Order) -> None:
    derived, (key, state) = fighter.derived, request
    keys = derived.together(key)
    shifting.note_fresh(fight, fighter, key)
    if state == OFF:
        going = [k for k in keys if not durations.is_always_on(derived.book.powers[k])]
        if not switching.switch_off(fight, fighter, going, "off"):
            switching.tell(fight, fighter, going, "off")
        switching.set_switches(fight, fighter, going, OFF)
    elif shifting.make_room(fight, fighter, key, state, order):
        rolled: set[object] = set()
        started = [k for k in keys if _starts(fight, fighter, k, order, rolled)]
        ruled.mark(fight, fighter, [k for k in started if k in derived.switched][:1])
        switching.set_switches(fight, fighter, started, state)
        if started and isinstance(state, int):
            fight.emit(switching.Switched(fighter.id, derived.label_of(key), "allotted", state))
        else:
            switching.tell(fight, fighter, started, "on")


def _starts(
    fight: "HeroFight", fighter: Fighter, key: str, order: Order, rolled: set[object]
) -> bool:
    """Pay and roll to start a power. An attack's slot, or one that is on, is only resized."""
    derived = fighter.derived
    if key not in derived.switched or key in derived.on:
        return True
    power = derived.powers[key]
    return endurance.pay(fighter, key, durations.end_to_switch_on(power)) and using.attempt(
        using.Use(fight, fighter, key, derived.label_of(key), order), power.hooks, rolled
    )


def is_slow(fighter: Fighter, request: Request) -> bool:
    """Whether it takes a Phase or more, for Extra Time or to change a pool."""
    derived, (key, state) = fighter.derived, request
    if state == OFF:
        return False
    starting = [k for k in derived.together(key) if k in derived.switched and k not in derived.on]
    slow = any(derived.book.powers[k].hooks[Hooks.preparation] for k in starting)
    return slow or shifting.takes_a_phase(derived, key)


def respelt(fighter: Fighter, order: Order) -> Order:
    """INVOKE of a power that is switched, as the SWITCH that it means."""
    if order.verb in fighter.derived.switched and " " in order.verb:
        name = order.verb.partition(" ")[2]
        return attrs.evolve(order, verb=SWITCH, target=None, argument=f"{name} {ON}")
    return order


def order_obstacle(fight: "HeroFight", fighter: Fighter, order: Order) -> str | None:
    if identity.is_asked(fighter, order):
        return "restrained" if fighter.restrained else None
    request = request_of(fighter, order)
    return "which_switch" if request is None else obstacle(fight, fighter, request)


def carry_out(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    if identity.is_asked(fighter, order):
        identity.change(fight, fighter)
        return
    request = request_of(fighter, order)
    assert request is not None, "the obstacle was not checked"
    perform(fight, fighter, request, order)


def _takes_time(fighter: Fighter, order: Order) -> bool:
    if identity.is_asked(fighter, order):
        return True
    return (request := request_of(fighter, order)) is not None and is_slow(fighter, request)


def _conceivable(fight: "HeroFight", fighter: Fighter) -> Iterator[Order]:
    derived = fighter.derived
    for key in derived.worth_switching:
        name = key.rpartition(" ")[2]
        on = any(part in derived.on for part in derived.together(key))
        yield Order(fighter.id, SWITCH, argument=f"{name} {OFF if on else ON}")


free.FREE_ORDERS[SWITCH] = free.FreeOrder(order_obstacle, carry_out, _conceivable, _takes_time)
