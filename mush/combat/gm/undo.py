"""Takes a fight back to an earlier step, with everyone who has been in it since."""

from collections.abc import Iterable, Sequence

from mush.combat.consent import RoomPolicy, policy_of
from mush.combat.fighters import FighterRegistry
from mush.combat.gm.points import Overruled, Past, Point
from mush.combat.life import Life
from mush.combat.listener import FightListener
from mush.combat.manager import FightManager
from mush.combat.missions.fight import MissionFight
from mush.combat.recovery import Recovery
from mush.combat.room_fight import RoomFight
from mush.combat.room_setup import RoomSetup
from mush.engine.events import Began, DrawnIn, Event
from mush.engine.fight import Fight
from mush.engine.input_log import UNDO, Step
from mush.engine.inputs import CANCEL, Edit, FighterId, Join, Json, Leave, Order
from mush.world.base_game import BaseGame
from mush.world.objects import Obj


class Undo(FightListener):
    """Puts the world back to suit an earlier state of a fight, or says why it cannot."""

    def __init__(
        self,
        game: BaseGame,
        fighters: FighterRegistry,
        fights: FightManager,
        setup: RoomSetup,
        recovery: Recovery,
    ) -> None:
        self._game, self._fighters, self._fights = game, fighters, fights
        self._setup, self._recovery = setup, recovery
        self._last_joined: dict[int, tuple[int, int]] = {}  # By fighter: the room, and the start.

    def reported(self, events: Sequence[Event], room_fight: RoomFight | None) -> None:
        if (
            room_fight is not None
            and room_fight.has_setup
            and {Began, DrawnIn} & {*map(type, events)}
        ):
            for obj in room_fight.objects():
                self.joined(obj, room_fight)

    def joined(self, obj: Obj, room_fight: RoomFight) -> None:
        if room_fight.in_earnest and room_fight.holds(obj):
            self._last_joined[obj.id] = room_fight.room, room_fight.input_log.start

    def removed(self, obj: Obj) -> None:
        self._last_joined.pop(obj.id, None)

    def past_of(self, room_fight: RoomFight) -> Past:
        if not isinstance(room_fight, MissionFight):  # Which keeps the data that it began with.
            room_fight.run_under(self._fighters.modes.own)
        return Past(room_fight, self._fighters.archive)

    def go_to(self, past: Past, point: Point) -> list[Obj]:
        """Go back, and return everyone who is changed by it. The caller must set the pause."""
        room_fight, fighters = past.room_fight, self._fighters
        undo = [UNDO, point.keep, fighters.new_seed()]
        fight = past.fight_after(undo)
        if isinstance(room_fight, MissionFight):
            return self._reseat(room_fight, fight, undo)
        gone = [who for who in fight.members() if self._wandered_off(room_fight, fight, who)]
        objects = [self._at_hand(room_fight, who) for who in fight.members() if who not in gone]
        latecomers = self._latecomers(past, point, fight)
        self._fetch(room_fight, objects)
        self._clear_room(room_fight, latecomers)
        sheets = {o: fighters.holder(o).export(o.ref)["sheet"] for o in (*objects, *latecomers)}
        self._reopen(room_fight, fight, undo)
        for who in gone:
            room_fight.apply(Leave(who))
        for obj in objects:
            fighters.put(obj, room_fight)
        for obj, state in latecomers.items():
            fighters.put(obj, None)
            fighters.out_of_combat.apply(Join(state))
        for obj, sheet in sheets.items():
            self._catch_up(obj, sheet, cancel=obj in latecomers or obj.ref in point.actors)
        return list(sheets)

    def _reopen(self, room_fight: RoomFight, fight: Fight, undo: Step) -> None:
        room_fight.move_to(Life.PAUSED)
        room_fight.input_log.steps.append(undo)
        room_fight.stored_log.undone(undo[1])
        room_fight.fight = fight
        self._fighters.add(room_fight)

    def _reseat(self, mission: MissionFight, fight: Fight, undo: Step) -> list[Obj]:
        """A mission's fighters are its own, so only their players and bots need putting back."""
        seats: dict[int, list[FighterId]] = {}
        claims = [(dbref, who) for dbref, seat in mission.seats.items() for who in seat]
        gone = {who: dbref for dbref, who in claims if who not in fight.members()}
        for who in [who for who in fight.members() if who not in mission.fight.members()]:
            if stand_in := mission.stand_in(who, gone):
                claims.append((gone.pop(stand_in), who))
            elif player := self._find(mission, who):
                claims.append((player.id, who))
        for dbref, who in claims:
            player = self._game.world.get(dbref)
            free = (
                player and player.location == mission.room and not self._fighters.fight_of(player)
            )
            free = free and player and self._fighters.seated(player) in (None, mission)
            if free and who in fight.members():
                seats.setdefault(dbref, []).append(who)
        if not (seats or mission.live):
            raise Overruled(
                "It cannot be undone: all of its players have left the room, or begun another."
            )
        mission.seats = seats
        for player in mission.players():
            self._fights.withdraw(player)  # From a place on the room's own map.
        self._reopen(mission, fight, undo)
        mission.follow_fight()
        return mission.players()

    def _find(self, room_fight: RoomFight, who: FighterId) -> Obj | None:
        """A fighter's object, by objid: a destroyed one's dbref may now be someone else's."""
        return self._game.world.by_ref(room_fight.log.objids.get(who, who))

    def _wandered_off(self, room_fight: RoomFight, fight: Fight, who: FighterId) -> bool:
        """Whether they only stood by, and have left since. An undo does not call them back."""
        if not fight.stands_by(who):
            return False
        if (obj := self._find(room_fight, who)) is None or obj not in self._fighters.characters:
            return True
        if self._last_joined.get(obj.id) == (room_fight.room, room_fight.input_log.start):
            return False  # They fought later, and that is to be undone.
        return obj.location != room_fight.room or not self._fighters.is_present(obj)

    def _at_hand(self, room_fight: RoomFight, who: FighterId) -> Obj:
        obj = self._find(room_fight, who)
        if obj is None or obj not in self._fighters.characters:
            raise Overruled(f"It cannot be undone: one of its fighters ({who}) is gone for good.")
        if self._fighters.room_fight_of(obj) is not room_fight:
            self._require_free(room_fight, obj)
            if not self._fighters.is_present(obj):
                raise Overruled(f"It cannot be undone: {obj.name} has left the game.")
            if self._is_around(obj, room_fight.room):
                raise Overruled(f"It cannot be undone: the fight's place is inside {obj.name}.")
        return obj

    def _is_around(self, obj: Obj, room: int) -> bool:
        place, seen = self._game.world.get(room), set()
        while place is not None and place is not obj and place not in seen:
            seen.add(place)
            place = self._game.world.get(place.location)
        return place is obj

    def _require_free(self, room_fight: RoomFight, obj: Obj) -> None:
        other, here = (
            self._fighters.room_fight_of(obj),
            (room_fight.room, room_fight.input_log.start),
        )
        if self._fighters.seated(obj):
            raise Overruled(f"It cannot be undone: {obj.name} is in a mission.")
        if other is not None and other is not room_fight and not other.idle:
            raise Overruled(f"It cannot be undone: {obj.name} is in another fight.")
        if self._last_joined.get(obj.id, here) != here:
            raise Overruled(f"It cannot be undone: {obj.name} has been in another fight since.")

    def _latecomers(self, past: Past, point: Point, fight: Fight) -> dict[Obj, Json]:
        """Those who joined after the point, each as they were on joining."""
        fighters, room_fight, input_log = self._fighters, past.room_fight, past.room_fight.input_log
        mock = policy_of(self._game.world.get(room_fight.room)) is RoomPolicy.MOCK
        found: dict[Obj, Json] = {}
        for at in (at for at in input_log.places("join") if at >= point.keep):
            state = past.steps[at][1]["state"]
            obj = self._find(room_fight, state["id"])
            if obj is None or obj not in fighters.characters or obj.ref in fight.members():
                continue
            undone = mock and fighters.characters[obj].before_mock is None
            if obj not in found and not (undone and fighters.room_fight_of(obj) is not room_fight):
                self._require_free(room_fight, obj)
                old = past.mode_for(input_log.digest_at(at))
                found[obj] = room_fight.mode.carry_over(state, old, fighters.now)
        return found

    def _fetch(self, room_fight: RoomFight, objects: Sequence[Obj]) -> None:
        """Bring back those who have left the fight, or the room."""
        game, room = self._game, self._game.world.objects[room_fight.room]
        for obj in objects:
            if (was := obj.location) != room.id:
                untold = [
                    obj,
                    *(each for each in game.world.contents(was) if game.hides(obj, each)),
                ]
                game.sessions.tell_room(was, f"{obj.name} is called back to a fight.", untold)
                game.relocate(obj, room)
                game.sessions.announce(obj, f"A GM calls you back to the fight in {room.name}.")
            if self._fighters.room_fight_of(obj) is not room_fight:
                self._recovery.remember(obj, self._fighters.holder(obj).export(obj.ref))

    def _clear_room(self, room_fight: RoomFight, latecomers: Iterable[Obj]) -> None:
        """Take back the places that were given since the fight, on this map or on another."""
        if (since := self._fighters.room_fights.get(room_fight.room, room_fight)) is not room_fight:
            for obj in since.objects():
                self._setup.place_later(obj)
            self._fights.disband(since)
        for obj in latecomers:
            if self._fighters.room_fight_of(obj) is not room_fight:
                self._fights.withdraw(obj)
            self._setup.place_later(obj)

    def _catch_up(self, obj: Obj, sheet: Json, cancel: bool) -> None:
        """Put the sheet back as it is today: it was paid for, or granted, outside the fight."""
        fight, room_fight = self._fighters.holder(obj), self._fighters.room_fight_of(obj)
        apply = (room_fight or fight).apply
        if fight.export(obj.ref)["sheet"] != sheet:
            self._fights.report(apply(Edit(obj.ref, "sheet", sheet)), room_fight)
        status = fight.status(obj.ref)
        if cancel and (status.queued or status.standing):
            self._fights.report(apply(Order(obj.ref, CANCEL)), room_fight)
        self._recovery.undone(obj)
        self._fights.undone(obj)
