"""Starts missions, and brings players into and out of them."""

from itertools import count

from mush.combat import careers
from mush.combat.consent import is_confined_to_mock
from mush.combat.fighters import FighterRegistry
from mush.combat.listener import Listeners
from mush.combat.manager import FightManager
from mush.combat.missions import rewards
from mush.combat.missions.fight import Declined, MissionFight, MissionState, next_number
from mush.combat.missions.file import MISSIONS, Catalogue, Mission
from mush.combat.missions.parties import Parties
from mush.combat.room_rules import RoomRules
from mush.datafile import DataError
from mush.engine.count import turn_of
from mush.engine.events import Event
from mush.engine.fight import FightKind, Mode
from mush.engine.inputs import MODE, PLACE, Arrange, FighterId, Input, Join, Json, Leave
from mush.text import listed, paint
from mush.world.base_game import BaseGame
from mush.world.objects import Kind, Obj


class Missions:
    """What players can do about a mission, besides giving orders in it."""

    def __init__(
        self,
        game: BaseGame,
        fighters: FighterRegistry,
        fights: FightManager,
        rules: RoomRules,
        parties: Parties,
        listeners: Listeners,
    ) -> None:
        self._game, self._fighters, self._fights = game, fighters, fights
        self._rules, self._parties, self._listeners = rules, parties, listeners
        self.catalogue = Catalogue(game.data_folder)

    def offered(self, room: Obj) -> list[str]:
        if MISSIONS in room.data:
            known = self.catalogue.names()  # One whose file has gone waits for it to come back.
            return [name for name in room.data[MISSIONS] if name in known]
        return self.catalogue.names(room.data[MODE]) if self._rules.is_venue(room.id) else []

    # Starting

    def start(self, player: Obj, mission: Mission, difficulty: str = "") -> MissionFight:
        fighters, room, roles = self._fighters, player.location, mission.roles
        self._require_free(player)
        self._parties.require_space(player)
        mode = fighters.modes.named(mission.setting.mode.name)
        lead = max(roles, key=lambda who: (roles[who].own, roles[who].seat))
        side, style = roles[lead].side, mission.header.difficulties.get(difficulty)
        words = mission.title, mission.header.briefing.strip(), difficulty
        state = MissionState(mission.name, *words, mission.objectives, {})
        room_fight = MissionFight.open(
            self._game, room, mode, fighters.new_seed(), 1, FightKind.STAGED
        )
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
            room_fight.styles[who] = style if style and role.side != side else role.bot
            room_fight.log.names[who] = who
            if role.seat:
                state.seatable[who] = role.description
            if role.essential:
                state.essential.append(who)
        events: list[Event] = [event for step in steps for event in room_fight.apply(step)]

        state.number = next_number(self._game)
        room_fight.seats[player.id] = room_fight.squad(side)
        if own := state.own.get(player.ref):
            room_fight.choose(player, own)
        self._enrol(room_fight, player, side)
        self._game.sessions.announce(
            player,
            f"You start {room_fight.label}. It is private: +mission/invite <player> or"
            " +mission/open lets others in.",
        )
        self.brief(room_fight, player)
        self._changed(room_fight, events)
        return room_fight

    def _require_free(self, player: Obj) -> None:
        if player.kind is not Kind.PLAYER or self._game.sessions.fighter_of(player) is not player:
            raise Declined("Only a player, as themselves, can take part in a mission.")
        if is_confined_to_mock(self._fighters, player):
            raise Declined("Only an approved character can play a mission here. See: help approval")
        if self._fighters.seated(player):
            raise Declined("You are in a mission already. +mission/leave keeps it for later.")
        if self._fighters.fight_of(player):
            raise Declined("You are in a fight.")

    def _own_character(self, player: Obj, mode: Mode, who: FighterId, role: Json) -> Json:
        sheet = careers.sheet_of(self._game, player, mode)
        if notice := careers.notice(self._game, player, mode):
            self._game.sessions.announce(player, notice)
        try:
            sheet = mode.career.usable(sheet) if mode.career else sheet
        except ValueError as error:
            raise Declined(str(error)) from None
        laid = {key.casefold(): value for key, value in (*role.items(), *sheet.items())}
        laid |= {key: role[key] for key in ("side", PLACE) if key in role}
        return _recruit(mode, who, laid, f"{player.name}'s sheet")

    # Coming and going

    def join(
        self, room_fight: MissionFight, player: Obj, side: str, wanted: FighterId | None = None
    ) -> None:
        """With no fighter named, they take their share of the side."""
        mission, squad = room_fight.mission, room_fight.squad(side)
        self._require_free(player)
        if not room_fight.admits(player):
            raise Declined("That mission is private. Its leader can +mission/invite you.")
        if player.location != room_fight.room:
            room = self._game.world.objects[room_fight.room]
            raise Declined(f"{room_fight.label} is played in {room.name}. Go there first.")
        if not (returning := player.ref in mission.party):
            self._parties.require_space(player)
        if room_fight.pause is not None:
            raise Declined("The mission is paused. Join when it goes on.")
        if (before := mission.sides.get(player.ref, side)) != side:
            raise Declined(f"You have seen what {before} knows, so you can only rejoin that side.")
        unheld = [who for who in squad if room_fight.holder(who) is None]
        if (own := mission.own.get(player.ref)) in squad and own not in unheld:
            unheld.insert(0, own)
        free = [
            *unheld,
            *(w for p in room_fight.comrades(side) for w in room_fight.spare(p)),
        ]
        if not (free := [who for who in free if room_fight.is_up(who)]):
            raise Declined(f"{side} has no fighter to spare. You can +watch it.")
        if wanted is not None and wanted not in free:
            raise Declined(f"{wanted} cannot be spared. You can have {listed(free, 'or')}.")
        events: list[Event] = []
        if wanted is None and (stock := self._replaceable(room_fight, player, free)):
            wanted, events = self._swap(room_fight, player, stock)
        for who in dict.fromkeys([*filter(None, [wanted]), *unheld]):
            if who in room_fight.fight.members():
                room_fight.hand(who, player.id)
        if wanted is None or events:
            room_fight.share_out(side, player.id)
        self._enrol(room_fight, player, side)
        comes = "resumes" if returning else "joins"
        self._fights.tell(room_fight, f"{player.name} {comes} {mission.title}, for {side}.")
        self.brief(room_fight, player)
        self._changed(room_fight, events)

    def _replaceable(
        self, room_fight: MissionFight, player: Obj, free: list[FighterId]
    ) -> FighterId | None:
        """In the first round, a stock fighter who has neither acted nor been hurt.

        Nobody brings their own character to a mission whose starter could not.
        """
        mission, fight = room_fight.mission, room_fight.fight
        brought = mission.own.get(player.ref) in fight.members()
        if not mission.own or brought or turn_of(fight.now or 1) > 1:
            return None
        orders = [step[1] for step in room_fight.input_log.kept if step[0] == "order"]
        used = {*mission.own.values(), *(o.get(key) for o in orders for key in ("who", "target"))}
        used.update(mission.essential)
        return next((who for who in reversed(free) if who not in used), None)

    def _swap(
        self, room_fight: MissionFight, player: Obj, stock: FighterId
    ) -> tuple[FighterId, list[Event]]:
        mission = room_fight.mission
        who = mission.own.get(player.ref) or _unused(player.name, [*room_fight.styles])
        # Only the stock fighter's post: their kit might not go with the player's.
        post = {k: v for k, v in mission.seatable[stock].items() if k in ("side", PLACE)}
        join = Join(self._own_character(player, room_fight.mode, who, post))
        side = room_fight.side_of(stock)
        # A side that was empty for a moment would have lost.
        alone = sum(room_fight.side_of(other) == side for other in room_fight.fight.members()) == 1
        steps = (join, Leave(stock)) if alone else (Leave(stock), join)
        events = [event for step in steps for event in room_fight.apply(step)]
        if (before := room_fight.holder(stock)) is not None:
            room_fight.seats[before].remove(stock)
        mission.own[player.ref] = who
        mission.seatable[who], room_fight.styles[who] = (
            mission.seatable[stock],
            room_fight.styles[stock],
        )
        room_fight.log.names[who] = who
        return who, events

    def _enrol(self, room_fight: MissionFight, player: Obj, side: str) -> None:
        """The archive knows a player by their fighters, through whose eyes they read its log."""
        room_fight.mission.sides[player.ref] = side
        self._parties.enrol(room_fight, player)
        self._fighters.add(room_fight)
        self._fights.withdraw(player)  # From a place on the room's own map.
        self._fights.edit(player, "stand_down")  # Or they would be told of relaxing, mid-mission.
        room_fight.prompted.pop(player, None)
        room_fight.counted_to = None
        log, seat = room_fight.log, room_fight.seats[player.id]
        for who in seat:
            before = log.objids.get(who)
            known = player.objid in log.objids.values()
            if not (before and known) or [*log.objids.values()].count(before) > 1:
                log.objids[who] = player.objid
        log.listed_as = None
        self._listeners.heard(player)

    def give(self, room_fight: MissionFight, giver: Obj, who: FighterId, taker: Obj) -> None:
        if taker is giver:
            raise Declined(f"You command {who} already.")
        if taker.id not in room_fight.comrades(room_fight.mission.sides[giver.ref]):
            raise Declined(f"{taker.name} is not on your side. They can type +mission/join.")
        if room_fight.seats[giver.id] == [who]:
            raise Declined(f"{who} is your last fighter. +mission/leave hands them over.")
        room_fight.hand(who, taker.id)
        for player in (giver, taker):
            self._game.sessions.announce(player, f"{giver.name} gives {who} to {taker.name}.")
        self._changed(room_fight)

    def leave(self, player: Obj, why: str = "leaves the mission", for_good: bool = False) -> None:
        """Their fighters go to the side's other players, or to bots. With no player, it stops."""
        if (room_fight := self._fighters.seated(player)) is None:
            return
        mission = room_fight.mission
        heirs = [p for p in room_fight.comrades(mission.sides[player.ref]) if p != player.id]
        if heirs:
            rest = (
                f"Their fighters go to {listed(self._game.world.objects[p].name for p in heirs)}."
            )
        elif len(room_fight.seats) > 1:
            rest = "Bots take over their fighters."
        elif for_good:
            rest = "It is kept for the rest of the party."
        else:
            room = self._game.world.objects[room_fight.room]
            rest = f"It is suspended: +mission/resume in {room.name} takes it up again."
        self._fights.tell(room_fight, f"{player.name} {why}. {rest}")
        for who in room_fight.seats.pop(player.id):
            if heirs:
                room_fight.hand(who, min(heirs, key=lambda heir: len(room_fight.seats[heir])))
        self._changed(room_fight)
        self._listeners.changed(player, afresh=True)
        self._listeners.unseated(player)

    def abandon(self, room_fight: MissionFight, player: Obj) -> None:
        """Give up their part in it for good. It ends unless the party has someone else."""
        if room_fight.mission.party != [player.ref]:
            if player.id in room_fight.seats:
                self.leave(player, "abandons the mission", for_good=True)
            else:
                self._game.sessions.announce(player, f"You abandon {room_fight.label}.")
        self._parties.drop(room_fight, player)

    def brief(self, room_fight: MissionFight, player: Obj) -> None:
        mission = room_fight.mission
        lines = [paint(mission.title, "bold"), mission.briefing, *objectives(room_fight, player)]
        lines.append(rewards.repeat_notice(room_fight, player))
        lines.append(f"You command {listed(room_fight.seats[player.id])}. See: help missions")
        self._game.sessions.tell(player, "\n".join(filter(None, lines)))

    def _changed(self, room_fight: MissionFight, events: list[Event] | None = None) -> None:
        self._fights.report(events or [], room_fight)
        self._parties.changed(room_fight)
        if room_fight.fight.over:
            self._fights.disband(room_fight)
        elif room_fight.seats and not room_fight.fight.timed:
            self._listeners.waiting(room_fight)


def goals(room_fight: MissionFight, player: Obj) -> list[str]:
    """The labels of their side's objectives."""
    mine = room_fight.mission.sides.get(player.ref, "").casefold()
    return [label for side, label in room_fight.mission.objectives if side.casefold() == mine]


def objectives(room_fight: MissionFight, player: Obj) -> list[str]:
    labels = [f"  {label}" for label in goals(room_fight, player)]
    title = "To win, do any one of these:" if labels[1:] else "To win:"
    return [*([title, *labels] if labels else ()), *time_limit(room_fight.fight.last_round())]


def time_limit(last_round: int | None) -> list[str]:
    return [f"Time runs out at the end of round {last_round}."] if last_round else []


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
