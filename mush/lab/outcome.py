"""How a battle came out."""

from collections.abc import Mapping, Sequence

import attrs

from mush.combat.setting import Setting
from mush.engine.events import Clearance, Event, visible_fields
from mush.engine.fight import Fight
from mush.engine.inputs import PLACE, FighterId, Join, Json
from mush.lab.orders import Typed

_MAX = "max"


@attrs.frozen
class Standing:
    side: str
    state: str
    gauges: Mapping[str, int]  # By name in capitals, such as STUN.
    maxima: Mapping[str, int]
    place: str | None = None  # Their tile, on a map.

    def to_json(self) -> Json:
        return {**self.gauges, "state": self.state} | ({PLACE: self.place} if self.place else {})


@attrs.frozen
class Outcome:
    seed: int
    over: bool  # False if the Turns ran out.
    winner: str | None
    moment: int
    fighters: Mapping[FighterId, Standing]
    log: Sequence[Event | Typed]
    warnings: Sequence[str]
    by_round: bool = False  # Its mode has no clock, so only whole Turns mean anything.

    def known_to(self, viewer: FighterId | None) -> Mapping[FighterId, Standing]:
        return self.fighters if viewer is None else {viewer: self.fighters[viewer]}

    def to_json(self, viewer: FighterId | None = None) -> Json:
        events = (facts_for(entry, viewer) for entry in self.log if isinstance(entry, Event))
        return {
            "winner": self.winner,
            "fighters": {
                who: standing.to_json() for who, standing in self.known_to(viewer).items()
            },
            "events": [event for event in events if event is not None],
        }


def facts_for(event: Event, viewer: FighterId | None) -> Json | None:
    """What a viewer may know of an event; with none, the referee. Ids are names."""
    clearance = Clearance.REFEREE if viewer is None else event.clearance_of(viewer)
    return visible_fields(event, clearance, str, viewer)


def standing_in(fight: Fight, who: FighterId, with_place: bool = True) -> Standing:
    vitals, status = fight.vitals(who), fight.status(who)
    names = [name for name in vitals if _MAX + name in vitals]
    gauges = {name.upper(): vitals[name] for name in names}
    maxima = {name.upper(): vitals[_MAX + name] for name in names}
    place = fight.export(who).get(PLACE) if with_place else None
    return Standing(status.side, status.state, gauges, maxima, place)


def standing_of_state(setting: Setting, who: FighterId, state: Json) -> Standing:
    """For a fighter who is in no fight."""
    fight = setting.start()
    fight.apply(Join(state))
    return standing_in(fight, who)
