"""Having given up, being tied up, and carrying someone. The orders are in `endings`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar

import attrs

from mush.engine.count import SEGMENTS_PER_TURN
from mush.engine.events import Event
from mush.engine.fight import FightKind
from mush.engine.inputs import FighterId, Json, Order
from mush.rules.hero.attack_stats import is_attack, strength_dice
from mush.rules.hero.catalog import Damage
from mush.rules.hero.conditions import SOMEONE, Condition, TimedCondition, condition
from mush.rules.hero.damage import DamageDice, read_dice
from mush.rules.hero.fighter import Fighter

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

SURRENDER_SEGMENTS = 3 * SEGMENTS_PER_TURN  # After the fight, for the winner to act in.
BOND_SEGMENTS = 75 * SEGMENTS_PER_TURN
BOND_BODY, BOND_DEFENCE = 4, 2
TRIED = "struggled"  # A timer: when the next try at the bonds may be made.


@attrs.define
class Yielded(Event):
    """Someone has surrendered, or is no longer held to it."""

    type = "surrender"

    outcome: str  # given or over


@attrs.define
class Tied(Event):
    """`who` has tied up or untied `target`."""

    type = "restraint"

    target: FighterId
    outcome: str  # tied or untied

    def involves(self) -> FighterId:
        return self.target


@attrs.define
class Strained(Event):
    """What has become of a prisoner's bonds."""

    type = "bonds"

    outcome: str  # held, frayed, broken or slipped


@attrs.define
class Lifted(Event):
    """`who` has taken up `target`."""

    type = "carry"

    target: FighterId
    outcome: str  # carrying or dragging

    def involves(self) -> FighterId:
        return self.target


@attrs.define
class Unburdened(Event):
    """`who` has put down whomever they carried."""

    type = "put_down"


def set_free(fight: "HeroFight", fighter: Fighter, *names: str) -> None:
    """Lift these conditions from a captive, who then stands if nothing else keeps them down."""
    for name in names:
        fighter.lift(name)
    if fighter.up:
        fighter.spend_phases_to(fight.now)
        fight.count_in(fighter)


@condition("surrendered")
@attrs.frozen
class Surrendered(TimedCondition):
    """It holds for the rest of the fight, and a little longer."""

    subdues = halves_dcv = True
    messages: ClassVar[Json] = {
        "surrender": {
            "style": "yellow",
            "given": {"actor": "You surrender.", "other": "{who} surrenders."},
            "over": {
                "actor": "You are no longer held to your surrender.",
                "other": "{who} gets up again.",
            },
        }
    }

    def on_end(self, fight: "HeroFight", fighter: Fighter) -> None:
        going_on = fight.begun and not fight.stands_by(fighter.id)
        if going_on or fight.fight_kind is FightKind.STAGED:
            self.on_release(fight, fighter)
        else:
            self.end(fight, fighter)

    def on_release(self, fight: "HeroFight", fighter: Fighter) -> None:
        if fight.begun or fight.fight_kind is FightKind.STAGED:
            fighter.put(Surrendered(fight.now + SURRENDER_SEGMENTS))

    def end(self, fight: "HeroFight", fighter: Fighter) -> None:
        set_free(fight, fighter, self.name)
        if fighter.up:
            fight.emit(Yielded(fighter.id, "over"))

    def detail(self, name_of: Callable[[FighterId], str], time_to: Callable[[int], str]) -> str:
        return ""


@condition("restrained")
@attrs.frozen
class Bound(TimedCondition):
    """Tied up. The bonds work loose in the end, whatever has become of the captor."""

    subdues = restrains = pins = True
    messages: ClassVar[Json] = {
        "restraint": {
            "style": "cyan",
            "tied": {
                "actor": "You tie up {target}.",
                "target": "{who} ties you up. ESCAPE tries the bonds; ESCAPE/REPEAT keeps at it.",
                "other": "{who} ties up {target}.",
            },
            "untied": {
                "actor": "You untie {target}.",
                "target": "{who} unties you.",
                "other": "{who} unties {target}.",
            },
        },
        "bonds": {
            "style": "cyan",
            "held": {"actor": "You strain, but your bonds hold.", "other": "{who} strains."},
            "frayed": {"actor": "You strain, and your bonds give.", "other": "{who} strains."},
            "broken": {"actor": "You break your bonds!", "other": "{who} breaks free!"},
            "slipped": {"actor": "Your bonds come off.", "other": "{who}'s bonds come off."},
        },
    }

    body: int = BOND_BODY
    trying: bool = False  # They try again as each Turn ends.

    def on_end(self, fight: "HeroFight", fighter: Fighter) -> None:
        set_free(fight, fighter, self.name)
        fight.emit(Strained(fighter.id, "slipped"))

    def fade(self, fight: "HeroFight", fighter: Fighter) -> None:
        if self.trying and fighter.state == "ok" and may_strain(fight, fighter):
            self.strain(fight, fighter, None)

    def strain(self, fight: "HeroFight", fighter: Fighter, order: Order | None) -> None:
        """The BODY of a roll of STR, less the bonds' defence, wears them down."""
        fighter.set_timer(TRIED, fight.now + SEGMENTS_PER_TURN)
        count = strength_dice(fighter.derived)
        faces = fight.dice.roll(fighter.id, "strength", count, 6, order.dice if order else None)
        wear = max(read_dice(DamageDice(Damage.NORMAL, count), faces)[1] - BOND_DEFENCE, 0)
        if wear >= self.body:
            set_free(fight, fighter, self.name)
            fight.emit(Strained(fighter.id, "broken"))
        else:
            fighter.put(attrs.evolve(self, body=self.body - wear))
            fight.emit(Strained(fighter.id, "frayed" if wear else "held"))

    def detail(self, name_of: Callable[[FighterId], str], time_to: Callable[[int], str]) -> str:
        return f"for at most {time_to(self.until)}"


def may_strain(fight: "HeroFight", fighter: Fighter) -> bool:
    return (fighter.timers or {}).get(TRIED, 0) <= fight.now


@condition("carrying")
@attrs.frozen
class Carrying(Condition):
    """Has someone in their arms, who goes where they go."""

    halves_dcv = True
    messages: ClassVar[Json] = {
        "carry": {
            "style": "cyan",
            "carrying": {
                "actor": "You pick up {target}, who now goes where you go. RELEASE puts them down.",
                "target": "{who} picks you up.",
                "other": "{who} picks up {target}.",
            },
            "dragging": {
                "actor": "{target} is too heavy to lift, so you drag them. RELEASE lets go.",
                "target": "{who} takes hold of you, to drag you.",
                "other": "{who} takes hold of {target}, to drag them.",
            },
        },
        "put_down": {
            "style": "cyan",
            "actor": "You are no longer carrying anyone.",
            "other": "{who} is no longer carrying anyone.",
        },
    }

    whom: FighterId = SOMEONE

    def forbids(self, fighter: Fighter, order: Order) -> str | None:
        return "carrying" if is_attack(fighter.derived.book, order.verb) else None

    def on_hurt(self, fight: "HeroFight", fighter: Fighter) -> None:
        self.fade(fight, fighter)

    def fade(self, fight: "HeroFight", fighter: Fighter) -> None:
        burden = fight.fighters.get(self.whom)
        if not fighter.up or (burden is not None and burden.up):
            put_down(fight, fighter)

    def on_move(self, fight: "HeroFight", fighter: Fighter) -> None:
        if (burden := fight.fighters.get(self.whom)) is not None and not burden.up:
            burden.place, burden.stance = fighter.place, None

    def detail(self, name_of: Callable[[FighterId], str], time_to: Callable[[int], str]) -> str:
        return name_of(self.whom)


@condition("dragging")
@attrs.frozen
class Dragging(Carrying):
    """Hauling someone who is too heavy to lift."""

    pins = slows = True
    messages: ClassVar[Json] = {}


def load_of(fighter: Fighter) -> Carrying | None:
    return fighter.condition(Carrying) or fighter.condition(Dragging)


def put_down(fight: "HeroFight", fighter: Fighter) -> bool:
    """Returns whether they were carrying anyone."""
    if (load := load_of(fighter)) is not None:
        fighter.lift(load.name)
        fight.emit(Unburdened(fighter.id))
    return load is not None
