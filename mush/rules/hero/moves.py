"""What an attack comes to for one fighter: its OCV, dice and END."""

from fractions import Fraction

import attrs

from mush.rules.hero.arithmetic import nearest
from mush.rules.hero.catalog import (
    ATTACK_DAMAGE,
    Against,
    Damage,
    Maneuver,
    ManeuverEffect,
    Power,
    Stat,
    Weapon,
)
from mush.rules.hero.damage import DamageDice, dice_for
from mush.rules.hero.profile import Profile, Reach
from mush.rules.hero.rulebook import SHOOT, Rulebook

FULL_POWER = 100
_PLAIN = Maneuver("", ManeuverEffect.STRIKE, everyone=True)


@attrs.frozen
class Wielded:
    weapon: str
    setting: str
    percent: int = FULL_POWER


@attrs.frozen
class Move:
    verb: str
    label: str
    reach: Reach
    ocv: int
    ocv_parts: dict[str, int]
    dice: DamageDice
    against: Against
    end: int


@attrs.frozen
class _Edge:
    """What a melee weapon or a claw adds to a maneuver."""

    label: str = ""
    kind: Damage = Damage.NORMAL
    points: int = 0
    ocv: int = 0
    end: int = 0
    against: Against = Against.PHYSICAL


def is_attack(book: Rulebook, verb: str) -> bool:
    if maneuver := book.maneuvers.get(verb):
        return maneuver.effect is ManeuverEffect.STRIKE
    return verb == SHOOT or (verb in book.powers and book.powers[verb].is_attack)


def move_for(
    profile: Profile, verb: str, options: tuple[str, ...] = (), wielded: Wielded | None = None
) -> Move | str:
    """The attack that this verb makes, or the reason why it makes none."""
    key = (verb, options, wielded)
    move: Move | str | None = profile.moves.get(key)
    if move is None:
        move = _work_out(profile, verb, options, wielded)
        if isinstance(move, Move):
            profile.moves[key] = move
    return move


def _work_out(
    profile: Profile, verb: str, options: tuple[str, ...], wielded: Wielded | None
) -> Move | str:
    book = profile.book
    if verb != SHOOT and verb not in profile.grants:
        return "not_known"
    if maneuver := book.maneuvers.get(verb):
        edge = _edge_for(profile, options, wielded)
        return "bad_option" if edge is None else _hand_move(profile, verb, maneuver, edge)
    if options:
        return "bad_option"
    if verb == SHOOT:
        if wielded is None or not (weapon := book.weapons[wielded.weapon]).ranged:
            return "nothing_to_shoot"
        kind, points = weapon.settings[wielded.setting], _weapon_points(book, weapon, wielded)
        label = f"{weapon.label} shot"
        return _ranged_move(profile, verb, label, weapon, kind, points, end=0)
    power = book.powers[verb]
    if power.is_hand_attack:
        return _hand_move(profile, verb, _PLAIN, _natural_edge(profile, verb))
    kind, points = ATTACK_DAMAGE[power.effect], power.amount * profile.grants[verb]
    return _ranged_move(profile, verb, power.label, power, kind, points, profile.end_for(points))


def _edge_for(profile: Profile, options: tuple[str, ...], wielded: Wielded | None) -> _Edge | None:
    book = profile.book
    if options:
        power = book.powers.get(options[0])
        usable = power and power.is_hand_attack and options[0] in profile.grants
        return _natural_edge(profile, options[0]) if usable and len(options) == 1 else None
    if wielded is None or (weapon := book.weapons[wielded.weapon]).ranged:
        return _Edge()
    points = _weapon_points(book, weapon, wielded)
    kind = weapon.settings[wielded.setting]
    return _Edge(weapon.label, kind, points, weapon.ocv, against=weapon.against)


def _natural_edge(profile: Profile, key: str) -> _Edge:
    power = profile.book.powers[key]
    points = power.amount * profile.grants[key]
    kind, against = ATTACK_DAMAGE[power.effect], power.against or Against.PHYSICAL
    return _Edge(power.label, kind, points, power.ocv, profile.end_for(points), against)


def _weapon_points(book: Rulebook, weapon: Weapon, wielded: Wielded) -> int:
    if wielded.percent == FULL_POWER:
        return weapon.points
    per_class = book.tables.points_per_damage_class
    return max(weapon.points // per_class * wielded.percent // FULL_POWER, 1) * per_class


def _hand_move(profile: Profile, verb: str, maneuver: Maneuver, edge: _Edge) -> Move:
    tables = profile.book.tables
    per_class = tables.points_per_damage_class
    own_strength = max(profile.stats[Stat.STR], 0)
    strength = max(own_strength * maneuver.strength_times + maneuver.strength_plus, Fraction(0))
    if edge.kind is Damage.KILLING:
        points = edge.points + min(strength // per_class * per_class, edge.points)
    else:
        points = edge.points + nearest(strength, per_class) * per_class
    parts = {
        "OCV": profile.cv,
        "maneuver": maneuver.ocv,
        "weapon": edge.ocv,
        "levels": profile.ocv_levels(Reach.HAND, not maneuver.everyone),
    }
    label = f"{edge.label} {maneuver.label}".strip()
    end = max(nearest(own_strength, tables.strength_per_end), 1) + edge.end
    dice = dice_for(tables, edge.kind, points)
    return Move(verb, label, Reach.HAND, sum(parts.values()), parts, dice, edge.against, end)


def _ranged_move(
    profile: Profile,
    verb: str,
    label: str,
    source: Power | Weapon,
    kind: Damage,
    points: int,
    end: int,
) -> Move:
    reach = Reach.MENTAL if kind is Damage.MENTAL else Reach.RANGED
    parts = {
        "OCV": profile.ecv if reach is Reach.MENTAL else profile.cv,
        "weapon": source.ocv,
        "levels": profile.ocv_levels(reach, martial=False),
    }
    dice = dice_for(profile.book.tables, kind, points)
    against = source.against or Against.PHYSICAL
    return Move(verb, label, reach, sum(parts.values()), parts, dice, against, end)
