"""+gm/trigger: setting off a complication whose circumstances only a GM can tell."""

from commands.core.call import Call, Refusal
from commands.hero import complications_to_set_off
from mush.combat.room_fight import RoomFight
from mush.engine.inputs import FighterId
from mush.names import pick


def trigger(call: Call, room_fight: RoomFight, who: FighterId, text: str) -> None:
    if not (known := complications_to_set_off(room_fight.fight, who)):
        raise Refusal(f"{room_fight.name_of(who)} has no complication to set off.")
    key = pick(text, known, "complication")
    call.game.gm.set_off(call.actor, room_fight, who, key, known[key][0])
