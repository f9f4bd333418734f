"""Powers that go on after they land: Constant attacks, Damage Over Time, Suppress and the like."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

import attrs

from mush.engine.events import Event
from mush.engine.fight import FightKind
from mush.engine.inputs import FighterId, Json
from mush.rules.hero import endurance
from mush.rules.hero.adjusting import shares
from mush.rules.hero.conditions import TimedCondition, condition
from mush.rules.hero.fighter import Fighter

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

FOREVER = UNPAID = -1  # Not None, which an exported scenario could not hold in a list.


@attrs.define
class Lapsed(Event):
    type = "lapsed"
    passive = True

    target: FighterId
    label: str

    def involves(self) -> FighterId:
        return self.target


class Run(NamedTuple):
    """One power that is going on."""

    by: FighterId
    key: str
    label: str
    strikes: bool = False  # Whether it hits again each time, or only stays.
    end: int = UNPAID  # What its user pays each time. UNPAID: it needs nothing of them.
    every: int = 0  # In segments. At 0 it comes on its user's Phases.
    left: int = FOREVER
    wait: int = 0  # From the condition's `until` to its next time.

    @property
    def source(self) -> str:
        return source_of(self.by, self.key)


def source_of(by: FighterId, key: str) -> str:
    return f"{by} {key}"


def _runs(rows: Iterable[Any]) -> tuple[Run, ...]:
    return tuple(Run(*row) for row in rows)


@condition("affected")
@attrs.frozen(slots=False, kw_only=True)
class Affected(TimedCondition):
    """Under powers that go on. `until` is when the first of them is next due."""

    messages: ClassVar[Json] = {
        "lapsed": {
            "style": "cyan",
            "actor": "Your {label} on {target} ends.",
            "target": "The {label} on you ends.",
            "other": "The {label} on {target} ends.",
        }
    }

    runs: tuple[Run, ...] = attrs.field(default=(), converter=_runs)

    def on_end(self, fight: "HeroFight", fighter: Fighter) -> None:
        timed = [(self.until + run.wait, run) for run in self.runs]
        _put(fight, fighter, timed)
        for moment, run in timed:
            if moment <= fight.now:
                _come_due(fight, fighter, run)

    def undone_to(self, then: Self) -> Self:
        sources = {run.source for run in then.runs}
        return attrs.evolve(self, runs=(run for run in self.runs if run.source in sources))

    def detail(self, name_of: object, time_to: object) -> str:
        return f"by {', '.join(run.label for run in self.runs)}" if self.runs else ""


def _others(fighter: Fighter, source: str) -> list[tuple[int, Run]]:
    held = fighter.condition(Affected) or Affected()
    return [(held.until + run.wait, run) for run in held.runs if run.source != source]


def _put(fight: "HeroFight", fighter: Fighter, timed: list[tuple[int, Run]]) -> None:
    if not timed:
        fighter.lift(Affected.name)
        return
    first = min(moment for moment, _ in timed)
    fighter.put(Affected(until=first, runs=[run._replace(wait=at - first) for at, run in timed]))
    fight.schedule(fighter)


def start(fight: "HeroFight", victim: Fighter, run: Run) -> None:
    """It takes the place of an earlier use of the same power."""
    user = fight.fighters[run.by]
    moment = fight.now + run.every if run.every else user.phase_after(fight.now)
    _put(fight, victim, [*_others(victim, run.source), (moment, run)])


def stop(fight: "HeroFight", victim: Fighter, run: Run) -> None:
    _put(fight, victim, _others(victim, run.source))
    fight.emit(Lapsed(run.by, victim.id, run.label))
    shares.let_lapse(fight, victim, run.source)


def runs_on(victim: Fighter) -> tuple[Run, ...]:
    return held.runs if victim.conditions and (held := victim.condition(Affected)) else ()


def let_go(fight: "HeroFight", user: Fighter) -> bool:
    """End everything that this fighter is paying to keep up. False if there is nothing."""
    own = [(f, r) for f in fight.roster for r in runs_on(f) if r.by == user.id and r.end != UNPAID]
    for victim, run in own:
        stop(fight, victim, run)
    return bool(own)


def _kept_going(fight: "HeroFight", user: Fighter, victim: Fighter, run: Run) -> bool:
    """Whether it goes on. If so, its END has been paid."""
    if fight.fight_kind is FightKind.OUT_OF_COMBAT or run.key not in user.derived.powers:
        return False
    if run.end == UNPAID:
        return not victim.dead
    in_sight = fight.sees(user.id, victim.id)
    return victim.up and user.state == "ok" and in_sight and endurance.pay(user, run.key, run.end)


def _come_due(fight: "HeroFight", victim: Fighter, run: Run) -> None:
    user = fight.fighters.get(run.by)
    if user is None or not _kept_going(fight, user, victim, run):
        stop(fight, victim, run)
        return
    if run.strikes:
        from mush.rules.hero import repeating  # It needs attacks, which need the effects.

        repeating.strike_again(fight, user, victim, run.key)
    if run.left == 1:
        stop(fight, victim, run)
    else:
        start(fight, victim, run._replace(left=max(run.left - 1, FOREVER)))
