"""Starts missions, and brings players into and out of them."""

from itertools import count
from typing import TYPE_CHECKING

from mush.combat import careers
from mush.combat.missions import seats
from mush.combat.missions.file import MISSIONS, Catalogue, Mission
from mush.combat.missions.runner import DESERTED_SECONDS, MissionRunner
from mush.combat.missions.seats import Declined, mission_of
from mush.combat.missions.state import MissionState
from mush.combat.room_fight import RoomFight
from mush.combat.room_setup import PLACE
from mush.datafile import DataError
from mush.engine.count import turn_of
from mush.engine.events import Event
from mush.engine.fight import FightKind, Mode
from mush.engine.inputs import MODE, Arrange, FighterId, Input, Join, Json, Leave, Stop
from mush.text import listed, span
from mush.world.objects import Kind, Obj

if TYPE_CHECKING:
    from mush.game.game import Game


class Missions:
    def __init__(self, game: "Game") -> None:
        self.game = game
        self.catalogue = Catalogue(game.data_folder)
        self.runner = MissionRunner(game)

    def is_venue(self, room: Obj) -> bool:
        """Whether its mode is one that is played only in missions."""
        return room.data.get(MODE) not in (None, *self.game.fights.mode.compatible_modes)

    def offered(self, room: Obj) -> list[str]:
        if MISSIONS in room.data:
            known = self.catalogue.names()  # One whose file has gone waits for it to come back.
            return [name for name in room.data[MISSIONS] if name in known]
        return self.catalogue.names(room.data[MODE]) if self.is_venue(room) else []

    def at(self, room: int) -> RoomFight | None:
        room_fight = self.game.fights.room_fights.get(room)
        return room_fight if room_fight is not None and room_fight.mission is not None else None

    def seated(self, player: Obj) -> RoomFight | None:
        room_fight = self.game.fights.room_fights.get(player.location)
        return room_fight if room_fight is not None and player.id in room_fight.seats else None

    # Starting

    def start(self, player: Obj, mission: Mission, difficulty: str = "") -> RoomFight:
        fights, room, roles = self.game.fights, player.location, mission.roles
        self._require_free(player)
        self._require_vacant(player)
        mode = self.game.mode_named(mission.setting.mode.name)
        lead = max(roles, key=lambda who: (roles[who].own, roles[who].seat))
        side, style = roles[lead].side, mission.header.difficulties.get(difficulty)
        words = mission.title, mission.header.briefing.strip(), difficulty
        state = MissionState(mission.name, *words, mission.objectives, {})
        room_fight = RoomFight.open(room, mode, fights.new_seed(), 1, FightKind.STAGED)
        room_fight.mission = state
        steps: list[Input] = [*mission.setting.steps]
        if mode.name != mission.setting.mode.name:  # It is compatible with the world's own.
            steps.insert(0, Arrange(MODE, mission.setting.mode.name))
        for who, role in roles.items():
            if who == lead and role.own and mode.career is not None:
                who = state.own[player.ref] = _unused(player.name, [*roles])
                fighter = self._own_character(player, mode, who, role.description)
            else:
                fighter = _recruit(mode, who, role.description, mission.source)
            steps.append(Join(fighter))
            room_fight.mission_fighters[who] = style if style and role.side != side else role.bot
            room_fight.log.names[who] = who
            if role.seat:
                state.seatable[who] = role.description
        events: list[Event] = [event for step in steps for event in room_fight.apply(step)]

        if (earlier := fights.room_fights.get(room)) is not None and earlier.mission is not None:
            fights.apply(earlier, Stop())
        if (idle := fights.room_fights.get(room)) is not None:
            fights.disband(idle)
        fights.room_fights[room] = room_fight
        room_fight.seats[player.id] = seats.squad(room_fight, side)
        if own := state.own.get(player.ref):
            seats.choose(room_fight, player, own)
        self._enrol(room_fight, player, side)
        self._tell_room(
            room_fight, f"{player.name} starts {mission.title}. Others can +mission/join."
        )
        self.runner.brief(room_fight, player)
        self._changed(room_fight, events)
        return room_fight

    def _require_free(self, player: Obj) -> None:
        if player.kind is not Kind.PLAYER or self.game.sessions.fighter_of(player) is not player:
            raise Declined("Only a player, as themselves, can take part in a mission.")
        if self.seated(player):
            raise Declined("You are in a mission already. +mission/abandon ends it.")
        if self.game.fights.fight_of(player):
            raise Declined("You are in a fight.")

    def _require_vacant(self, player: Obj) -> None:
        room_fight = self.game.fights.room_fights.get(player.location)
        if room_fight is None or room_fight.idle:
            return
        if room_fight.mission is None:
            raise Declined("There is a fight here. Start the mission when it is over.")
        if room_fight.seats or room_fight.pause:
            self.runner.want(room_fight, player)
            raise Declined(
                f"{room_fight.mission.title} is under way here. Type +mission/join to take part, or"
                " wait: while you do, its players have a deadline."
            )

    def _own_character(self, player: Obj, mode: Mode, who: FighterId, role: Json) -> Json:
        sheet = careers.sheet_of(self.game, player, mode)
        if notice := careers.notice(self.game, player, mode):
            self.game.sessions.announce(player, notice)
        try:
            sheet = mode.career.usable(sheet) if mode.career else sheet
        except ValueError as error:
            raise Declined(str(error)) from None
        laid = {key.casefold(): value for key, value in (*role.items(), *sheet.items())}
        laid |= {key: role[key] for key in ("side", PLACE) if key in role}
        return _recruit(mode, who, laid, f"{player.name}'s sheet")

    # Coming and going

    def join(
        self, room_fight: RoomFight, player: Obj, side: str, wanted: FighterId | None = None
    ) -> None:
        """With no fighter named, they take their share of the side."""
        mission, squad = mission_of(room_fight), seats.squad(room_fight, side)
        self._require_free(player)
        if room_fight.pause is not None:
            raise Declined("The mission is paused. Join when it goes on.")
        if (before := mission.sides.get(player.ref, side)) != side:
            raise Declined(f"You have seen what {before} knows, so you can only rejoin that side.")
        unheld = [who for who in squad if seats.holder(room_fight, who) is None]
        if (own := mission.own.get(player.ref)) in squad and own not in unheld:
            unheld.insert(0, own)
        free = [
            *unheld,
            *(w for p in seats.comrades(room_fight, side) for w in seats.spare(room_fight, p)),
        ]
        if not (free := [who for who in free if seats.is_up(room_fight, who)]):
            raise Declined(f"{side} has no fighter to spare. You can watch from here.")
        if wanted is not None and wanted not in free:
            raise Declined(f"{wanted} cannot be spared. You can have {listed(free, 'or')}.")
        events: list[Event] = []
        if wanted is None and (stock := self._replaceable(room_fight, player, free)):
            wanted, events = self._swap(room_fight, player, stock)
        for who in dict.fromkeys([*filter(None, [wanted]), *unheld]):
            if who in room_fight.fight.members():
                seats.hand(room_fight, who, player.id)
        if wanted is None or events:
            seats.share_out(room_fight, side, player.id)
        self._enrol(room_fight, player, side)
        self._tell_room(room_fight, f"{player.name} joins {mission.title}, for {side}.")
        self.runner.brief(room_fight, player)
        self._changed(room_fight, events)

    def _replaceable(
        self, room_fight: RoomFight, player: Obj, free: list[FighterId]
    ) -> FighterId | None:
        """In the first round, a stock fighter who has neither acted nor been hurt.

        Nobody brings their own character to a mission whose starter could not.
        """
        mission, fight = mission_of(room_fight), room_fight.fight
        brought = mission.own.get(player.ref) in fight.members()
        if not mission.own or brought or turn_of(fight.now or 1) > 1:
            return None
        orders = [step[1] for step in room_fight.input_log.in_force() if step[0] == "order"]
        used = {*mission.own.values(), *(o.get(key) for o in orders for key in ("who", "target"))}
        return next((who for who in reversed(free) if who not in used), None)

    def _swap(
        self, room_fight: RoomFight, player: Obj, stock: FighterId
    ) -> tuple[FighterId, list[Event]]:
        mission = mission_of(room_fight)
        who = mission.own.get(player.ref) or _unused(player.name, [*room_fight.mission_fighters])
        # Only the stock fighter's post: their kit might not go with the player's.
        post = {k: v for k, v in mission.seatable[stock].items() if k in ("side", PLACE)}
        join = Join(self._own_character(player, room_fight.mode, who, post))
        side = seats.side_of(room_fight, stock)
        # A side that was empty for a moment would have lost.
        alone = (
            sum(seats.side_of(room_fight, other) == side for other in room_fight.fight.members())
            == 1
        )
        steps = (join, Leave(stock)) if alone else (Leave(stock), join)
        events = [event for step in steps for event in room_fight.apply(step)]
        if (before := seats.holder(room_fight, stock)) is not None:
            room_fight.seats[before].remove(stock)
        mission.own[player.ref] = who
        mission.seatable[who], room_fight.mission_fighters[who] = (
            mission.seatable[stock],
            room_fight.mission_fighters[stock],
        )
        room_fight.log.names[who] = who
        return who, events

    def _enrol(self, room_fight: RoomFight, player: Obj, side: str) -> None:
        """The archive knows a player by their fighters, through whose eyes they read its log."""
        mission_of(room_fight).sides[player.ref] = side
        log, seat = room_fight.log, room_fight.seats[player.id]
        for who in seat:
            before = log.objids.get(who)
            known = player.objid in log.objids.values()
            if not (before and known) or [*log.objids.values()].count(before) > 1:
                log.objids[who] = player.objid
        log.listed_as = None
        self.runner.heard(player)

    def give(self, room_fight: RoomFight, giver: Obj, who: FighterId, taker: Obj) -> None:
        if taker is giver:
            raise Declined(f"You command {who} already.")
        if taker.id not in seats.comrades(room_fight, mission_of(room_fight).sides[giver.ref]):
            raise Declined(f"{taker.name} is not on your side. They can type +mission/join.")
        if room_fight.seats[giver.id] == [who]:
            raise Declined(f"{who} is your last fighter. +mission/leave hands them over.")
        seats.hand(room_fight, who, taker.id)
        for player in (giver, taker):
            self.game.sessions.announce(player, f"{giver.name} gives {who} to {taker.name}.")
        self._changed(room_fight)

    def leave(self, player: Obj, why: str = "leaves the mission") -> None:
        """Their fighters go to the side's other players, or else to their bots."""
        if (room_fight := self.seated(player)) is None:
            return
        mission, turn_timer = mission_of(room_fight), self.game.fights.turn_timer
        heirs = [p for p in seats.comrades(room_fight, mission.sides[player.ref]) if p != player.id]
        if heirs:
            rest = f"Their fighters go to {listed(self.game.world.objects[p].name for p in heirs)}."
        elif len(room_fight.seats) > 1:
            rest = "Bots take over their fighters."
        else:
            rest = f"It ends in {span(DESERTED_SECONDS)}, unless someone types +mission/join there."
        turn_timer.tell(room_fight, f"{player.name} {why}. {rest}")
        for who in room_fight.seats.pop(player.id):
            if heirs:
                seats.hand(
                    room_fight, who, min(heirs, key=lambda heir: len(room_fight.seats[heir]))
                )
        self._changed(room_fight)
        self.game.presenter.resend(player)

    def forget(self, player: Obj) -> None:
        """Their dbref may be someone else's next."""
        self.leave(player)
        self.runner.heard(player)
        for room_fight in self.game.fights.room_fights.values():
            if room_fight.mission is not None and player.ref in room_fight.mission.sides:
                del room_fight.mission.sides[player.ref]
                room_fight.mission.own.pop(player.ref, None)
                self.game.fights.save_fight(room_fight.room)

    def abandon(self, room_fight: RoomFight, player: Obj) -> None:
        self._tell_room(room_fight, f"{player.name} abandons {mission_of(room_fight).title}.")
        self.game.fights.apply(room_fight, Stop())

    def _tell_room(self, room_fight: RoomFight, text: str) -> None:
        for player in dict.fromkeys(s.player for s in self.game.sessions.in_room(room_fight.room)):
            if player is not None:
                self.game.sessions.announce(player, text)

    def _changed(self, room_fight: RoomFight, events: list[Event] | None = None) -> None:
        fights = self.game.fights
        self.game.presenter.report(events or [], room_fight)
        fights.save_fight(room_fight.room)
        if room_fight.fight.over:
            fights.disband(room_fight)
        elif room_fight.seats and not room_fight.fight.timed:
            fights.turn_timer.moved(room_fight)


def _recruit(mode: Mode, who: FighterId, description: Json, source: str) -> Json:
    try:
        return mode.recruit(who, description, source)
    except DataError as error:
        raise Declined(f"{who} cannot take the field: {error}") from None


def _unused(name: str, taken: list[FighterId]) -> FighterId:
    """A player's name as a fighter's id, which is never a dbref nor another fighter's."""
    name, used = name.lstrip("#") or "Player", {who.casefold() for who in taken}
    numbered = (name if n == 1 else f"{name} {n}" for n in count(1))
    return next(who for who in numbered if who.casefold() not in used)
