"""Finding, joining, resuming and abandoning a party's mission, and choosing who may join."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from commands.core import extensions
from commands.core.authors import is_deaf
from commands.core.call import Call, Refusal
from commands.core.finding import find_player
from commands.core.registry import command
from commands.missions.playing import own_mission
from mush.combat.missions.fight import MissionFight
from mush.engine.count import turn_of
from mush.engine.inputs import Stop
from mush.names import matches, pick
from mush.text import heading, listed, table
from mush.world import permissions
from mush.world.objects import Obj

if TYPE_CHECKING:
    from commands.core.mush import Mush

_CONFIRM = "confirm"
_MOST_LISTED, _MOST_NAMED = 100, 5
_STANDINGS = {
    "playing": "playing",
    "left": "can resume",
    "invited": "invited",
    "welcome": "can join",
}


@command("+mission/list", harmless=True)
def list_missions(call: Call) -> None:
    """List your unfinished missions, those to which you are invited, and the open ones here."""
    game, me = call.game, call.actor
    if not (found := game.parties.listed_for(me)):
        raise Refusal("You have no mission to resume or join. +mission shows what you can start.")
    rows = [
        (
            str(each.mission.number),
            each.mission.title,
            game.world.objects[each.room].name,
            listed(player.name for player in each.party()),
            f"{_round(each)}{', suspended' * each.suspended}",
            _STANDINGS[each.standing_of(me)],
        )
        for each in found[:_MOST_LISTED]
    ]
    lines = table(["No.", "Mission", "Room", "Party", "At", "You"], rows, max_width=call.width)
    footer = "+mission/resume, +mission/join and +mission/abandon each take a number."
    call.show([heading("Missions under way", call.width), *lines, footer])


def _round(room_fight: MissionFight) -> str:
    return f"round {turn_of(room_fight.fight.now or 1)}"


def _fitting(text: str, among: Sequence[MissionFight]) -> list[MissionFight]:
    """By number, by one of the party, or by the mission's name. With no text, all of them."""
    wanted = text.strip().casefold()

    def names(each: MissionFight) -> list[str]:
        party = (player.name.casefold() for player in each.party())
        return ["", str(each.mission.number), each.mission.name, *party]

    return [each for each in among if wanted in names(each)]


def _one(call: Call, found: Sequence[MissionFight], none: str) -> MissionFight:
    if not found:
        raise Refusal(f"{none} See +mission/list.")
    if len(found := [each for each in found if each.room == call.actor.location] or found) > 1:
        choices = [f"{f.party()[0].name}'s {f.label}" for f in found[:_MOST_NAMED]]
        more = ["another in +mission/list"] * (len(found) > _MOST_NAMED)
        raise Refusal(f"Which: {listed([*choices, *more], 'or')}? Give its number.")
    return found[0]


@command("+mission/join", "[<player or number>]\n[<player or number>=]<fighter or side>")
def join(call: Call) -> None:
    """Take part in a mission that is open, or to which you are invited, with a share of a side.

    In the first round, your own character takes the place of one who has yet to act. Name a
    fighter to command that one as they are. Once you have had a side, you cannot join another.
      +mission/join Ann
      +mission/join Ann=blue
    """
    game, me = call.game, call.actor
    admitted = game.parties.listed_for(me)
    party, role = (call.left, call.right) if call.raw_right is not None else (call.left, "")
    if call.raw_right is None and not _fitting(party, admitted):
        if _fitting(party, game.fighters.missions(me.location)):
            raise Refusal("That mission is private. Its leader can +mission/invite you.")
        party, role = "", party
        admitted = [each for each in admitted if matches(role, _roles(each))] or admitted
    found = _fitting(party, admitted)
    found = [each for each in found if each.standing_of(me) == "invited" and not party] or found
    _take_seat(call, _one(call, found, "No such mission is open to you."), role)


def _roles(room_fight: MissionFight) -> dict[str, tuple[str]]:
    squad = room_fight.squad()
    return {name: (name,) for name in (*map(room_fight.side_of, squad), *squad)}


def _take_seat(call: Call, room_fight: MissionFight, role: str = "") -> None:
    known, wanted = room_fight.mission.sides, None
    sides = {who: room_fight.side_of(who) for who in room_fight.squad()}
    side = known.get(call.actor.ref) or next(iter([*known.values(), *sides.values()]), "")
    if role:
        side = pick(role, _roles(room_fight), "side or fighter with a seat")
        if side not in sides.values():
            wanted, side = side, sides[side]
    call.game.missions.join(room_fight, call.actor, side, wanted)


@command("+mission/resume", "[<number or name>]")
def resume(call: Call) -> None:
    """Go on with a mission that you left, in the room where it began. See also: +mission/list"""
    found = _fitting(call.left, call.game.parties.kept_by(call.actor))
    _take_seat(call, _one(call, found, "You have no such mission to resume."))


@command("+mission/abandon", f"[<number or name>] [{_CONFIRM}]")
def abandon(call: Call) -> None:
    """Give up a mission for good, with no reward. It asks first. +mission/leave keeps it instead.

    It goes on for anyone else in its party. Whoever controls its room can end it for them all.
    """
    game, me, words = call.game, call.actor, call.left.split()
    if confirmed := [word.lower() for word in words[-1:]] == [_CONFIRM]:
        words.pop()
    text, seat = " ".join(words), game.fighters.seated(me)
    found = [seat] if seat and not text else _fitting(text, game.parties.kept_by(me))
    if not found and permissions.controls(game, me, game.world.objects[me.location]):
        found = _fitting(text, game.fighters.missions(me.location))
    room_fight = _one(call, found, "You have no such mission to abandon.")
    member = me.ref in room_fight.mission.party
    others = listed(player.name for player in room_fight.party() if player is not me)
    if room_fight.pause is not None and member and not me.is_wizard:
        raise Refusal("A GM has paused the mission.")
    if not confirmed:
        fate = f"It would end for {others}." if others else "It would be gone for good."
        fate = f"{others} would go on without you." if others and member else fate
        raise Refusal(
            f"Abandon {room_fight.label}, in {_round(room_fight)}, with no reward? {fate}"
            f" To do so, type: +mission/abandon {room_fight.mission.number} {_CONFIRM}"
        )
    if member:
        game.missions.abandon(room_fight, me)
    else:
        game.audit(me, game.world.objects[room_fight.room].name, f"ended {room_fight.label}")
        game.fights.apply(room_fight, Stop())
        call.tell(f"You end {room_fight.label}.")


@command("+mission/invite", "<player>")
def invite(call: Call) -> None:
    """Let a player join the mission that you lead. +mission/uninvite takes it back."""
    game, me, room_fight = call.game, call.actor, own_mission(call)
    guest = _guest(call)
    game.parties.invite(room_fight, me, guest)
    call.tell(f"You invite {guest.name} to {room_fight.label}.")
    if not is_deaf(game, guest, me):
        game.sessions.announce(guest, _invitation(game, room_fight))


def _guest(call: Call) -> Obj:
    if not call.left:
        raise call.misused()
    return find_player(call.game, call.actor, call.left)


def _invitation(game: "Mush", room_fight: MissionFight) -> str:
    return (
        f"{room_fight.party()[0].name} invites you to {room_fight.mission.title}. In"
        f" {game.world.objects[room_fight.room].name}, type:"
        f" +mission/join {room_fight.mission.number}"
    )


@command("+mission/uninvite", "<player>")
def uninvite(call: Call) -> None:
    """Take back an invitation to your mission that has not been taken up."""
    room_fight, guest = own_mission(call), _guest(call)
    call.game.parties.uninvite(room_fight, call.actor, guest)
    call.tell(f"{guest.name} is no longer invited.")


@command("+mission/open")
def open_to_all(call: Call) -> None:
    """Let anyone join or +watch the mission that you lead, while someone is playing it."""
    call.game.parties.set_open(room_fight := own_mission(call), call.actor, True)
    text = f"{call.actor.name} opens {room_fight.label}: anyone can +mission/join it."
    call.game.fights.tell(room_fight, text)


@command("+mission/close")
def close(call: Call) -> None:
    """Make the mission that you lead private again. Those who have joined stay in it."""
    call.game.parties.set_open(room_fight := own_mission(call), call.actor, False)
    call.game.fights.tell(room_fight, f"{call.actor.name} makes {room_fight.label} private.")


def _offer(game: "Mush", player: Obj, anywhere: bool) -> None:
    """Remind a player of the missions that wait for them, and of their invitations."""
    for each in game.parties.listed_for(player)[:_MOST_NAMED]:
        standing, here = each.standing_of(player), each.room == player.location
        if not (here or anywhere):
            continue
        if standing == "left":
            where = "" if here else f" in {game.world.objects[each.room].name}"
            game.sessions.announce(
                player,
                f"You left {each.mission.title}, now in {_round(each)}. To go on with it, type"
                f" +mission/resume {each.mission.number}{where}.",
            )
        elif standing == "invited" and not is_deaf(game, player, each.party()[0]):
            game.sessions.announce(player, _invitation(game, each))


@extensions.CONNECTED
def _offer_at_login(game: "Mush", player: Obj) -> None:
    _offer(game, player, anywhere=True)


@extensions.MOVED
def _offer_on_arrival(game: "Mush", obj: Obj, came_from: int) -> None:
    if obj in game.sessions.online and obj.location != came_from:
        _offer(game, obj, anywhere=False)
