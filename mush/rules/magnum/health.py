"""Wounds and what follows from them: morale, bleeding, falling and death."""

from typing import TYPE_CHECKING

from mush.engine.events import Died
from mush.rules.magnum import stealth, wounds
from mush.rules.magnum.events import Suffered
from mush.rules.magnum.unit import DEAD, OK, OUT, Unit

if TYPE_CHECKING:
    from mush.rules.magnum.fight import MagnumFight


def shift_morale(unit: Unit, change: int) -> None:
    unit.morale = wounds.morale_after(unit.morale, change, unit.max_morale)


def hurt(fight: "MagnumFight", victim: Unit, damage: int, by: Unit | None, bleeds: bool) -> None:
    if damage <= 0 or victim.state == DEAD:
        return
    numbers, was_up = fight.book.wounds, victim.up
    foe = by if was_up and by and by.up and by.side != victim.side else None
    seen = foe is not None and fight.side_sees(foe.side, victim)
    shift_morale(victim, -numbers.morale_wounded)
    lose(fight, victim, damage)
    if foe and seen:
        shift_morale(foe, numbers.morale_hit + numbers.morale_enemy_down * (not victim.up))
        foe.kills += not victim.up
    if bleeds and victim.up and numbers.bleed and not victim.bleeding:
        victim.bleeding = numbers.bleed
        fight.tell(Suffered(victim.id, "bleeding"))


def lose(fight: "MagnumFight", unit: Unit, hp: int) -> None:
    """A wound to one who is already incapacitated kills."""
    if unit.up:
        unit.hp = max(0, unit.hp - hp)
        settle(fight, unit)
    else:
        _die(fight, unit)


def heal(fight: "MagnumFight", unit: Unit, hp: int) -> None:
    if unit.state != DEAD:
        unit.hp = min(unit.max_hp, unit.hp + hp)
        unit.bleeding, unit.dying = 0, None
        settle(fight, unit)


def settle(fight: "MagnumFight", unit: Unit) -> None:
    """Put a unit on its feet or off them, as its hit points say."""
    if unit.up and _is_spent(fight, unit):
        _fall(fight, unit)
    elif unit.state == OUT and not _is_spent(fight, unit):
        field = fight.field
        near = [unit.cell, *field.around(unit.cell)]
        room = (cell for cell in near if field.walkable(cell) and field.occupant(cell) is None)
        if (cell := next(room, None)) is not None:
            unit.state, unit.crouched, unit.dying = OK, True, None
            fight.put(unit, cell)
            stealth.look(fight)
            fight.tell(Suffered(unit.id, "revived"))


def languish(fight: "MagnumFight", unit: Unit) -> None:
    """A round passes for the wounded."""
    if unit.up and unit.bleeding:
        unit.hp = max(0, unit.hp - unit.bleeding)
        fight.tell_side(unit.side, Suffered(unit.id, "bled", unit.bleeding))
    elif unit.dying is not None:
        unit.dying -= 1
        if unit.dying:
            fight.tell_side(unit.side, Suffered(unit.id, "fading", unit.dying))
        else:
            _die(fight, unit)
    settle(fight, unit)


def _is_spent(fight: "MagnumFight", unit: Unit) -> bool:
    return wounds.is_incapacitated(fight.book.options, unit.hp, unit.max_hp)


def _fall(fight: "MagnumFight", unit: Unit) -> None:
    fight.tell(Suffered(unit.id, "down"))
    unit.state, unit.dying = OUT, fight.book.wounds.dying_rounds
    unit.ap, unit.panicked, unit.watching = 0, False, False
    for friend in fight.units.values():
        if friend.up and friend.side == unit.side and fight.field.fog.seen_by(friend.id, unit.id):
            shift_morale(friend, -fight.book.wounds.morale_ally_down)
    stealth.announce(fight, fight.field.fog.fell(unit.id))


def _die(fight: "MagnumFight", unit: Unit) -> None:
    unit.state, unit.hp, unit.dying, unit.bleeding = DEAD, 0, None, 0
    fight.tell(Died(unit.id))
