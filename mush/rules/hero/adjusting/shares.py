"""The character points that Aid, Drain and their kin have moved, and how they fade."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from math import ceil
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import attrs

from mush.rules.hero import events, health
from mush.rules.hero.adjusted import EXACT, active_points
from mush.rules.hero.adjusting.subjects import whole_powers
from mush.rules.hero.catalog import Stat, stat_range
from mush.rules.hero.conditions import Condition, condition
from mush.rules.hero.derived_stats import DerivedStats
from mush.rules.hero.fighter import Fighter

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

# By the option that names it: an interval in Turns. Anything longer is played as a day.
_TURNS = {"TURN": 1, "MINUTE": 5, "5MINUTES": 25, "FIVEMINUTES": 25, "20MINUTES": 100}
_TURNS |= {"HOUR": 300, "5HOURS": 1500, "6HOURS": 1800}
DAY = 7200

_SIXTH_COSTS = dict.fromkeys(("CON", "BODY", "EGO", "REC"), Fraction(1))
_SIXTH_COSTS |= {"DEX": Fraction(2), "END": Fraction(1, 5), "STUN": Fraction(1, 2)}
_HALVED = {5: ("PD", "ED"), 6: ("PD", "ED", "CON", "DCV", "DMCV", "REC", "END", "BODY", "STUN")}
_DEFENCE_POWERS = frozenset(
    [
        "ARMOR",
        "FORCEFIELD",
        "FORCEWALL",
        "DAMAGERESISTANCE",
        "DAMAGEREDUCTION",
        "DAMAGENEGATION",
        "MENTALDEFENSE",
        "POWERDEFENSE",
        "FLASHDEFENSE",
        "KBRESISTANCE",
        "LACKOFWEAKNESS",
        "MISSILEDEFLECTION",
        "PD",
        "ED",
    ]
)


def turns_in(option: str) -> int:
    return _TURNS.get(option.removeprefix("1"), DAY)


class Share(NamedTuple):
    """Points in one characteristic or power that fade together."""

    subject: str
    points: int
    every: int = 1  # The Turns between fadings.
    wait: int = 1  # The Turns until the next.
    kept_by: str = ""  # What keeps it up. It then never fades, and ends when that does.
    dispelled: bool = False  # It all comes back at once.


def _shares(rows: Iterable[Any]) -> tuple[Share, ...]:
    return tuple(Share(*row) for row in rows)


@condition("adjusted")
@attrs.frozen(slots=False, kw_only=True)
class Adjusted(Condition):
    """Under Aid, Drain or the like. `DerivedStats.adjustments` is worked out from it."""

    shares: tuple[Share, ...] = attrs.field(default=(), converter=_shares)

    def fade(self, fight: "HeroFight", fighter: Fighter) -> None:
        step, left = fight.book.tables.fade_per_turn, []
        for share in self.shares:
            if share.kept_by:
                left.append(share)
            elif share.wait > 1:
                left.append(share._replace(wait=share.wait - 1))
            elif abs(share.points) > step and not share.dispelled:
                points = share.points - (step if share.points > 0 else -step)
                left.append(share._replace(points=points, wait=share.every))
        if not left:
            fight.emit(events.Renewed(fighter.id, "faded"))
        put(fight, fighter, left)

    def undone_to(self, then: Self) -> Self:
        kept = (
            share._replace(points=min(share.points, old.points, key=abs))
            for share in self.shares
            for old in then.shares
            if _alike(share, old)
        )
        return attrs.evolve(self, shares=kept)


def _alike(one: Share, other: Share) -> bool:
    same = one._replace(points=other.points, wait=other.wait) == other
    return same and one.points * other.points > 0


def shares_of(fighter: Fighter) -> tuple[Share, ...]:
    return held.shares if (held := fighter.condition(Adjusted)) else ()


def cost_of(derived: DerivedStats, subject: str, halved: bool = True) -> Fraction:
    """The points of effect that move it by one, in its owner's edition. Defences cost double."""
    edition = derived.sheet.edition
    if subject in Stat.__members__:
        cost = derived.book.tables.cost_of(Stat[subject])
        cost = _SIXTH_COSTS.get(subject, cost) if edition == 6 else cost
        return cost * (2 if halved and subject in _HALVED[edition] else 1)
    power = derived.book.powers[subject]
    ids = power.designer_ids[:1] if power.bought is None else (power.bought.purchase.xmlid,)
    return Fraction(2 if halved and _DEFENCE_POWERS.intersection(ids) else 1)


def adjustments_of(fighter: Fighter) -> dict[str, int]:
    """What their shares come to, beside the points from the game's own Aid and Drain."""
    derived, totals = fighter.derived, Counter[str]()
    for share in shares_of(fighter):
        totals[share.subject] += share.points
    changes = {name: n for name, n in derived.adjustments.items() if name in Stat.__members__}
    for subject, points in totals.items():
        is_stat = subject in Stat.__members__
        if is_stat or subject in derived.book.powers:
            changes[EXACT * is_stat + subject] = int(points / cost_of(derived, subject))
    return {name: n for name, n in sorted(changes.items()) if n}


def put(fight: "HeroFight", fighter: Fighter, shares: Iterable[Share]) -> None:
    """These are now all of the fighter's shares."""
    if left := [share for share in shares if share.points]:
        fighter.put(Adjusted(shares=left))
    else:
        fighter.lift(Adjusted.name)
    if (changes := adjustments_of(fighter)) != fighter.derived.adjustments:
        health.refit(fight, fighter, fighter.changed(adjustments=changes))


def level_of(fighter: Fighter, subject: str) -> int:
    """A characteristic's value, or a power's active points."""
    derived = fighter.derived
    if subject in Stat.__members__:
        return derived.stats[Stat[subject]]
    whole = whole_powers(derived).get(subject)
    return max(active_points(whole) + derived.adjustments.get(subject, 0), 0) if whole else 0


def add(fight: "HeroFight", fighter: Fighter, share: Share) -> int:
    """Take on more points, and say by how much the subject has moved."""
    before, old = level_of(fighter, share.subject), shares_of(fighter)
    if like := next((other for other in old if _alike(share, other)), None):
        share = like._replace(points=like.points + share.points)
    put(fight, fighter, [*(other for other in old if other is not like), share])
    return abs(level_of(fighter, share.subject) - before)


def give(fight: "HeroFight", fighter: Fighter, share: Share, most: int) -> int:
    """Add points, up to `most` in all."""
    had = sum(s.points for s in shares_of(fighter) if s.subject == share.subject and s.points > 0)
    return add(fight, fighter, share._replace(points=max(min(share.points, most - had), 0)))


def take(fight: "HeroFight", fighter: Fighter, share: Share) -> int:
    """Take `share.points` away. Points past the bottom would only put off the recovery."""
    subject, cost = share.subject, cost_of(fighter.derived, share.subject)
    floor = max(stat_range(Stat[subject])[0], 0) if subject in Stat.__members__ else 0
    points = min(share.points, ceil(max(level_of(fighter, subject) - floor, 0) * cost))
    lost = add(fight, fighter, share._replace(points=-points))
    if subject == Stat.STUN and (beyond := int((share.points - points) / cost)):
        fighter.stun -= beyond  # The maximum stays above nothing, but its owner can still fall.
        health.settle(fight, fighter)
        lost += beyond
    return lost


def restore(fight: "HeroFight", fighter: Fighter, subject: str, points: int) -> int:
    """Give back what was drained and then what was spent or hurt, for good. Says how much."""
    before, left = level_of(fighter, subject), []
    for share in shares_of(fighter):
        mends = share.subject == subject and share.points < 0 and not share.kept_by
        back = min(points, -share.points) if mends else 0
        left.append(share._replace(points=share.points + back))
        points -= back
    put(fight, fighter, left)
    gained = level_of(fighter, subject) - before
    if subject in (Stat.STUN, Stat.BODY, Stat.END):
        gauge, derived = subject.lower(), fighter.derived
        lacking = max(derived.stats[Stat[subject]] - getattr(fighter, gauge), 0)
        healed = min(int(points / cost_of(derived, subject)), lacking)
        setattr(fighter, gauge, getattr(fighter, gauge) + healed)
        fighter.stabilised |= subject == Stat.BODY and healed > 0
        health.refit(fight, fighter, derived)
        gained += healed
    return gained


def let_lapse(fight: "HeroFight", fighter: Fighter, kept_by: str) -> None:
    """End the shares that this was keeping up."""
    if old := shares_of(fighter):
        put(fight, fighter, (share for share in old if share.kept_by != kept_by))
