"""What each of a kit's attacks and defences is worth in one situation, counted in STUN."""

from functools import lru_cache
from itertools import product

import attrs

from mush.bots.hero.kit import Kit, Ploy, kits_for
from mush.engine.count import SEGMENTS_PER_TURN
from mush.rules.hero import odds, rolls
from mush.rules.hero.adjusted import EXACT
from mush.rules.hero.adjusting import shares, subjects
from mush.rules.hero.arithmetic import nearest
from mush.rules.hero.attack_stats import AttackStats, Wielded, move_for, strength_dice
from mush.rules.hero.catalog import Damage, Element, Stat
from mush.rules.hero.conditions import CONDITIONS
from mush.rules.hero.damage import DefenceKind
from mush.rules.hero.derived_stats import DerivedStats, derive_stats
from mush.rules.hero.effects.drains import Weaken
from mush.rules.hero.effects.entangle import Entangle
from mush.rules.hero.effects.flash import Flash
from mush.rules.hero.effects.mind_control import TO_STOP, MindControl
from mush.rules.hero.effects.snares import Ensnare
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.meeting import defence_of
from mush.rules.hero.physique import physique_of
from mush.rules.hero.rulebook import RECOVER
from mush.rules.hero.traits import Exotic

_SLIGHT = 0.01  # STUN for each die, so that harmless attacks still rank.
_LONGEST = 4  # Phases: nothing is counted on for longer.
_LEAST_BLOW = 1.0
_ROOM_TO_ABORT = 3  # Segments from one Phase to the next.
_MARGIN = 1.1  # Waiting on its guard, or shifting levels, must be this much better.
_DISABLING = frozenset(("controlled", "cowed", "awestruck", "ensnared", "entangled", "held"))
# The conditions that change the odds. Leaving out the rest keeps the situations few.
TELLING = _DISABLING | {"blind", "prone", "deluded", "overextended", "adjusted", "dazzled"}


@attrs.frozen(cache_hash=True)
class Stance:
    """What can be seen of a fighter that changes the odds."""

    maneuver: str | None = None
    conditions: tuple[str, ...] = ()
    stunned: bool = False
    own: bool = False  # It is the bot's.

    @property
    def helpless(self) -> bool:
        """Whether they will probably lose their next Phase."""
        return self.stunned or not _DISABLING.isdisjoint(self.conditions)

    def on(self, kit: Kit) -> Fighter:
        fighter = kit.fighter(self.own)
        fighter.maneuver, fighter.stunned = self.maneuver, self.stunned
        fighter.conditions = {name: CONDITIONS[name]() for name in self.conditions}
        return fighter

    def under(self, condition: str) -> "Stance":
        return attrs.evolve(self, conditions=tuple(sorted({*self.conditions, condition})))


_SOUND = Stance(own=True)


@attrs.frozen
class Weighed:
    ploy: Ploy
    gain: float  # What it does to the enemy.
    risk: float  # What the enemy's next attack is worth afterward.


@attrs.frozen
class Outlook:
    """Each ranking has the best first."""

    lavish: list[Weighed]  # With END to spare.
    thrifty: list[Weighed]
    covered: list[Weighed]  # For one whose guard will be up again before the enemy acts.
    threat: float  # What the enemy's next attack is worth with nothing in force.
    resting_risk: float
    end_price: float  # The STUN that a point of END is worth when it is short.
    end_needed: float  # To see the fight out.
    defence: str | None
    counters: bool  # Whether the defence is worth every other Phase.
    trade: float  # What it gives for each point that it risks.


@lru_cache(maxsize=1024)
def kit_of(derived: DerivedStats, wielded: Wielded | None) -> Kit:
    """The kit that trades best. A sheet has one, whatever has been drained or switched."""
    if (plain := derive_stats(derived.loadout.shared, derived.sheet)) is not derived:
        return kit_of(plain, wielded)
    first, *others = kits_for(plain, wielded)
    least = _MARGIN * outlook(first, (), Stance()).trade
    return next((kit for kit in others if outlook(kit, (), Stance()).trade > least), first)


@lru_cache(maxsize=8192)
def outlook(kit: Kit, mine: tuple[str, ...], theirs: Stance) -> Outlook:
    """`mine` are the bot's own conditions."""
    derived, me, blow = kit.derived, Stance(conditions=mine, own=True), _usual_blow(kit)
    attacker = Stance(conditions=tuple(name for name in theirs.conditions if name == "blind"))
    weight = 0.3 if theirs.helpless else 1.0

    def risk(verb: str | None, *more: str) -> float:
        in_force = verb if verb in derived.book.maneuvers or verb == RECOVER else None
        after = Stance(in_force, own=True)
        for name in (*mine, *more):
            after = after.under(name)
        return weight * _best_blow(kit, attacker, after, blow)

    user, victim = me.on(kit), theirs.on(kit)
    weighed = [
        Weighed(
            ploy,
            _gain(kit, ploy, user, victim, theirs),
            risk(ploy.move.verb, *["overextended"] * bool(ploy.move.series)),
        )
        for ploy in kit.ploys
    ]
    weighed = [each for each in weighed if each.gain > 0]
    lavish = sorted(weighed, key=lambda each: each.risk - each.gain)
    upkeep = sum(derived.upkeep.values())
    cost = upkeep + (lavish[0].ploy.move.end if lavish else 0)
    price = max(blow - derived.recovery / 2, 0) / max(derived.recovery + cost, 1)
    thrifty = sorted(weighed, key=lambda each: each.risk - each.gain + price * each.ploy.move.end)
    # With no segment in which to abort, it attacks twice running, around one Phase of theirs.
    late = 0.5 * (SEGMENTS_PER_TURN // derived.speed < _ROOM_TO_ABORT)
    covered = sorted(
        weighed, key=lambda each: late * each.risk + price * each.ploy.move.end / 2 - each.gain
    )
    defence = min(kit.defences, key=risk, default=None)
    counters, trade = False, thrifty[0].gain / max(thrifty[0].risk, _SLIGHT) if thrifty else 0
    if defence is not None and weighed and not theirs.helpless:
        given = covered[0].gain + 2 * late * thrifty[0].gain
        taken = 2 * risk(defence) + late * (covered[0].risk + thrifty[0].risk)
        if counters := given / max(taken, _SLIGHT) > trade * _MARGIN:
            trade = given / max(taken, _SLIGHT)
    needed = (cost - derived.recovery / derived.speed) * derived.max_stun / blow
    return Outlook(
        lavish, thrifty, covered, risk(None), risk(RECOVER), price, needed, defence, counters, trade
    )


@lru_cache(maxsize=256)
def _usual_blow(kit: Kit) -> float:
    return max(_best_blow(kit, _SOUND, Stance(), 0), _LEAST_BLOW)


@lru_cache(maxsize=8192)
def _best_blow(kit: Kit, attacker: Stance, defender: Stance, blow: float) -> float:
    return _best_of(kit, attacker.on(kit), defender.on(kit), blow)


def _best_of(kit: Kit, attacker: Fighter, defender: Fighter, blow: float) -> float:
    moves = ((move_for(attacker.derived, p.move.verb, (), kit.wielded), p) for p in kit.replies)
    return max(
        (
            odds.chance_to_land(attacker, move, defender) * ploy.worth(blow)
            for move, ploy in moves
            if isinstance(move, AttackStats)
        ),
        default=0,
    )


def _gain(kit: Kit, ploy: Ploy, user: Fighter, victim: Fighter, theirs: Stance) -> float:
    move, blow = ploy.move, _usual_blow(kit)
    if move.hinders:
        worth = _hindrance(kit, move, victim, theirs)
        return worth and worth * odds.chance_to_land(user, move, victim)
    worth = ploy.worth(0 if theirs.stunned else blow) + _SLIGHT * (move.dice.count + 1)
    if "ensnared" in theirs.conditions and move.meets is not Damage.MENTAL:
        worth /= 2  # The Entangle takes the blow first.
    if Element.TARGET_FALLS in move.elements and "prone" not in theirs.conditions:
        falls = 1 - _chance_of(rolls.skill_roll(kit.equal, "BREAKFALL") or 0)
        worth += falls * _edge(kit, "prone") / 2  # They may be up before the next attack.
    lands = odds.chance_to_land(user, move, victim)
    # A Multiple Attack ends at its first miss.
    return worth * sum(lands ** (n + 1) for n in range(len(move.series) + 1))


@lru_cache(maxsize=1024)
def _edge(kit: Kit, condition: str) -> float:
    """What a Phase is worth with the enemy in this condition, in blows given and spared."""
    blow, hampered, sound = _usual_blow(kit), Stance(conditions=(condition,)), _SOUND
    theirs = 0 if hampered.helpless else _best_blow(kit, hampered, sound, blow)
    return _best_blow(kit, sound, hampered, blow) - theirs


def _hindrance(kit: Kit, move: AttackStats, victim: Fighter, theirs: Stance) -> float:
    """The worth of a hit that does no damage. Its chance to hit is exact, and this an estimate."""
    derived, dice = kit.derived, move.dice.count
    power = derived.powers.get(move.source or "")
    if isinstance(power, Weaken):
        return _drain(kit, move.verb, "adjusted" in theirs.conditions)
    if theirs.helpless or "blind" in theirs.conditions:
        return 0
    if isinstance(power, Flash):
        aiming = {sense.group for sense in physique_of(derived).senses if sense.targeting}
        if "dazzled" in theirs.conditions or not aiming <= {*power.senses.split()}:
            return 0  # They have another sense to aim by.
        segments = dice - _defence(victim, Exotic.SIGHT)
        phases = segments * derived.speed / SEGMENTS_PER_TURN - 0.5
        return _edge(kit, "blind") * min(phases, _LONGEST)
    if isinstance(power, Entangle | Ensnare):
        effort = max(strength_dice(derived), *(ploy.move.dice.count for ploy in kit.replies), 0)
        through = effort - (power.physical if isinstance(power, Ensnare) else dice)
        phases = min(dice / max(through, 1) + 0.5, _LONGEST)
        return _best_blow(kit, _SOUND, Stance(), _usual_blow(kit)) * max(phases, 1)
    if isinstance(power, MindControl):
        will = derived.stats[Stat.EGO]
        margin = 3.5 * dice - _defence(victim, Damage.MENTAL) - will - TO_STOP
        holds = 1 - _chance_of(9 + nearest(will, 5) - int(margin // 5))
        return _edge(kit, "controlled") * _LONGEST * holds * (margin >= 0)
    return 0


@lru_cache(maxsize=64)
def _chance_of(needs: int) -> float:
    """That 3d6 roll this or less."""
    return sum(sum(faces) <= needs for faces in product(range(1, 7), repeat=3)) / 6**3


def _defence(victim: Fighter, kind: DefenceKind) -> int:
    return defence_of(victim, kind).total


@lru_cache(maxsize=1024)
def _drain(kit: Kit, verb: str, drained: bool) -> float:
    """STUN counts as damage. Anything else counts once, by what it does to the odds."""
    derived, sound, blow = kit.derived, kit.fighter(own=True), _usual_blow(kit)
    power = derived.powers[verb]
    assert isinstance(power, Weaken)
    points = 3.5 * power.dice(derived.book.tables).count - _defence(sound, Exotic.POWER)
    names = [name for name in subjects.names_in(power.affects) if name in Stat.__members__]
    if points <= 0 or not names:
        return 0
    lost = int(points / shares.cost_of(derived, names[0]))
    if names[0] == Stat.STUN:
        return lost
    if drained:
        return 0
    weak = kit.fighter(own=False)
    weak.derived = weak.changed(adjustments={EXACT + names[0]: -lost})
    pace = weak.derived.speed / derived.speed
    return _LONGEST * (_best_of(kit, sound, weak, blow) - pace * _best_of(kit, weak, sound, blow))
