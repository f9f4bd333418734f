"""A Hero fight as JSON."""

from typing import TYPE_CHECKING

from mush.engine.inputs import (
    Json,
)
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.posed.state import Posed

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


_STORED = ("over", "winner", "begun", "stirred_at", "closed_at", "contested")


def take(fight: "HeroFight") -> Json:
    return {
        "seed": fight.dice.seed,
        "rolls": dict(fight.dice.counts),
        "now": fight.now,
        "footing": fight.fight_kind.value,
        "fighters": [fighter.to_json() for fighter in fight.roster],
        **{name: getattr(fight, name) for name in _STORED},
        **({} if fight.arena is None else {"arena": fight.arena.to_json()}),
        **({} if fight.sides_in is None else {"sides_in": sorted(fight.sides_in)}),
        **({"waits": fight.waits, "posed": fight.posed.to_json()} if fight.waits else {}),
    }


def fill(fight: "HeroFight", stored: Json) -> None:
    """Put what was taken into a fight that is still empty."""
    if "sides_in" in stored:
        fight.sides_in = set(stored["sides_in"])
    for state in stored["fighters"]:
        fight.admit(Fighter.from_json(state, fight.book))
    for name in _STORED:
        setattr(fight, name, stored[name])
    if "arena" in stored:
        from mush.rules.hero.map.arena import Arena

        fight.arena = Arena.from_json(fight, stored["arena"])
    if "posed" in stored:
        fight.waits, fight.posed = stored["waits"], Posed.from_json(stored["posed"])
        fight.timed = fight.posed.round is None
