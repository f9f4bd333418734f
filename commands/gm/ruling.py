"""+gm."""

import re

from commands.core.call import Call, Refusal
from commands.core.finding import among, visible_in
from commands.core.registry import command
from commands.core.staff import require_impartial
from commands.gm.fights import QUOTED, find_fight, known_fighters, names, place_name, progress
from commands.gm.triggering import trigger
from mush.combat.consent import is_confined_to_mock, is_staff_npc, spectators_of
from mush.combat.gm.actions import SLOWEST
from mush.combat.gm.points import Overruled, stamp
from mush.combat.missions.fight import MissionFight
from mush.combat.room_fight import RoomFight
from mush.display.status_line import gauges
from mush.engine.count import SEGMENTS_PER_TURN, moment_of
from mush.engine.inputs import FighterId
from mush.engine.verbs import in_capitals
from mush.names import pick
from mush.text import heading, plain, table
from mush.world.duties import Duty
from mush.world.objects import Obj

_MOMENT = re.compile(r"([0-9]{1,9})\.([0-9]{1,2})")
_HARM = re.compile(r"([0-9]{1,4})(?:\s*/\s*([0-9]{1,4}))?")
_AMOUNT = re.compile(r"[+-]?[0-9]+")
_LARGEST_MODIFIER = 99

_FORMS = {
    **dict.fromkeys(("pause", "resume", "step", "undo", "end"), "[<room>]"),
    "slow": "[<room>=]<times>",
    "mode": "[<room>=]<mode>",
    "back": "[<room>=]<turn>.<segment>",
    **dict.fromkeys(("add", "remove"), "[<room>=]<name>"),
    "damage": "[<room>/]<name>=<amount>[/<amount>]",
    "modifier": "[<room>/]<name>=<what> <amount>",
    "trigger": "[<room>/]<name>=<complication>",
}
_USAGE = "\n".join(["[<room>]", *(f"/{switch} {form}" for switch, form in _FORMS.items())])


@command("+gm", _USAGE, switches=tuple(_FORMS), duty=Duty.FIGHTS)
def gm(call: Call) -> None:
    """The GM's desk: for wizards, and for staff who are not in the fight.

    Alone, it lists the fights, and shows everyone's numbers in the one here. Every switch is
    announced to the fight, kept in its log, and audited. /step plays one segment and pauses,
    or resolves a round that is waiting for orders. /mode switches as +pace does, unasked.
    /undo takes back the last action and /back goes to the start of a segment; both work for
    five minutes after a fight has ended, and leave it paused. /damage passes all defences.
    A /modifier lasts for the fight, and 0 lifts it. In a mission /step ends the phase, and
    /back takes a round and a phase. /trigger sets off an Enraged or a Susceptibility.
      +gm/slow 3
      +gm/back Arena=2.4
      +gm/damage Ann=12/2
      +gm/modifier Arena/Bo=DCV -2
    """
    switches = call.switches & _FORMS.keys()
    if len(switches) > 1:
        raise Refusal("+gm takes one switch at a time.")
    try:
        if switches:
            _rule(call, *switches)
        elif call.left:
            call.show(_numbers(call, _fight(call, call.left, even_ended=True)))
        else:
            _list(call)
    except Overruled as reason:
        raise Refusal(str(reason)) from None


def _rule(call: Call, switch: str) -> None:
    gm_actions, me = call.game.gm, call.actor
    simple = {
        "pause": gm_actions.pause,
        "resume": gm_actions.resume,
        "step": gm_actions.step,
        "end": gm_actions.end,
    }
    if switch in simple:
        simple[switch](me, _fight(call, call.left))
    elif switch == "undo":
        gm_actions.undo(me, _fight(call, call.left, even_ended=True))
    elif switch in ("damage", "modifier", "trigger"):
        room, _, name = call.left.rpartition("/")
        if not (name and (value := plain(call.right).strip())):
            raise _misused(switch)
        room_fight = _fight(call, room.strip())
        {"damage": _damage, "modifier": _modify, "trigger": trigger}[switch](
            call, room_fight, _member(call, room_fight, name), value
        )
    else:
        room, value = ("", call.left) if call.raw_right is None else call.sides()
        if not value:
            raise _misused(switch)
        room_fight = _fight(call, room, even_ended=switch == "back")
        if switch == "slow":
            gm_actions.slow(me, room_fight, _pace(value))
        elif switch == "mode":
            if not room_fight.mode.compatible_modes or isinstance(room_fight, MissionFight):
                raise Refusal("A mission is played in its own mode to the end.")
            gm_actions.switch(
                me,
                room_fight,
                pick(value, {name: (name,) for name in room_fight.mode.compatible_modes}, "mode"),
            )
        elif switch == "back":
            gm_actions.back(me, room_fight, _moment(value))
        elif switch == "add":
            gm_actions.add(me, room_fight, _bystander(call, room_fight, value))
        else:
            gm_actions.remove(me, room_fight, _member(call, room_fight, value))


def _misused(switch: str) -> Refusal:
    return Refusal(f"Usage: +gm/{switch} {_FORMS[switch]}")


def _may_rule(call: Call, room_fight: RoomFight) -> bool:
    """Neither they, nor their owner, nor a pet of theirs may have been in it."""
    game, me = call.game, call.actor
    if me.is_wizard:
        return True
    own = (obj for obj in game.world.owned_by(me.owner) if not is_staff_npc(game, obj))
    return not (room_fight.took_part(me) or any(map(room_fight.took_part, own)))


def _fight(call: Call, room: str, even_ended: bool = False) -> RoomFight:
    gm_actions = call.game.gm
    room_fight = find_fight(call, room, gm_actions.fights().values())
    if not _may_rule(call, room_fight):
        raise Refusal("You cannot rule on a fight that you have taken part in.")
    if not (even_ended or room_fight.live):
        raise Refusal("That fight has ended. +gm/undo would reopen it.")
    return room_fight


def _member(call: Call, room_fight: RoomFight, name: str) -> FighterId:
    if isinstance(room_fight, MissionFight):
        return pick(name.strip(), {who: (who,) for who in room_fight.fight.members()}, "fighter")
    return _one_of(call, name, room_fight.objects(), "in that fight").ref


def _bystander(call: Call, room_fight: RoomFight, name: str) -> Obj:
    there = [
        obj for obj in visible_in(call.game, room_fight.room) if call.game.fighters.can_fight(obj)
    ]
    found = _one_of(call, name, there, "in that room who can fight")
    require_impartial(call, found)
    if is_confined_to_mock(call.game.fighters, found):
        raise Refusal(f"{found.name} is not approved, and can fight only in a mock room.")
    return found


def _one_of(call: Call, name: str, choices: list[Obj], where: str) -> Obj:
    name = name.strip()
    found = call.actor if name.lower() == "me" else call.game.world.by_ref(name)
    found = found or among(name, choices)
    if found is None or found not in choices:
        raise Refusal(f'There is nobody called "{name[:QUOTED]}" {where}.')
    return found


def _pace(text: str) -> int:
    if text not in map(str, range(1, SLOWEST + 1)):
        raise Refusal(f"A fight can be from 1 (full speed) to {SLOWEST} times as slow.")
    return int(text)


def _moment(text: str) -> int:
    found = _MOMENT.fullmatch(text)
    if found is None or not 1 <= int(found[2]) <= SEGMENTS_PER_TURN:
        raise Refusal(f"Give a turn and a segment from 1 to {SEGMENTS_PER_TURN}, such as 2.4.")
    return moment_of(int(found[1]), int(found[2]))


def _damage(call: Call, room_fight: RoomFight, who: FighterId, text: str) -> None:
    found = _HARM.fullmatch(text)
    if found is None or not any(amounts := (int(found[1]), int(found[2] or 0))):
        raise Refusal("Damage is one or two whole numbers up to 9999, such as 12 or 12/2.")
    call.game.gm.damage(call.actor, room_fight, who, *amounts)


def _modify(call: Call, room_fight: RoomFight, who: FighterId, text: str) -> None:
    known = {name.casefold(): name for name in room_fight.mode.modifiers}
    amount = _AMOUNT.search(text[:QUOTED])
    name = known.get(_AMOUNT.sub("", text, 1).strip().casefold())
    if amount is None or name is None or abs(int(amount[0])) > _LARGEST_MODIFIER:
        limit = f"-{_LARGEST_MODIFIER} to +{_LARGEST_MODIFIER}"
        raise Refusal(f"Name one of {', '.join(known.values())}, and a number from {limit}.")
    call.game.gm.modify(call.actor, room_fight, who, name, int(amount[0]))


def _list(call: Call) -> None:
    game, fights = call.game, call.game.gm.fights()
    if not fights:
        raise Refusal("Nobody is fighting.")
    rows = [
        (
            place_name(game, room_fight) + f" (#{key})" * (key == room_fight.room),
            progress(game, room_fight),
            _cast(call, room_fight),
        )
        for key, room_fight in fights.items()
    ]
    lines = table(["Room", "At", "Fighting"], rows, max_width=call.width)
    near = [each for each in fights.values() if each.room == call.actor.location]
    here = fights.get(call.actor.location) or (near[0] if len(near) == 1 else None)
    rest = _numbers(call, here) if here and _may_rule(call, here) else [heading("", call.width)]
    call.show([heading("Fights", call.width), *lines, *rest])


def _cast(call: Call, room_fight: RoomFight) -> str:
    if _may_rule(call, room_fight):
        known = {who: room_fight.name_of(who) for who in room_fight.fight.members()}
    else:
        known = known_fighters(call, room_fight)
    return names(name for who, name in known.items() if not room_fight.fight.stands_by(who))


def _numbers(call: Call, room_fight: RoomFight) -> list[str]:
    game, members = call.game, list(room_fight.fight.members())
    lines = [
        heading(game.world.objects[room_fight.room].name, call.width),
        f"Began at {stamp(room_fight.input_log.start)}; now {progress(game, room_fight)}.",
    ]
    if members:
        measures = [name for name, _, _ in gauges(room_fight.fight.vitals(members[0]))]
        rows = [_row(call, room_fight, who) for who in members]
        lines += table(["Name", *measures, "State", "Doing"], rows, max_width=call.width)
    if watching := spectators_of(room_fight):
        lines.append(f"Watching: {names((player.name for player in watching), len(watching))}")
    return [*lines, heading("", call.width)]


def _row(call: Call, room_fight: RoomFight, who: FighterId) -> list[str]:
    status, presenter = room_fight.fight.status(who), call.game.presenter
    state = [status.state, *status.conditions]
    state += [f"{name} {amount:+}" for name, amount in (status.modifiers or {}).items()]
    orders = {"queued": status.queued, "standing": status.standing}
    doing = [f"{in_capitals(verb)} {how}" for how, verb in orders.items() if verb]
    if room_fight.pause is not None and (waiting := room_fight.pause.orders.get(who)):
        doing.append(f"{waiting[1]['verb'].upper()} waiting")
    if status.target:
        doing.append(f"target {presenter.name_of(status.target)}")
    if status.side != who:
        doing.append(f"side {status.side}")
    if status.place:
        doing.append(f"at {status.place}")
    if isinstance(room_fight, MissionFight):
        player = room_fight.player_of(who)
        doing.append(f"under {player.name}" if player else "bot")
        doing += ["can act"] * (who in room_fight.fight.waiting_for())
    measures = [f"{value}/{most}" for _, value, most in gauges(room_fight.fight.vitals(who))]
    return [
        room_fight.name_of(who),
        *measures,
        ", ".join(state),
        ", ".join(doing),
    ]
