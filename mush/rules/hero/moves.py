"""Working out an attack from a maneuver, the power or weapon that it carries, and its options."""

import re
from fractions import Fraction

import attrs

from mush.names import matches
from mush.rules.hero import adding, covering, holds, motion, pushing
from mush.rules.hero.adding import PLAIN, Added, Edge
from mush.rules.hero.attack_stats import FULL_POWER, AttackStats, Wielded, is_attack, knows
from mush.rules.hero.catalog import Against, Damage, Element, Maneuver, ManeuverEffect, Stat, Use
from mush.rules.hero.damage import DamageDice
from mush.rules.hero.derived_stats import DerivedStats, Reach
from mush.rules.hero.effects.martial import own_hooks
from mush.rules.hero.hooks import MANEUVER, Gathered, Hooks
from mush.rules.hero.map.verbs import CHARGE
from mush.rules.hero.modifiers.strength import NoStrengthBonus, StrengthMinimum
from mush.rules.hero.powers import Attack, Hindrance, Power, Weapon
from mush.rules.hero.rulebook import ATTACK, SHOOT
from mush.rules.hero.spreading import spread
from mush.rules.hero.standard import THEN
from mush.rules.hero.tables import Location, Region, Rules

PULL = "pull"
MOST_IN_SERIES = 6
_TIMES = re.compile(rf"x([2-{MOST_IN_SERIES}])")
_SINGULAR = {"feet": "foot"}
_OCV_PER_ATTACK, _DEADLY_CLASSES = 2, 3
_OWN_DAMAGE = {Element.NND, Element.FLASH}
BAD_OPTION = "bad_option"


def work_out(
    derived: DerivedStats, verb: str, options: tuple[str, ...], wielded: Wielded | None
) -> AttackStats | str:
    """The attack, or the reason why there is none. `move_for` keeps the result."""
    book = derived.book
    if verb != SHOOT and not knows(derived, verb):
        return "not_known"
    if larger := next(filter(pushing.OPTION.fullmatch, options), None):
        rest = tuple(option for option in options if not pushing.OPTION.fullmatch(option))
        if len(rest) + 1 < len(options):
            return BAD_OPTION
        return pushing.enlarged(derived, larger, lambda own: work_out(own, verb, rest, wielded))
    series = [option for option in options if option[:1] == THEN or _TIMES.fullmatch(option)]
    options = tuple(option for option in options if option not in series)
    edges = {option: key for option in options if (key := _key_of(derived, option)) in book.powers}
    if len(edges) > (verb in book.all_maneuvers) or len(set(options)) < len(options):
        return BAD_OPTION
    if wielded is not None and verb in book.all_maneuvers:  # It is used unasked.
        options = tuple(option for option in options if option != wielded.weapon)
    charging = CHARGE in options
    maneuver = book.all_maneuvers.get(verb, PLAIN)
    edge = _edge_for(derived, verb, maneuver, next(iter(edges.values()), None), wielded)
    if isinstance(edge, str):
        return edge
    for part in derived.hooks[Hooks.modify_edge] if maneuver.effect is PLAIN.effect else ():
        edge = part.modify_edge(edge, derived)
    move: AttackStats | str = _made(derived, verb, maneuver, edge, charging)
    assert isinstance(move, AttackStats)
    if charging:
        if move.reach is not Reach.HAND or move.hinders or move.delayed:
            return BAD_OPTION
        parts = {**move.ocv_parts, CHARGE: book.map.charge_ocv}
        move = attrs.evolve(move, label=f"charging {move.label}", ocv_parts=parts, charging=True)
    for option in options:
        if isinstance(move, AttackStats) and option not in edges and option != CHARGE:
            move = _with_option(derived, move, option)
    if series and isinstance(move, AttackStats):
        return _in_series(derived, move, series, wielded)
    return move


def _key_of(derived: DerivedStats, name: str) -> str:
    """A purchase is named in an option without its ATTACK."""
    return key if (key := f"{ATTACK} {name}") in derived.grants else name


def tags_of(move: AttackStats) -> covering.Tags:
    killing = move.dice.kind is Damage.KILLING
    return covering.tags_of(move.verb, move.source, move.reach, move.martial, killing)


def _edge_for(
    derived: DerivedStats, verb: str, maneuver: Maneuver, key: str | None, wielded: Wielded | None
) -> Edge | str:
    """What the attack is made with. `key` is the power that the order names, if any."""
    held = None if wielded is None else _held_edge(derived, wielded)
    if verb == SHOOT:
        return held if held and held.reach is not Reach.HAND else "nothing_to_shoot"
    if maneuver is PLAIN:
        return _own_edge(derived, verb)
    if key is not None:
        return _own_edge(derived, key) if _carries(derived, maneuver, key) else BAD_OPTION
    if Element.RANGED in maneuver.elements:
        if held and held.reach is Reach.RANGED:
            return held
        own = (_own_edge(derived, k) for k in derived.powers if _carries(derived, maneuver, k))
        return max(own, key=lambda edge: edge.points, default="nothing_to_shoot")
    strikes = maneuver.effect is ManeuverEffect.STRIKE
    if held and strikes and held.reach is Reach.HAND and _takes_weapons(derived, maneuver):
        return held
    return Edge()


def _takes_weapons(derived: DerivedStats, maneuver: Maneuver) -> bool:
    if Element.UNARMED in maneuver.elements or _OWN_DAMAGE & {*maneuver.elements}:
        return False
    needs = Element.NEEDS_ELEMENT in maneuver.elements
    return not needs or covering.has(derived, Use.WEAPON_ELEMENT)


def _carries(derived: DerivedStats, maneuver: Maneuver, key: str) -> bool:
    """Whether the maneuver can be made with this power. One with a Focus is a weapon."""
    power = derived.powers.get(key)
    if not isinstance(power, Attack) or isinstance(power, Hindrance):
        return False
    if any(part.bars_option(MANEUVER) for part in power.hooks[Hooks.bars_option]):
        return False
    if Element.RANGED in maneuver.elements:
        return not power.is_hand_attack and power.damage is not Damage.MENTAL
    if maneuver.effect is not ManeuverEffect.STRIKE or _OWN_DAMAGE & {*maneuver.elements}:
        return False
    if not power.is_hand_attack:
        by_the_book = derived.book.options.rules is not Rules.ORIGINAL
        return maneuver.delayed and (by_the_book or power.bought is not None)
    armed = power.bought is not None and power.bought.modifier("FOCUS") is not None
    return not armed or _takes_weapons(derived, maneuver)


def _held_edge(derived: DerivedStats, wielded: Wielded) -> Edge:
    weapon, per_class = (
        derived.book.weapons[wielded.weapon],
        derived.book.tables.points_per_damage_class,
    )
    points = weapon.points
    if wielded.percent != FULL_POWER:
        points = max(points // per_class * wielded.percent // FULL_POWER, 1) * per_class
    kind = weapon.settings[wielded.setting]
    return _edge(derived, wielded.weapon, weapon, kind, points, not weapon.ranged)


def _own_edge(derived: DerivedStats, key: str) -> Edge:
    power = derived.powers[key]
    assert isinstance(power, Attack), "`is_attack` was not asked"
    edge = _edge(derived, key, power, power.damage, power.points, power.is_hand_attack)
    return attrs.evolve(edge, end=power.end_for(derived.book.tables, power.points))


def _edge(
    derived: DerivedStats, key: str, entry: Power | Weapon, kind: Damage, points: int, by_hand: bool
) -> Edge:
    least = next((m for m in entry.modifiers if isinstance(m, StrengthMinimum)), None)
    no_bonus = any(isinstance(modifier, NoStrengthBonus) for modifier in entry.modifiers)
    return Edge(
        entry.label,
        kind,
        points,
        entry.ocv,
        against=entry.against or Against.PHYSICAL,
        source=key,
        hooks=entry.hooks,
        reach=Reach.HAND if by_hand else Reach.MENTAL if kind is Damage.MENTAL else Reach.RANGED,
        advantages=adding.advantages_of(entry, derived.book.options.rules),
        least_strength=least.strength if least else 0,
        adds_strength=by_hand and not no_bonus and (least is None or least.adds),
    )


def _made(
    derived: DerivedStats, verb: str, maneuver: Maneuver, edge: Edge, charging: bool
) -> AttackStats:
    """With what the hooks of its power do to it, and then the levels that cover the result."""
    elements, martial = maneuver.elements, not maneuver.everyone
    moving = charging or Element.FULL_MOVE in elements
    velocity = motion.top_speed(derived) if moving and maneuver.metres_per_class else 0
    edge, added = _damage_from(derived, verb, maneuver, edge, velocity, charging)
    hooks, dice = edge.hooks, adding.dice_of(derived, edge, maneuver, added)
    if _OWN_DAMAGE & {*elements}:
        dice, hooks = own_hooks(maneuver, int(added.maneuver) + added.extra + added.levels)
    if not (strikes := maneuver.effect is ManeuverEffect.STRIKE):
        count = adding.strength_dice(derived, maneuver)
        if edge.source is not None:
            per_class = derived.book.tables.points_per_damage_class
            count = (edge.points + maneuver.strength_plus) // per_class + added.extra
        dice = DamageDice(Damage.NORMAL, count * (maneuver.effect is not ManeuverEffect.TRIP))
    if elements or maneuver.recoil:
        hooks = Gathered(*hooks.parts, holds.FollowThrough(maneuver))
    by_hand = edge.reach is Reach.HAND
    label = f"{edge.label} {'shot' if verb == SHOOT else maneuver.label}".strip()
    muscle = adding.strength_end(derived) if edge.adds_strength else int(edge.source is None)
    move = AttackStats(
        verb,
        label,
        edge.reach,
        _ocv_parts(derived, maneuver, edge, velocity),
        dice,
        edge.against,
        edge.end + muscle * by_hand,
        edge.source,
        hooks,
        None if strikes else maneuver.effect,
        maneuver.delayed,
        martial=martial,
        elements=elements,
        advantages=edge.advantages,
        velocity=velocity,
    )
    for part in hooks[Hooks.modify_attack]:
        move = part.modify_attack(move, derived)
    tags = tags_of(move)
    parts = {**move.ocv_parts, "levels": covering.ocv(derived, tags)}
    at_range = move.range_levels + maneuver.range_levels + covering.levels(derived, Use.RANGE, tags)
    return attrs.evolve(move, ocv_parts=parts, range_levels=at_range)


def _ocv_parts(
    derived: DerivedStats, maneuver: Maneuver, edge: Edge, velocity: int
) -> dict[str, int]:
    parts = {"OCV": derived.omcv if edge.reach is Reach.MENTAL else derived.ocv}
    if edge.reach is Reach.HAND or maneuver is not PLAIN:
        parts["maneuver"] = maneuver.ocv
    parts |= {"weapon": edge.ocv, "levels": 0}
    if maneuver.metres_per_ocv:
        parts["velocity"] = -(velocity // maneuver.metres_per_ocv)
    if edge.least_strength and (short := derived.stats[Stat.STR] - edge.least_strength) < 0:
        parts["STR minimum"] = short // derived.book.tables.points_per_damage_class
    return parts


def _damage_from(
    derived: DerivedStats, verb: str, maneuver: Maneuver, edge: Edge, velocity: int, charging: bool
) -> tuple[Edge, Added]:
    """A bare killing strike is its own edge, whose base is the maneuver's classes."""
    book, elements = derived.book, maneuver.elements
    rules, per_class = book.options.rules, book.tables.points_per_damage_class
    killing = edge.kind is Damage.KILLING
    tags = covering.tags_of(verb, edge.source, edge.reach, not maneuver.everyone, killing)
    classes = Fraction(maneuver.strength_plus, per_class)
    extra = covering.levels(derived, Use.EXTRA_CLASS, tags)
    if Element.KILLING in elements and edge.source is None:
        extra //= 1 if rules is Rules.SIXTH else 2
        points = max(maneuver.strength_plus + extra * per_class, 0)
        edge, classes, extra = Edge(kind=Damage.KILLING, points=points), Fraction(0), 0
    elif killing and Element.KILLING not in elements:
        if rules is Rules.FIFTH:
            classes = Fraction(int(classes / 2))
        elif rules is Rules.ORIGINAL and maneuver.delayed:
            classes /= 2
    if Element.NO_STRENGTH in elements and edge.source is None:
        edge = attrs.evolve(edge, adds_strength=False)
        if not _OWN_DAMAGE & {*elements} and edge.kind is Damage.NORMAL:
            edge, classes = attrs.evolve(edge, points=max(maneuver.strength_plus, 0)), Fraction(0)
    if maneuver.metres_per_class:
        speed = velocity // maneuver.metres_per_class
    else:
        speed = book.map.charge_classes * charging
    talents = covering.levels(derived, Use.DEADLY, tags) * _DEADLY_CLASSES * killing
    return edge, Added(classes, extra, covering.damage_classes(derived, tags), talents, speed)


def _with_option(derived: DerivedStats, move: AttackStats, option: str) -> AttackStats | str:
    """An option of the power's own, a pulled punch, or a placed shot."""
    if any(part.bars_option(option) for part in move.hooks[Hooks.bars_option]):
        return BAD_OPTION
    for part in move.hooks[Hooks.take_option]:
        if (taken := part.take_option(move, option)) is not None:
            return taken
    book, tables = derived.book, derived.book.tables
    if move.hinders or move.dice.kind is Damage.MENTAL or move.area:
        return BAD_OPTION
    if wider := spread(derived, move, option):
        return wider
    if option == PULL and move.reach is Reach.HAND:
        classes = move.dice.count * tables.points_per_die[move.dice.kind]
        penalty = max(classes // tables.points_per_damage_class // tables.classes_per_pulled_ocv, 1)
        parts = {**move.ocv_parts, "pulled": -penalty}
        return attrs.evolve(move, label=f"pulled {move.label}", ocv_parts=parts, pulled=True)
    spots: dict[str, Location | Region] = {**tables.locations, **tables.regions}
    found = matches(option, {name: (name, f"{name}s", _SINGULAR.get(name, name)) for name in spots})
    if len(found) != 1 or move.aim is not None or not book.options.hit_locations:
        return BAD_OPTION
    offset = covering.levels(derived, Use.PLACED, tags_of(move))
    parts = {**move.ocv_parts, "placed": min(spots[found[0]].ocv + offset, 0)}
    return attrs.evolve(move, ocv_parts=parts, aim=tables.regions.get(found[0], found[0]))


def _in_series(
    derived: DerivedStats, move: AttackStats, options: list[str], wielded: Wielded | None
) -> AttackStats | str:
    """The first of a Multiple Attack. Its END is that of them all."""
    if times := _TIMES.fullmatch(options[0]):
        verbs, end = [move.verb] * (int(times[1]) - 1), move.end * int(times[1])
        if len(options) > 1:
            return BAD_OPTION
    else:
        verbs, end = [_key_of(derived, option.removeprefix(THEN)) for option in options], move.end
        for verb in verbs:
            if not is_attack(derived.book, verb):
                return BAD_OPTION
            if isinstance(other := work_out(derived, verb, (), wielded), str):
                return other
            if other.delayed or Element.FULL_MOVE in other.elements or other.reach != move.reach:
                return "bad_series"
            end += other.end
    if move.delayed or move.charging or move.velocity or len(verbs) >= MOST_IN_SERIES:
        return "bad_series"
    tags = tags_of(move)
    offset = covering.levels(derived, Use.MULTIPLE, tags)
    if move.source is not None and covering.has(derived, Use.TWO_WEAPONS, tags):
        offset += _OCV_PER_ATTACK
    parts = {**move.ocv_parts, "multiple": min(offset - _OCV_PER_ATTACK * len(verbs), 0)}
    slow = not covering.has(derived, Use.RAPID, tags)
    return attrs.evolve(move, ocv_parts=parts, end=end, series=tuple(verbs), whole_phase=slow)
