"""The interface that the server, scenarios and bots are written against."""

import enum
import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from importlib.resources.abc import Traversable
from types import MappingProxyType
from typing import NamedTuple, Self

import attrs

from mush import plugins
from mush.engine.career import Career
from mush.engine.count import SEGMENTS_PER_TURN, turn_of
from mush.engine.dice import Dice
from mush.engine.events import Ended, Engaging, Event, Fog, Narrated, Rolled, Ruled, is_refusal
from mush.engine.inputs import Edit, FighterId, Input, Json, Order, Remark, Stop
from mush.engine.shown import Choice, FighterStatus, Looks, Preview
from mush.engine.verbs import ArgumentKind, Verb

Definitions = Mapping[str, Mapping[str, Json]]  # By kind and key, written as in a data file.


class FightKind(enum.StrEnum):
    LIVE = "live"  # A room's fight.
    STAGED = "staged"  # A scenario: everyone is in it from the start, and quiet does not end it.
    OUT_OF_COMBAT = "lull"  # Everyone in the game who is in no fight but still has something due.


class RemoteTarget(NamedTuple):
    """A fighter's target among the world's objects, who may be held by another fight."""

    fight: "Fight"
    who: FighterId
    allowed: bool  # The room lets them be attacked.
    open_sheet: bool  # The attacker may read their sheet.


class Fight(ABC):
    """A pure state machine: state, an input and dice give events."""

    def __init__(self, dice: Dice, now: int, fight_kind: FightKind) -> None:
        self.dice = dice
        self.now = now
        self.fight_kind = fight_kind
        self.begun = False  # A blow has been struck.
        self.over = False
        self.winner: str | None = None
        # Whether it runs on the segment clock. If not, it gets no `Tick`: it goes on by itself
        # once `waiting_for` is empty, or at a `Timeout`.
        self.timed = True
        self.waits = 0  # Goes up whenever an untimed fight begins to wait afresh.
        self._events: list[Event] = []

    def apply(self, given: Input) -> list[Event]:
        """The one entrance."""
        events = self._events = []
        if type(given) is Remark:
            self.emit(ruling := (Rolled if given.roll else Ruled)(None, given.by, given.text))
            if given.about is not None and given.about in self.members():
                ruling.fog = self._seers_of(given.about)
        elif type(given) is Stop:
            self.over = True
            self.emit(Ended(None, "stopped"))
        elif type(given) is Order and given.pose:
            self.stamp(pose := Narrated(given.who, given.pose))
            self._handle(attrs.evolve(given, pose=""))
            if not is_refusal(events, given.who):
                events.insert(0, pose)
        else:
            self._handle(given)
        return events

    def _seers_of(self, other: FighterId) -> Fog | None:
        if self.sees(None, other):
            return None
        return [([who for who in self.members() if who == other or self.sees(who, other)], {})]

    def round_number(self) -> int:
        """Which round it is, from 1, in a fight that waits for orders."""
        return turn_of(self.now or 1)

    def last_round(self) -> int | None:
        """The round at whose end time runs out, if there is a limit."""
        return None

    def stamp(self, event: Event) -> None:
        turns, segments = divmod((self.now or 1) - 1, SEGMENTS_PER_TURN)
        event.turn, event.segment = turns + 1, segments + 1

    def emit(self, event: Event) -> None:
        if plugins.LOADED:
            plugins.require_storable(event)
        self.stamp(event)
        self._events.append(event)

    @abstractmethod
    def _handle(self, given: Input) -> None: ...

    @abstractmethod
    def members(self) -> Collection[FighterId]: ...

    @abstractmethod
    def waiting_for(self) -> Sequence[FighterId]:
        """Those who have yet to give an order, for the next tick or for this wait."""

    def nothing_due(self) -> bool:
        """Whether it is certain that nobody acts on the next tick."""
        return False

    def skip_tick(self) -> bool:
        """Take the next `Tick` the quick way, if it would do no more than move the count."""
        return False

    def engagements(self) -> Sequence[Engaging]:
        """Attacks due on the next tick whose fighters the host must first bring together."""
        return ()

    def sees(self, viewer: FighterId | None, other: FighterId) -> bool:
        """Whether one fighter knows where another is. A viewer of None is an onlooker."""
        return True

    def discard(self) -> None:  # noqa: B027
        """Free its ground now, which as a cycle would wait for a full collection."""

    def picture(self, who: FighterId | None, whole: bool = False) -> Json | None:
        """The ground as a fighter or an onlooker knows it, or `whole`. None in an open room."""
        return None

    def survey(self, who: FighterId | None, tile: str, whole: bool = False) -> Json | None:
        """More of one tile of the picture: its `tn` and `slope`, and the `steps` out, by tile."""
        return None

    def remains(self) -> Json | None:
        """What lasts of its map when it is over, as `GROUND` takes it. None in an open room."""
        return None

    def has_explored(self, side: str) -> bool:
        """Whether it keeps what a side has seen of its map, which `FORGET` takes away."""
        return False

    def stands_by(self, who: FighterId) -> bool:
        """Whether a member only shares the map, and has no part in the fight."""
        return False

    def has_room(self) -> bool:
        """Whether one more fighter could be given a place."""
        return True

    def order_of(self, who: FighterId) -> Order | None:
        """The order that this fighter has given, and that is yet to be carried out."""
        return None

    def menu(self, who: FighterId) -> Sequence[Choice]:
        """Every order that the fighter might give, against each target."""
        return [Choice(order, order.verb, "other") for order in self.legal_orders(who)]

    def offers(self, who: FighterId, remote: RemoteTarget | None = None) -> Sequence[Choice]:
        """A client's buttons: as the menu, but an attack may be left to the current target."""
        return self.menu(who)

    def circumstances(self, who: FighterId, remote: RemoteTarget | None = None) -> object:
        """Something cheap that is equal for as long as `offers` is. None: any input may tell."""
        return None

    def looks(self, who: FighterId) -> Looks:
        """To be shown only to one who `sees` them."""
        status = self.status(who)
        return Looks(status.side, status.state, place=status.place)

    def readiness(self, who: FighterId, now: int) -> Json:
        """When and how the fighter will act, for their own client. `now` is the host's count."""
        return {"phase_held": self.status(who).ready}

    def target_of(self, who: FighterId) -> FighterId | None:
        return self.status(who).target

    def healing_days(self, who: FighterId) -> float | None:
        """The game days that each point of the edit "mend" takes. None while nothing heals."""
        return None

    def spared_by(self, who: FighterId) -> Collection[FighterId]:
        """Those whom the edit "spare" has told this fighter's attacks to pass over."""
        return ()

    def weapons_of(self, who: FighterId) -> Sequence[str]:
        """The keys, among `Mode.gear`, of those that the fighter's sheet lists."""
        return ()

    def particulars(self, who: FighterId) -> Sequence[tuple[str, str]]:
        """Labelled lines for the fighter's own side, such as the rounds left in a weapon."""
        return ()

    def cue(self, who: FighterId) -> str | None:
        """What a player is told when this fighter may act, if not that their phase has come."""
        return None

    def preview(self, order: Order) -> Preview:
        """It changes nothing, and rolls nothing."""
        return Preview()

    @abstractmethod
    def legal_orders(self, who: FighterId) -> Sequence[Order]: ...

    @abstractmethod
    def view(self, who: FighterId) -> object:
        """What this fighter may know, for the mode's bots."""

    @abstractmethod
    def vitals(self, who: FighterId) -> Mapping[str, int]:
        """The fighter's gauges, each with its maximum as `max` plus its name."""

    @abstractmethod
    def status(self, who: FighterId) -> FighterStatus: ...

    @abstractmethod
    def export(self, who: FighterId) -> Json:
        """One fighter, as `Join` takes them."""

    @abstractmethod
    def snapshot(self) -> Json:
        """The whole fight, as `Mode.restore` takes it."""


class Mode(ABC):
    """A rule set, and its way of taking turns."""

    name: str
    rules: str  # Its rule set, which names the folder of its data and the module of its bots.
    compatible_modes: tuple[str, ...] = ()  # The modes between which its fights can switch.
    # Words that start a clause of an order, as in STRIKE BO AT P-13, and what follows each.
    clauses: Mapping[str, ArgumentKind] = MappingProxyType({})
    career: Career | None = None  # If it is played in missions.
    version: int  # Goes up whenever a change of code could make the same steps end otherwise.
    # The rolls that an order may force, by label: how many dice (None if it varies), and sides.
    rolls: Mapping[str, tuple[int | None, int]]
    weapons: Mapping[str, tuple[str, str]]  # By key: the name and description of its thing.
    armour: Mapping[str, tuple[str, str]] = MappingProxyType({})  # As `weapons`.
    modifiers: tuple[str, ...] = ()  # What the edit "modifier" can set, until the fight ends.
    harms: tuple[str, str]  # The gauges that the edit "harm" lowers.
    glossary: Mapping[str, str]  # By key: a line of help on what is not an order.

    @classmethod
    @abstractmethod
    def from_files(
        cls,
        options: Mapping[str, object],
        folder: Traversable | None,
        source: str,
        defined: Definitions,
    ) -> Self:
        """With the shipped data, then a game's own `folder`, then what its wizards have defined."""

    @classmethod
    @abstractmethod
    def from_data(cls, data: Json, source: str) -> Self:
        """The mode whose `data()` this is. It reads no file."""

    @property
    @abstractmethod
    def verbs(self) -> Mapping[str, Verb]:
        """Every order that can be typed, by lower-case name and alias."""

    @property
    def gear(self) -> Mapping[str, tuple[str, str]]:
        """All that is carried as things: `weapons` and `armour`."""
        return {**self.weapons, **self.armour}

    def verb_for(self, verb: str) -> Verb | None:
        """What was typed for an order with this verb. See `Verb.named`."""
        return self.verbs.get(verb.partition(" ")[0])

    def points_of(self, sheet: Json) -> int:
        """What a sheet costs, which bounds what may be summoned."""
        return 0

    def sides_named(self, setup: Json) -> Mapping[str, str]:
        """The sides that a valid setup speaks of, by the key that names each."""
        return {}

    @abstractmethod
    def start(self, seed: int, now: int, fight_kind: FightKind) -> Fight: ...

    @abstractmethod
    def restore(self, snapshot: Json) -> Fight: ...

    @abstractmethod
    def data(self) -> Json:
        """All of its rules' data, as `from_data` takes it."""

    @cached_property
    def digest(self) -> str:
        """A short hash of its data, and of the name and version of any plugin that it is from."""
        data, versions = self.data(), plugins.versions(type(self))
        named = json.dumps([data, versions] if versions else data)
        return hashlib.sha256(named.encode()).hexdigest()[:16]

    def plugins_changed(self, digest: str) -> bool:
        """Whether its plugins differ from those of the mode with this digest, whose data it has."""
        return bool(plugins.versions(type(self))) and digest != self.digest

    @abstractmethod
    def inherit(self, fight: Fight) -> tuple[Fight, Sequence[Edit]]:
        """A fight begun under other data, and the edits that the host must then apply to it."""

    @abstractmethod
    def carry_over(self, state: Json, old: "Mode", now: int) -> Json:
        """A fighter exported under other data. It is equal if the change does not touch them."""

    @abstractmethod
    def recruit(self, who: FighterId, description: Json, source: str, at: str = "") -> Json:
        """A fresh fighter from a table in a data file. Raises `DataError` at a mistake."""
