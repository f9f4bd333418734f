"""A Hero bot's rough opinion of its own moves, against a usual member of the default species."""

from collections import Counter
from collections.abc import Hashable
from functools import lru_cache
from itertools import product
from weakref import WeakKeyDictionary

import attrs

from mush.rules.hero.attack import rolls_needed
from mush.rules.hero.attack_stats import AttackStats, Wielded, plain_attacks
from mush.rules.hero.catalog import Damage
from mush.rules.hero.derived_stats import DerivedStats, Reach
from mush.rules.hero.rulebook import Rulebook
from mush.rules.hero.sheet import Sheet
from mush.rules.hero.view import View

_WAYS = Counter(map(sum, product(range(1, 7), repeat=3)))
_CHANCE_OF = {total: ways / _WAYS.total() for total, ways in _WAYS.items()}
_AT_MOST = [sum(p for total, p in _CHANCE_OF.items() if total <= most) for most in range(19)]
_MEAN_DIE, _MEAN_HALF_DIE = 3.5, 2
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


@attrs.frozen
class _Usual:
    derived: DerivedStats
    multiplier: dict[Damage, float]  # Of STUN, averaged over hit locations.


_ByWeapons = dict[tuple[Wielded | str | None, ...], Appraisal]
_known: WeakKeyDictionary[DerivedStats, _ByWeapons] = WeakKeyDictionary()


def appraise(view: View) -> Appraisal:
    """Worked out once for each sheet and state of its weapons and charges."""
    me = view.me
    if (by_weapons := _known.get(me.derived)) is None:
        derived = me.derived
        sheet = (*derived.stats.items(), *derived.grants.items(), repr(derived.shifts))
        by_weapons = _known[derived] = _shared(derived.book, sheet)
    weapons = (me.wielded, *me.slung.values(), *(_spent(view) if me.used else ()))
    if (appraisal := by_weapons.get(weapons)) is None:
        appraisal = by_weapons[weapons] = _appraise(view)
    return appraisal


def _spent(view: View) -> list[str]:
    me, book = view.me, view.me.derived.book
    entries = ((key, book.powers.get(key) or book.weapons.get(key)) for key in me.used or ())
    return [key for key, entry in entries if entry and me.charges_left(key, entry.charges) == 0]


@lru_cache(maxsize=256)
def _shared(book: Rulebook, sheet: Hashable) -> _ByWeapons:
    """Fighters with equal sheets, as in a crowd or a repeated duel, share their appraisals."""
    return {}


def _appraise(view: View) -> Appraisal:
    derived = view.me.derived
    book, usual = derived.book, _usual(derived.book)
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


def _better_weapon(view: View, usual: _Usual, best: float) -> str | None:
    me, better = view.me, None
    for key in view.weapons():
        if me.wielded is not None and me.wielded.weapon == key:
            continue
        held = me.slung.get(key) or Wielded(key, next(iter(me.derived.book.weapons[key].settings)))
        for move in plain_attacks(me.derived, held):
            if me.has_charge(move) and (worth := _worth(usual, move)) > best:
                better, best = key, worth
    return better


@lru_cache(maxsize=8)
def _usual(book: Rulebook) -> _Usual:
    places = [(_CHANCE_OF[roll], place) for roll, (_, place) in book.location_by_roll.items()]
    multiplier = {
        Damage.NORMAL: sum(chance * float(place.normal_stun) for chance, place in places),
        Damage.KILLING: sum(chance * place.killing_stun for chance, place in places),
        Damage.MENTAL: 1.0,
    }
    sheet = Sheet.of_species(book, book.tables.default_species.lower())
    return _Usual(DerivedStats(book, sheet), multiplier)


def _chance(needs: int) -> float:
    return _AT_MOST[min(max(needs, 0), len(_AT_MOST) - 1)]


def _worth(usual: _Usual, move: AttackStats) -> float:
    """About the STUN that one use does. Never nothing, so that feeble attacks still rank."""
    dice, other = move.dice, usual.derived
    rolled = dice.whole * _MEAN_DIE + dice.half * _MEAN_HALF_DIE + dice.pips
    stopped = other.bare[move.against].total if dice.kind is Damage.NORMAL else 0
    _, needs = rolls_needed(other.book, move, other.guard(None))
    stun = max(rolled - stopped, rolled / 10) * usual.multiplier[dice.kind]
    return _chance(max(needs, min(_WAYS))) * stun


def _exposure(usual: _Usual, derived: DerivedStats, defence: str, reach: Reach) -> float:
    """The chance that a usual attack gets past this defence."""
    guard, base, ocv = derived.guard(defence), derived.book.tables.base_roll, usual.derived.cv
    lands = _chance(base + ocv - guard.dcv[reach])
    if guard.block_ocv is not None and reach is Reach.HAND:
        lands *= 1 - _chance(base + guard.block_ocv - ocv)
    return lands
