"""Starts missions, and brings players into and out of them."""

from itertools import count
from typing import TYPE_CHECKING

from mush.datafile import DataError
from mush.engine.count import turn_of
from mush.engine.events import Event
from mush.engine.fight import Footing, Mode
from mush.engine.inputs import MODE, Arrange, FighterId, Input, Join, Json, Leave, Stop
from mush.text import listed, span
from mush.world.combat import careers
from mush.world.combat import mission_seats as seats
from mush.world.combat.bout import Bout
from mush.world.combat.mission_file import MISSIONS, Catalogue, Mission
from mush.world.combat.mission_seats import Declined, mission_of
from mush.world.combat.mission_state import Undertaking
from mush.world.combat.mission_steward import DESERTED_SECONDS, Steward
from mush.world.combat.stage import PLACE
from mush.world.objects import Kind, Obj

if TYPE_CHECKING:
    from mush.world.game import Game


class Missions:
    def __init__(self, game: "Game") -> None:
        self.game = game
        self.catalogue = Catalogue(game.data_folder)
        self.steward = Steward(game)

    def is_venue(self, room: Obj) -> bool:
        """Whether its mode is one that is played only in missions."""
        return room.data.get(MODE) not in (None, *self.game.referee.mode.kin)

    def offered(self, room: Obj) -> list[str]:
        if MISSIONS in room.data:
            known = self.catalogue.names()  # One whose file has gone waits for it to come back.
            return [name for name in room.data[MISSIONS] if name in known]
        return self.catalogue.names(room.data[MODE]) if self.is_venue(room) else []

    def at(self, room: int) -> Bout | None:
        bout = self.game.referee.bouts.get(room)
        return bout if bout is not None and bout.mission is not None else None

    def seated(self, player: Obj) -> Bout | None:
        bout = self.game.referee.bouts.get(player.location)
        return bout if bout is not None and player.id in bout.seats else None

    # Starting

    def start(self, player: Obj, mission: Mission, difficulty: str = "") -> Bout:
        referee, room, roles = self.game.referee, player.location, mission.roles
        self._require_free(player)
        self._require_vacant(player)
        mode = self.game.mode_named(mission.setting.mode.name)
        lead = max(roles, key=lambda who: (roles[who].own, roles[who].seat))
        side, style = roles[lead].side, mission.billing.difficulties.get(difficulty)
        words = mission.title, mission.billing.briefing.strip(), difficulty
        state = Undertaking(mission.name, *words, mission.objectives, {})
        bout = Bout.open(room, mode, referee.new_seed(), 1, Footing.STAGED)
        bout.mission = state
        steps: list[Input] = [*mission.setting.steps]
        if mode.name != mission.setting.mode.name:  # It is kin to the world's own.
            steps.insert(0, Arrange(MODE, mission.setting.mode.name))
        for who, role in roles.items():
            if who == lead and role.own and mode.career is not None:
                who = state.own[player.ref] = _unused(player.name, [*roles])
                fighter = self._own_character(player, mode, who, role.description)
            else:
                fighter = _recruit(mode, who, role.description, mission.source)
            steps.append(Join(fighter))
            bout.extras[who] = style if style and role.side != side else role.bot
            bout.log.names[who] = who
            if role.seat:
                state.seatable[who] = role.description
        events: list[Event] = [event for step in steps for event in bout.apply(step)]

        if (earlier := referee.bouts.get(room)) is not None and earlier.mission is not None:
            referee.apply(earlier, Stop())
        if (idle := referee.bouts.get(room)) is not None:
            referee.disband(idle)
        referee.bouts[room] = bout
        bout.seats[player.id] = seats.squad(bout, side)
        if own := state.own.get(player.ref):
            seats.choose(bout, player, own)
        self._enrol(bout, player, side)
        self._tell_room(bout, f"{player.name} starts {mission.title}. Others can +mission/join.")
        self.steward.brief(bout, player)
        self._changed(bout, events)
        return bout

    def _require_free(self, player: Obj) -> None:
        if player.kind is not Kind.PLAYER or self.game.post.fighter_of(player) is not player:
            raise Declined("Only a player, as themselves, can take part in a mission.")
        if self.seated(player):
            raise Declined("You are in a mission already. +mission/abandon ends it.")
        if self.game.referee.fight_of(player):
            raise Declined("You are in a fight.")

    def _require_vacant(self, player: Obj) -> None:
        bout = self.game.referee.bouts.get(player.location)
        if bout is None or bout.idle:
            return
        if bout.mission is None:
            raise Declined("There is a fight here. Start the mission when it is over.")
        if bout.seats or bout.pause:
            self.steward.want(bout, player)
            raise Declined(
                f"{bout.mission.title} is under way here. Type +mission/join to take part, or"
                " wait: while you do, its players have a deadline."
            )

    def _own_character(self, player: Obj, mode: Mode, who: FighterId, role: Json) -> Json:
        sheet = careers.sheet_of(self.game, player, mode)
        if notice := careers.notice(self.game, player, mode):
            self.game.post.announce(player, notice)
        try:
            sheet = mode.career.usable(sheet) if mode.career else sheet
        except ValueError as error:
            raise Declined(str(error)) from None
        laid = {key.casefold(): value for key, value in (*role.items(), *sheet.items())}
        laid |= {key: role[key] for key in ("side", PLACE) if key in role}
        return _recruit(mode, who, laid, f"{player.name}'s sheet")

    # Coming and going

    def join(self, bout: Bout, player: Obj, side: str, wanted: FighterId | None = None) -> None:
        """With no fighter named, they take their share of the side."""
        mission, squad = mission_of(bout), seats.squad(bout, side)
        self._require_free(player)
        if bout.pause is not None:
            raise Declined("The mission is paused. Join when it goes on.")
        if (before := mission.sides.get(player.ref, side)) != side:
            raise Declined(f"You have seen what {before} knows, so you can only rejoin that side.")
        unheld = [who for who in squad if seats.holder(bout, who) is None]
        if (own := mission.own.get(player.ref)) in squad and own not in unheld:
            unheld.insert(0, own)
        free = [*unheld, *(w for p in seats.comrades(bout, side) for w in seats.spare(bout, p))]
        if not (free := [who for who in free if seats.is_up(bout, who)]):
            raise Declined(f"{side} has no fighter to spare. You can watch from here.")
        if wanted is not None and wanted not in free:
            raise Declined(f"{wanted} cannot be spared. You can have {listed(free, 'or')}.")
        events: list[Event] = []
        if wanted is None and (stock := self._replaceable(bout, player, free)):
            wanted, events = self._swap(bout, player, stock)
        for who in dict.fromkeys([*filter(None, [wanted]), *unheld]):
            if who in bout.fight.members():
                seats.hand(bout, who, player.id)
        if wanted is None or events:
            seats.share_out(bout, side, player.id)
        self._enrol(bout, player, side)
        self._tell_room(bout, f"{player.name} joins {mission.title}, for {side}.")
        self.steward.brief(bout, player)
        self._changed(bout, events)

    def _replaceable(self, bout: Bout, player: Obj, free: list[FighterId]) -> FighterId | None:
        """In the first round, a stock fighter who has neither acted nor been hurt.

        Nobody brings their own character to a mission whose starter could not.
        """
        mission, fight = mission_of(bout), bout.fight
        brought = mission.own.get(player.ref) in fight.members()
        if not mission.own or brought or turn_of(fight.now or 1) > 1:
            return None
        orders = [step[1] for step in bout.record.in_force() if step[0] == "order"]
        used = {*mission.own.values(), *(o.get(key) for o in orders for key in ("who", "target"))}
        return next((who for who in reversed(free) if who not in used), None)

    def _swap(self, bout: Bout, player: Obj, stock: FighterId) -> tuple[FighterId, list[Event]]:
        mission = mission_of(bout)
        who = mission.own.get(player.ref) or _unused(player.name, [*bout.extras])
        # Only the stock fighter's post: their kit might not go with the player's.
        post = {k: v for k, v in mission.seatable[stock].items() if k in ("side", PLACE)}
        join = Join(self._own_character(player, bout.mode, who, post))
        side = seats.side_of(bout, stock)
        # A side that was empty for a moment would have lost.
        alone = sum(seats.side_of(bout, other) == side for other in bout.fight.members()) == 1
        steps = (join, Leave(stock)) if alone else (Leave(stock), join)
        events = [event for step in steps for event in bout.apply(step)]
        if (before := seats.holder(bout, stock)) is not None:
            bout.seats[before].remove(stock)
        mission.own[player.ref] = who
        mission.seatable[who], bout.extras[who] = mission.seatable[stock], bout.extras[stock]
        bout.log.names[who] = who
        return who, events

    def _enrol(self, bout: Bout, player: Obj, side: str) -> None:
        """The archive knows a player by their fighters, through whose eyes they read its log."""
        mission_of(bout).sides[player.ref] = side
        log, seat = bout.log, bout.seats[player.id]
        for who in seat:
            before = log.objids.get(who)
            known = player.objid in log.objids.values()
            if not (before and known) or [*log.objids.values()].count(before) > 1:
                log.objids[who] = player.objid
        log.listed_as = None
        self.steward.heard(player)

    def give(self, bout: Bout, giver: Obj, who: FighterId, taker: Obj) -> None:
        if taker is giver:
            raise Declined(f"You command {who} already.")
        if taker.id not in seats.comrades(bout, mission_of(bout).sides[giver.ref]):
            raise Declined(f"{taker.name} is not on your side. They can type +mission/join.")
        if bout.seats[giver.id] == [who]:
            raise Declined(f"{who} is your last fighter. +mission/leave hands them over.")
        seats.hand(bout, who, taker.id)
        for player in (giver, taker):
            self.game.post.announce(player, f"{giver.name} gives {who} to {taker.name}.")
        self._changed(bout)

    def leave(self, player: Obj, why: str = "leaves the mission") -> None:
        """Their fighters go to the side's other players, or else to their bots."""
        if (bout := self.seated(player)) is None:
            return
        mission, pacer = mission_of(bout), self.game.referee.pacer
        heirs = [p for p in seats.comrades(bout, mission.sides[player.ref]) if p != player.id]
        if heirs:
            rest = f"Their fighters go to {listed(self.game.world.objects[p].name for p in heirs)}."
        elif len(bout.seats) > 1:
            rest = "Bots take over their fighters."
        else:
            rest = f"It ends in {span(DESERTED_SECONDS)}, unless someone types +mission/join there."
        pacer.tell(bout, f"{player.name} {why}. {rest}")
        for who in bout.seats.pop(player.id):
            if heirs:
                seats.hand(bout, who, min(heirs, key=lambda heir: len(bout.seats[heir])))
        self._changed(bout)
        self.game.herald.resend(player)

    def forget(self, player: Obj) -> None:
        """Their dbref may be someone else's next."""
        self.leave(player)
        self.steward.heard(player)
        for bout in self.game.referee.bouts.values():
            if bout.mission is not None and player.ref in bout.mission.sides:
                del bout.mission.sides[player.ref]
                bout.mission.own.pop(player.ref, None)
                self.game.referee.save_bout(bout.room)

    def abandon(self, bout: Bout, player: Obj) -> None:
        self._tell_room(bout, f"{player.name} abandons {mission_of(bout).title}.")
        self.game.referee.apply(bout, Stop())

    def _tell_room(self, bout: Bout, text: str) -> None:
        for player in dict.fromkeys(s.player for s in self.game.post.sessions_in(bout.room)):
            if player is not None:
                self.game.post.announce(player, text)

    def _changed(self, bout: Bout, events: list[Event] | None = None) -> None:
        referee = self.game.referee
        self.game.herald.report(events or [], bout)
        referee.save_bout(bout.room)
        if bout.fight.over:
            referee.disband(bout)
        elif bout.seats and not bout.fight.timed:
            referee.pacer.moved(bout)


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
