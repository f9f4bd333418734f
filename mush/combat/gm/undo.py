"""Takes a fight back to an earlier step, with everyone who has been in it since."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

import attrs

from mush.combat.consent import RoomPolicy, policy_of
from mush.combat.missions import seats as mission_seats
from mush.combat.room_fight import RoomFight
from mush.engine.count import segment_of, turn_of
from mush.engine.events import Clearance
from mush.engine.fight import Fight, Mode
from mush.engine.input_log import DATA, UNDO, Replay, Step
from mush.engine.inputs import CANCEL, Edit, FighterId, Json, Order
from mush.world.objects import Obj

if TYPE_CHECKING:
    from mush.game.game import Game

MAX_STEPS = 10_000  # The clock waits for the replay.

_PLAY = ("order", "proceed", "tick", "timeout")
_RULINGS = ("join", "leave", "stop")  # When they follow a GM's remark.
_RULING_EDITS = ("harm", "modifier")


class Overruled(Exception):
    """Why the desk cannot do it, as a sentence for the GM. Nothing has changed."""


def stamp(moment: int) -> str:
    return f"{turn_of(moment)}.{segment_of(moment)}"


def joiners(steps: Sequence[Step]) -> Iterator[FighterId]:
    return (step[1]["state"]["id"] for step in steps if step[0] == "join")


@attrs.frozen
class Point:
    keep: int  # How many of the steps in force.
    actors: tuple[FighterId, ...] = ()  # Those whose orders must not fire again.


class Undo:
    """For one use. `strayed` are those who have been in another fight since this one."""

    def __init__(self, game: "Game", room_fight: RoomFight, strayed: Sequence[Obj]) -> None:
        self.game = game
        self.room_fight = room_fight
        self._fights = game.fights
        self._strayed = strayed
        if not room_fight.mission_fighters:  # A mission keeps the data that it began with.
            room_fight.run_under(game.mode_named(room_fight.input_log.mode))
        self._steps = room_fight.input_log.in_force()
        if len(self._steps) > MAX_STEPS:
            raise Overruled(f"This fight is too long to undo: it has over {MAX_STEPS:,} steps.")

    def _mode_for(self, digest: str) -> Mode:
        if digest == self.room_fight.mode.digest:
            return self.room_fight.mode
        if digest not in self._fights.past_modes:
            raise Overruled("The rules changed in a restart during this fight, so it must stand.")
        return self._fights.past_modes[digest]

    def _replay(self) -> Replay:
        if self.room_fight.input_log.rules != self.room_fight.mode.version:
            raise Overruled("The server was upgraded during this fight, so it must stand.")
        return Replay(self.room_fight.input_log, self._mode_for)

    def last_action(self) -> Point:
        """Just before the last thing that a fighter was seen to do, or that a GM did to one."""
        replay, found = self._replay(), None
        for at, step in enumerate(self._steps):
            events = replay.apply(step)
            if step[0] in _PLAY:
                seen = (e for e in events if e.clearance is Clearance.ONLOOKER and not e.passive)
                if actors := tuple(dict.fromkeys(e.who for e in seen if e.who)):
                    found = Point(at, actors)
            elif self._is_ruling(at):
                found = Point(at)
        if found is None:
            raise Overruled("There is nothing left to undo.")
        return found

    def _is_ruling(self, at: int) -> bool:
        step = self._steps[at]
        if step[0] == "edit":
            return step[1]["change"] in _RULING_EDITS
        return step[0] in _RULINGS and at > 0 and self._steps[at - 1][0] == "remark"

    def segment(self, moment: int) -> Point:
        """As that segment began, before anything typed in it. One that was skipped has the next."""
        start, now = self.room_fight.input_log.start, self.room_fight.fight.now
        if not start <= moment <= now:
            raise Overruled(f"This fight runs from {stamp(start)} to {stamp(now)}.")
        if moment == start:
            played = (at for at, step in enumerate(self._steps) if step[0] in _PLAY)
            return Point(next(played, len(self._steps)))
        replay = self._replay()
        for at, step in enumerate(self._steps):
            replay.apply(step)
            if replay.fight.now >= moment:
                return Point(at + 1)
        return Point(len(self._steps))

    def go_to(self, point: Point) -> list[Obj]:
        """Returns everyone whom it has changed. The caller must pause the fight."""
        fights, input_log = self._fights, self.room_fight.input_log
        undo = [UNDO, point.keep, fights.new_seed()]
        fight = self._replay().after(attrs.evolve(input_log, steps=[*self._steps, undo]).in_force())
        if fight.over:
            raise Overruled("The fight was already over by then. Go back a segment further.")
        if self.room_fight.mission_fighters:
            return self._restage(fight, undo)
        members = [self._at_hand(who) for who in fight.members()]
        latecomers = self._latecomers(point, fight)
        self._fetch(members)
        self._clear_the_stage(latecomers)
        sheets = {o: fights.holder(o).export(o.ref)["sheet"] for o in (*members, *latecomers)}

        input_log.steps.append(undo)
        self.room_fight.fight = fight
        fights.room_fights[self.room_fight.room] = self.room_fight
        for obj in members:
            fights.seat(obj, self.room_fight)
        for obj, state in latecomers.items():
            fights.unseat(obj, state)
        for obj, sheet in sheets.items():
            self._catch_up(obj, sheet, cancel=obj in latecomers or obj.ref in point.actors)
        return list(sheets)

    def _restage(self, fight: Fight, undo: Step) -> list[Obj]:
        """A mission's fighters are its own, so only their players and bots need putting back."""
        room_fight, game = self.room_fight, self.game
        seats: dict[int, list[FighterId]] = {}
        claims = [(dbref, who) for dbref, seat in room_fight.seats.items() for who in seat]
        gone = {who: dbref for dbref, who in claims if who not in fight.members()}
        for who in [who for who in fight.members() if who not in room_fight.fight.members()]:
            if stand_in := mission_seats.stand_in(room_fight, who, gone):
                claims.append((gone.pop(stand_in), who))
            elif player := self._find(who):
                claims.append((player.id, who))
        for dbref, who in claims:
            player = game.world.get(dbref)
            here = player is not None and player.location == room_fight.room
            if player and here and who in fight.members() and not self._fights.fight_of(player):
                seats.setdefault(dbref, []).append(who)
        if not seats and self._fights.room_fights.get(room_fight.room) is not room_fight:
            raise Overruled("It cannot be undone: all of its players have left the room.")
        self._clear_the_stage(())
        room_fight.input_log.steps.append(undo)
        room_fight.fight, room_fight.seats = fight, seats
        self._fights.room_fights[room_fight.room] = room_fight
        mission_seats.settle(room_fight)
        return self._fights.players(room_fight)

    def _find(self, who: FighterId) -> Obj | None:
        """By objid, since a destroyed fighter's dbref may now be someone else's."""
        return self.game.world.by_ref(self.room_fight.log.objids.get(who, who))

    def _at_hand(self, who: FighterId) -> Obj:
        obj = self._find(who)
        if obj is None or obj not in self._fights.characters:
            raise Overruled(f"It cannot be undone: one of its fighters ({who}) is gone for good.")
        if self._fights.room_fight_of(obj) is not self.room_fight:
            self._require_free(obj)
            if not self.game.is_present(obj):
                raise Overruled(f"It cannot be undone: {obj.name} has left the game.")
            if self._is_around_the_room(obj):
                raise Overruled(f"It cannot be undone: the fight's place is inside {obj.name}.")
        return obj

    def _is_around_the_room(self, obj: Obj) -> bool:
        place, seen = self.game.world.get(self.room_fight.room), set()
        while place is not None and place is not obj and place not in seen:
            seen.add(place)
            place = self.game.world.get(place.location)
        return place is obj

    def _require_free(self, obj: Obj) -> None:
        if (other := self._fights.room_fight_of(obj)) not in (
            None,
            self.room_fight,
        ) and not other.idle:
            raise Overruled(f"It cannot be undone: {obj.name} is in another fight.")
        if obj in self._strayed:
            raise Overruled(f"It cannot be undone: {obj.name} has been in another fight since.")

    def _latecomers(self, point: Point, fight: Fight) -> dict[Obj, Json]:
        """Those who joined after the point, each as they were on joining."""
        fights, digest = self._fights, self.room_fight.input_log.data
        mock = policy_of(self.game.world.get(self.room_fight.room)) is RoomPolicy.MOCK
        found: dict[Obj, Json] = {}
        for at, step in enumerate(self._steps):
            if step[0] == DATA:
                digest = step[1]
            if at < point.keep or step[0] != "join":
                continue
            state = step[1]["state"]
            obj = self._find(state["id"])
            if obj is None or obj not in fights.characters or obj.ref in fight.members():
                continue
            undone = mock and fights.characters[obj].before_mock is None
            if obj not in found and not (
                undone and fights.room_fight_of(obj) is not self.room_fight
            ):
                self._require_free(obj)
                found[obj] = fights.mode.carry_over(state, self._mode_for(digest), fights.now)
        return found

    def _fetch(self, members: Sequence[Obj]) -> None:
        """Bring back those who have left the fight, or the room."""
        game, room = self.game, self.game.world.objects[self.room_fight.room]
        for obj in members:
            if obj.location != room.id:
                around = game.world.contents(obj.location)
                untold = [obj, *(other for other in around if self._fights.hides(obj, other))]
                game.sessions.tell_room(
                    obj.location, f"{obj.name} is called back to a fight.", untold
                )
                game.relocate(obj, room)
                game.sessions.announce(obj, f"A GM calls you back to the fight in {room.name}.")
            if self._fights.room_fight_of(obj) is not self.room_fight:
                game.recovery.joining(obj, self._fights.holder(obj).export(obj.ref))

    def _clear_the_stage(self, latecomers: Iterable[Obj]) -> None:
        """Since the fight, they may have been given places on this map, or on another."""
        fights = self._fights
        if (
            since := fights.room_fights.get(self.room_fight.room)
        ) is not None and since is not self.room_fight:
            for obj in fights.members(since):
                fights.room_setup.place_later(obj)
            fights.disband(since)
        for obj in latecomers:
            if fights.room_fight_of(obj) is not self.room_fight:
                fights.withdraw(obj)
            fights.room_setup.place_later(obj)

    def _catch_up(self, obj: Obj, sheet: Json, cancel: bool) -> None:
        """A sheet is not the fight's to undo: it was paid for, or granted, outside it."""
        fight, room_fight = self._fights.holder(obj), self._fights.room_fight_of(obj)
        if fight.export(obj.ref)["sheet"] != sheet:
            self.game.presenter.report(
                (room_fight or fight).apply(Edit(obj.ref, "sheet", sheet)), room_fight
            )
        status = fight.status(obj.ref)
        if cancel and (status.queued or status.standing):
            self.game.presenter.report(
                (room_fight or fight).apply(Order(obj.ref, CANCEL)), room_fight
            )
        self.game.recovery.rewound(obj)
