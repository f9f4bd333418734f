"""What an attack comes to for one fighter: its OCV, dice and END."""

from fractions import Fraction

import attrs

from mush.names import matches
from mush.rules.hero.arithmetic import nearest
from mush.rules.hero.catalog import (
    ATTACK_DAMAGE,
    DEFENCES,
    HINDRANCES,
    Against,
    Damage,
    Maneuver,
    ManeuverEffect,
    Modified,
    Power,
    PowerEffect,
    Stat,
    Weapon,
)
from mush.rules.hero.damage import DamageDice, dice_for
from mush.rules.hero.derived_stats import DerivedStats, Reach
from mush.rules.hero.map.verbs import CHARGE
from mush.rules.hero.rulebook import SHOOT, Rulebook
from mush.rules.hero.tables import Location, Region

FULL_POWER = 100
PULL = "pull"
_SINGULAR = {"feet": "foot"}
_UNMODIFIED = Modified()
_PLAIN = Maneuver("", ManeuverEffect.STRIKE, everyone=True)

_NO_ATTACKS = frozenset((*DEFENCES, ManeuverEffect.ESCAPE))


@attrs.frozen
class Wielded:
    weapon: str
    setting: str
    percent: int = FULL_POWER


@attrs.frozen
class AttackStats:
    verb: str
    label: str
    reach: Reach
    ocv_parts: dict[str, int]
    dice: DamageDice
    against: Against
    end: int
    source: str | None = None  # The power or weapon.
    modifiers: Modified = _UNMODIFIED
    hinders: ManeuverEffect | PowerEffect | None = None  # What it does in place of damage.
    delayed: bool = False
    pulled: bool = False
    charging: bool = False
    aim: str | Region | None = None  # A location's name, or a region.
    ocv: int = attrs.field(init=False)
    damage: str = attrs.field(init=False)  # In words, such as "3d6 normal".

    @damage.default
    def _described(self) -> str:
        return f"{self.dice} {self.hinders or self.dice.kind}"

    @ocv.default
    def _total(self) -> int:
        return sum(self.ocv_parts.values())


@attrs.frozen
class _Edge:
    """What a melee weapon or a claw adds to a maneuver."""

    label: str = ""
    kind: Damage = Damage.NORMAL
    points: int = 0
    ocv: int = 0
    end: int = 0
    against: Against = Against.PHYSICAL
    source: str | None = None
    modifiers: Modified = _UNMODIFIED


def is_attack(book: Rulebook, verb: str) -> bool:
    if maneuver := book.maneuvers.get(verb):
        return maneuver.effect not in _NO_ATTACKS
    return verb == SHOOT or (verb in book.powers and book.powers[verb].is_attack)


def is_defence(book: Rulebook, verb: str) -> bool:
    return verb in book.maneuvers and book.maneuvers[verb].effect in DEFENCES


def all_attacks(derived: DerivedStats, wielded: Wielded | None) -> list[AttackStats]:
    verbs = [verb for verb in (*derived.grants, SHOOT) if is_attack(derived.book, verb)]
    moves = [move_for(derived, verb, (), wielded) for verb in verbs]
    return [move for move in moves if isinstance(move, AttackStats)]


def plain_attacks(derived: DerivedStats, wielded: Wielded | None) -> list[AttackStats]:
    """Those that do damage at once."""
    return [move for move in all_attacks(derived, wielded) if not (move.hinders or move.delayed)]


def effect_dice(book: Rulebook, power: Power, points: int) -> DamageDice:
    """The dice of a power that does no damage. They are read as a normal attack's are."""
    per_die = book.tables.points_per_effect_die[power.effect]
    return dice_for(book.tables, Damage.NORMAL, points, per_die)


def strength_of(derived: DerivedStats, maneuver: Maneuver = _PLAIN) -> Fraction:
    strength = max(derived.stats[Stat.STR], 0) * maneuver.strength_times + maneuver.strength_plus
    return max(strength, Fraction(0))


def strength_dice(derived: DerivedStats, maneuver: Maneuver = _PLAIN) -> int:
    return nearest(strength_of(derived, maneuver), derived.book.tables.points_per_damage_class)


def strength_end(derived: DerivedStats) -> int:
    return max(nearest(strength_of(derived), derived.book.tables.strength_per_end), 1)


def move_for(
    derived: DerivedStats, verb: str, options: tuple[str, ...] = (), wielded: Wielded | None = None
) -> AttackStats | str:
    """The attack that this verb makes, or the reason why it makes none."""
    key = (verb, options, wielded)
    move: AttackStats | str | None = derived.moves.get(key)
    if move is None:
        move = _work_out(derived, verb, options, wielded)
        if isinstance(move, AttackStats):
            derived.moves[key] = move
    return move


def _work_out(
    derived: DerivedStats, verb: str, options: tuple[str, ...], wielded: Wielded | None
) -> AttackStats | str:
    book = derived.book
    if verb != SHOOT and verb not in derived.grants:
        return "not_known"
    edges = [option for option in options if option in book.powers]
    if len(edges) > (verb in book.maneuvers) or len(set(options)) < len(options):
        return "bad_option"
    charging = CHARGE in options
    move = _bare_move(derived, verb, edges, wielded, book.map.charge_classes * charging)
    if charging and isinstance(move, AttackStats):
        if move.reach is not Reach.HAND or move.hinders or move.delayed:
            return "bad_option"
        parts = {**move.ocv_parts, CHARGE: book.map.charge_ocv}
        move = attrs.evolve(move, label=f"charging {move.label}", ocv_parts=parts, charging=True)
    for option in options:
        if isinstance(move, AttackStats) and option not in edges and option != CHARGE:
            move = _with_option(book, move, option)
    return move


def _bare_move(
    derived: DerivedStats, verb: str, edges: list[str], wielded: Wielded | None, classes: int
) -> AttackStats | str:
    book = derived.book
    if maneuver := book.maneuvers.get(verb):
        strikes = maneuver.effect is ManeuverEffect.STRIKE
        if not edges:
            return _hand_move(
                derived, verb, maneuver, _held_edge(book, wielded if strikes else None), classes
            )
        if strikes and book.powers[edges[0]].is_hand_attack and edges[0] in derived.grants:
            return _hand_move(derived, verb, maneuver, _natural_edge(derived, edges[0]), classes)
        return "bad_option"
    if verb == SHOOT:
        if wielded is None or not (weapon := book.weapons[wielded.weapon]).ranged:
            return "nothing_to_shoot"
        kind, points = weapon.settings[wielded.setting], _weapon_points(book, weapon, wielded)
        return _ranged_move(derived, verb, wielded.weapon, weapon, kind, points)
    power = book.powers[verb]
    if power.is_hand_attack:
        return _hand_move(derived, verb, _PLAIN, _natural_edge(derived, verb), classes)
    points = power.amount * derived.grants[verb]
    kind = ATTACK_DAMAGE.get(power.effect, Damage.NORMAL)
    move = _ranged_move(derived, verb, verb, power, kind, points)
    move = attrs.evolve(move, label=power.label, end=derived.end_for(points, power.end))
    if power.effect not in HINDRANCES:
        return move
    move = attrs.evolve(move, dice=effect_dice(book, power, points), hinders=power.effect)
    if power.effect is PowerEffect.DRAIN and not power.ranged:
        parts = {**move.ocv_parts, "levels": derived.ocv_levels(Reach.HAND, martial=False)}
        return attrs.evolve(move, reach=Reach.HAND, ocv_parts=parts)
    return move


def _with_option(book: Rulebook, move: AttackStats, option: str) -> AttackStats | str:
    """A pulled punch, or a placed shot."""
    tables = book.tables
    if move.hinders or move.dice.kind is Damage.MENTAL or move.modifiers.area:
        return "bad_option"
    if option == PULL and move.reach is Reach.HAND:
        classes = move.dice.count * tables.points_per_die[move.dice.kind]
        penalty = max(classes // tables.points_per_damage_class // tables.classes_per_pulled_ocv, 1)
        parts = {**move.ocv_parts, "pulled": -penalty}
        return attrs.evolve(move, label=f"pulled {move.label}", ocv_parts=parts, pulled=True)
    spots: dict[str, Location | Region] = {**tables.locations, **tables.regions}
    found = matches(option, {name: (name, f"{name}s", _SINGULAR.get(name, name)) for name in spots})
    if len(found) != 1 or move.aim is not None or not book.options.hit_locations:
        return "bad_option"
    parts = {**move.ocv_parts, "placed": spots[found[0]].ocv}
    return attrs.evolve(move, ocv_parts=parts, aim=tables.regions.get(found[0], found[0]))


def _held_edge(book: Rulebook, wielded: Wielded | None) -> _Edge:
    if wielded is None or (weapon := book.weapons[wielded.weapon]).ranged:
        return _Edge()
    kind, points = weapon.settings[wielded.setting], _weapon_points(book, weapon, wielded)
    return _Edge(weapon.label, kind, points, weapon.ocv, 0, weapon.against, wielded.weapon, weapon)


def _natural_edge(derived: DerivedStats, key: str) -> _Edge:
    power = derived.book.powers[key]
    points = power.amount * derived.grants[key]
    kind, against = ATTACK_DAMAGE[power.effect], power.against or Against.PHYSICAL
    end = derived.end_for(points, power.end)
    return _Edge(power.label, kind, points, power.ocv, end, against, key, power)


def _weapon_points(book: Rulebook, weapon: Weapon, wielded: Wielded) -> int:
    if wielded.percent == FULL_POWER:
        return weapon.points
    per_class = book.tables.points_per_damage_class
    return max(weapon.points // per_class * wielded.percent // FULL_POWER, 1) * per_class


def _hand_move(
    derived: DerivedStats, verb: str, maneuver: Maneuver, edge: _Edge, classes: int
) -> AttackStats:
    tables, martial = derived.book.tables, not maneuver.everyone
    per_class = tables.points_per_damage_class
    strikes = maneuver.effect is ManeuverEffect.STRIKE
    extra = derived.extra_points(Reach.HAND, martial) + classes * per_class if strikes else 0
    if edge.kind is Damage.KILLING:
        strength = strength_of(derived, maneuver)
        if maneuver.delayed:  # A haymaker adds half as much to a killing attack.
            strength -= Fraction(maneuver.strength_plus, 2)
        points = edge.points + min(strength // per_class * per_class + extra, edge.points)
    else:
        points = edge.points + strength_dice(derived, maneuver) * per_class + extra
    parts = {
        "OCV": derived.cv,
        "maneuver": maneuver.ocv,
        "weapon": edge.ocv,
        "levels": derived.ocv_levels(Reach.HAND, martial),
    }
    return AttackStats(
        verb,
        f"{edge.label} {maneuver.label}".strip(),
        Reach.HAND,
        parts,
        dice_for(tables, edge.kind, points),
        edge.against,
        strength_end(derived) + edge.end,
        edge.source,
        edge.modifiers,
        None if strikes else maneuver.effect,
        maneuver.delayed,
    )


def _ranged_move(
    derived: DerivedStats, verb: str, key: str, source: Power | Weapon, kind: Damage, points: int
) -> AttackStats:
    reach = Reach.MENTAL if kind is Damage.MENTAL else Reach.RANGED
    parts = {
        "OCV": derived.ecv if reach is Reach.MENTAL else derived.cv,
        "weapon": source.ocv,
        "levels": derived.ocv_levels(reach, martial=False),
    }
    points += min(derived.extra_points(reach, martial=False), points)
    dice, against = dice_for(derived.book.tables, kind, points), source.against or Against.PHYSICAL
    return AttackStats(verb, f"{source.label} shot", reach, parts, dice, against, 0, key, source)
