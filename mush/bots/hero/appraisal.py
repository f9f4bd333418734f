"""A Hero bot's opinion of its own moves, against a usual member of the default species."""

from collections.abc import Hashable
from functools import lru_cache
from weakref import WeakKeyDictionary

import attrs

from mush.rules.hero import odds
from mush.rules.hero.attack_stats import AttackStats, Wielded, plain_attacks
from mush.rules.hero.catalog import Against, Damage
from mush.rules.hero.damage import DamageDice
from mush.rules.hero.derived_stats import DerivedStats, Reach
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.rulebook import Rulebook
from mush.rules.hero.view import View

_SLIGHT = 0.001  # STUN for each die, so that attacks that do no harm still rank.
# Near even odds, a point of DCV stops about this share of the blows that would land.
_WORTH_OF_DCV = 0.15


@attrs.frozen
class Appraisal:
    """Each list has the best first."""

    hardest: list[AttackStats]
    safest: list[AttackStats]  # Weighing the DCV that an attack leaves.
    better_weapon: str | None
    against_hand: str | None
    against_ranged: str | None


_ByWeapons = dict[tuple[Wielded | str | None, ...], Appraisal]
_known: WeakKeyDictionary[DerivedStats, _ByWeapons] = WeakKeyDictionary()


def appraise(view: View) -> Appraisal:
    """Worked out once for each sheet and state of its weapons and charges."""
    me = view.me
    if (by_weapons := _known.get(me.derived)) is None:
        derived = me.derived
        sheet = (
            derived.loadout if derived.loadout.items else None,
            *derived.stats.items(),
            *derived.grants.items(),
            repr(derived.shifts),
        )
        by_weapons = _known[derived] = _shared(derived.book, sheet)
    weapons = (me.wielded, *me.slung.values(), *(_unusable(me) if me.derived.limited else ()))
    if (appraisal := by_weapons.get(weapons)) is None:
        appraisal = by_weapons[weapons] = _appraise(view)
    return appraisal


def _unusable(me: Fighter) -> list[str]:
    return [key for key, hooks in me.derived.limited.items() if me.obstacle_to(key, hooks)]


@lru_cache(maxsize=256)
def _shared(book: Rulebook, sheet: Hashable) -> _ByWeapons:
    """Fighters with equal sheets, as in a crowd or a repeated duel, share their appraisals."""
    return {}


def _appraise(view: View) -> Appraisal:
    derived = view.me.derived
    book = derived.book
    usual = odds.usual(book, book.tables.default_species.lower())
    attacks, defences = view.attacks(), view.defences()
    worth = {move.verb: _worth(usual, move) for move in attacks}

    def prudence(move: AttackStats) -> float:
        maneuver = book.maneuvers.get(move.verb)
        return worth[move.verb] * (1 + _WORTH_OF_DCV) ** (maneuver.dcv if maneuver else 0)

    def best_defence(reach: Reach) -> str | None:
        return min(defences, key=lambda verb: _exposure(usual, derived, verb, reach), default=None)

    return Appraisal(
        hardest=sorted(attacks, key=lambda move: -worth[move.verb]),
        safest=sorted(attacks, key=lambda move: -prudence(move)),
        better_weapon=_better_weapon(view, usual, max(worth.values(), default=0)),
        against_hand=best_defence(Reach.HAND),
        against_ranged=best_defence(Reach.RANGED),
    )


def _better_weapon(view: View, usual: Fighter, best: float) -> str | None:
    me, better = view.me, None
    for key in view.weapons():
        if me.wielded is not None and me.wielded.weapon == key:
            continue
        held = me.slung.get(key) or Wielded(key, next(iter(me.derived.book.weapons[key].settings)))
        for move in plain_attacks(me.derived, held):
            if me.can_use(move) and (worth := _worth(usual, move)) > best:
                better, best = key, worth
    return better


def _worth(usual: Fighter, move: AttackStats) -> float:
    """The mean STUN of one use. Never nothing, so that feeble attacks still rank."""
    counted = odds.countable(move)
    stun = odds.landed(counted, usual).mean_stun + _SLIGHT * (move.dice.count + 1)
    if counted is not move:
        stun *= move.dice.count / counted.dice.count
    # The move has its owner's OCV, so anyone unhampered can stand in as the attacker.
    return max(odds.chance_to_land(usual, move, usual), _SLIGHT) * stun


def _exposure(usual: Fighter, derived: DerivedStats, defence: str, reach: Reach) -> float:
    """The chance that a usual attack gets past this defence."""
    me = Fighter.fresh("", derived)
    me.maneuver = defence
    parts, dice = {"OCV": usual.derived.ocv}, DamageDice(Damage.NORMAL, 1)
    return odds.chance_to_land(
        usual, AttackStats("", "", reach, parts, dice, Against.PHYSICAL, 0), me
    )
