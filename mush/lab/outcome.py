"""How a battle came out."""

from collections.abc import Mapping, Sequence

import attrs

from mush.engine.events import Clearance, Event, facts
from mush.engine.fight import Fight, Footing, Mode
from mush.engine.inputs import FighterId, Join, Json
from mush.lab.orders import Typed

_MAX = "max"


@attrs.frozen
class Standing:
    side: str
    state: str
    gauges: Mapping[str, int]  # By name in capitals, such as STUN.
    maxima: Mapping[str, int]

    def to_json(self) -> Json:
        return {**self.gauges, "state": self.state}


@attrs.frozen
class Outcome:
    seed: int
    over: bool  # False if the Turns ran out.
    winner: str | None
    moment: int
    fighters: Mapping[FighterId, Standing]
    log: Sequence[Event | Typed]
    warnings: Sequence[str]

    def to_json(self) -> Json:
        events = (referee_facts(entry) for entry in self.log if isinstance(entry, Event))
        return {
            "winner": self.winner,
            "fighters": {who: standing.to_json() for who, standing in self.fighters.items()},
            "events": [event for event in events if event is not None],
        }


def referee_facts(event: Event) -> Json | None:
    """In a scenario, a fighter's id is their name."""
    return facts(event, Clearance.REFEREE, str)


def standing_in(fight: Fight, who: FighterId) -> Standing:
    vitals, status = fight.vitals(who), fight.status(who)
    names = [name for name in vitals if _MAX + name in vitals]
    gauges = {name.upper(): vitals[name] for name in names}
    maxima = {name.upper(): vitals[_MAX + name] for name in names}
    return Standing(status["side"], status["state"], gauges, maxima)


def standing_of_state(mode: Mode, who: FighterId, state: Json) -> Standing:
    """For a fighter who is in no fight."""
    fight = mode.start(0, 0, Footing.STAGED)
    fight.apply(Join(state))
    return standing_in(fight, who)
