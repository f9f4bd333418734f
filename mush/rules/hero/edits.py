"""Changes to a fighter that come from outside the rules."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import attrs

from mush.engine.inputs import FighterId, Json
from mush.engine.summoning import ARRIVE, UNANSWERED
from mush.rules.hero import bystanders, endings, events, fading, health, withholding
from mush.rules.hero.effects import summon
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.foci import STOWED

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


def _sheet(fight: "HeroFight", fighter: Fighter, sheet: Json) -> None:
    health.refit(fight, fighter, fighter.changed(sheet=sheet))


def _revoke(fight: "HeroFight", fighter: Fighter, key: str) -> None:
    _sheet(fight, fighter, fighter.derived.sheet.without_grant(key).to_json())


def _carry(fight: "HeroFight", fighter: Fighter, keys: list[str]) -> None:
    """These are now all of the fighter's weapons and armour. New armour is not yet worn."""
    sheet, book = fighter.derived.sheet, fight.book
    armour = {key: power.level for key, power in book.powers.items() if power.is_worn}
    grants = {k: n for k, n in sheet.grants.items() if k not in book.weapons and k not in armour}
    grants |= {key: armour.get(key, 1) for key in keys}
    absent = {k: why for k, why in fighter.derived.absent.items() if k in keys or k not in armour}
    absent |= {key: STOWED for key in keys if key in armour and key not in sheet.grants}
    sheet = attrs.evolve(sheet, grants=grants)
    fighter.derived = fighter.changed(sheet=sheet.to_json(), absent=absent)
    fighter.drop_what_is_gone()


def _harm(fight: "HeroFight", fighter: Fighter, harm: tuple[int, int]) -> None:
    """STUN and BODY that no defence lessens."""
    if not fighter.dead:
        fight.emit(events.Harmed(fighter.id, *harm))
        health.hurt(fight, fighter, *harm)


def _side(fight: "HeroFight", fighter: Fighter, side: str | None) -> None:
    """On a shared map they keep what they have explored, and their part in the fight."""
    arena, stood_by = fight.arena, fight.stands_by(fighter.id)
    if arena is not None and fight.sides_in is not None:
        arena.ground.fog.known(side or fighter.id).adopt(arena.known(fighter))
    if fighter.up:
        fight.count_out(fighter, fell=False)
    fighter.side = side
    if fighter.up:
        fight.count_in(fighter)
    if not stood_by:
        bystanders.draw_in(fight, fighter)


def _draw_in(fight: "HeroFight", fighter: Fighter, _: None) -> None:
    bystanders.draw_in(fight, fighter)


def _restore(fight: "HeroFight", fighter: Fighter, earlier: Json | None) -> None:
    """Undo all harm since an earlier export of this fighter; with none, all harm there is."""
    then, was_up = Fighter.fresh(fighter.id, fighter.changed(adjustments={})), fighter.up
    if earlier is not None:
        then = Fighter.from_json(earlier, fight.book)
        withholding.undo_since(fight, fighter, then)
    fading.undo_since(fight, fighter, then)
    derived = fighter.derived
    then.refit(derived, fight.now)
    if fighter.body <= then.body or earlier is None:  # Healing that is kept counts to its limit.
        fighter.healed = min(fighter.healed, then.healed)
    if not (was_up or fighter.captive):
        fight.count_in(fighter)
        fighter.spend_phases_to(fight.now)
    fighter.stun, fighter.end = max(fighter.stun, then.stun), max(fighter.end, then.end)
    fighter.body = max(fighter.body, then.body, 1 - derived.max_body)
    fighter.stabilised = fighter.stabilised or then.stabilised
    fighter.out = fighter.dead = fighter.stunned = fighter.winded = False
    health.settle(fight, fighter)


def _spare(fight: "HeroFight", fighter: Fighter, spared: dict[FighterId, bool]) -> None:
    """Whether this fighter's attacks must pass over each of these, until the fight ends."""
    known = dict.fromkeys(fighter.spares or (), True) | spared
    fighter.spares = sorted(who for who, spare in known.items() if spare) or None


def _modifier(fight: "HeroFight", fighter: Fighter, modifier: tuple[str, int]) -> None:
    """It replaces an earlier one of its kind."""
    name, amount = modifier
    modifiers = {**(fighter.modifiers or {}), name: amount}
    fighter.modifiers = {key: n for key, n in modifiers.items() if n} or None


def _target(fight: "HeroFight", fighter: Fighter, whom: FighterId) -> None:
    """As TARGET, but that it costs no Phase."""
    fighter.target, fighter.acted_at = whom, fight.now


def _stand_down(fight: "HeroFight", fighter: Fighter, _: None) -> None:
    fighter.drop_orders()
    fighter.target = None


def _arrived(fight: "HeroFight", fighter: Fighter, _: None) -> None:
    """Whomever they carry has followed them onto the map."""
    for held in fighter.conditions.values() if fighter.place else ():
        held.on_move(fight, fighter)


def _set_off(fight: "HeroFight", fighter: Fighter, key: str) -> None:
    if (power := fighter.derived.powers.get(key)) is not None:
        power.set_off(fight, fighter)


EDITS: dict[str, Callable[["HeroFight", Fighter, Any], None]] = {
    "sheet": _sheet,
    "revoke": _revoke,
    "carry": _carry,
    "foci": withholding.place_foci,
    "locks": withholding.lock,
    "harm": _harm,
    "side": _side,
    "draw_in": _draw_in,
    "modifier": _modifier,
    "restore": _restore,
    "set_off": _set_off,
    ARRIVE: summon.arrive,
    UNANSWERED: summon.unanswered,
    "spare": _spare,
    "target": _target,
    "stand_down": _stand_down,
    "arrived": _arrived,
    "free": endings.free,
    "mend": health.mend,
}
