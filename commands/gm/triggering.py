"""+gm/trigger: setting off a complication whose circumstances only a GM can tell."""

from commands.core.call import Call, Refusal
from mush.combat.room_fight import RoomFight
from mush.engine.inputs import FighterId
from mush.names import pick
from mush.rules.hero.fight import HeroFight
from mush.rules.hero.hooks import Hooks


def trigger(call: Call, room_fight: RoomFight, who: FighterId, text: str) -> None:
    fight = room_fight.fight
    powers = fight.fighters[who].derived.powers if isinstance(fight, HeroFight) else {}
    known = {
        key: (power.label, power.name, power.bought.purchase.input if power.bought else key)
        for key, power in powers.items()
        if power.hooks[Hooks.set_off]
    }
    if not known:
        raise Refusal(f"{room_fight.name_of(who)} has no complication to set off.")
    key = pick(text, known, "complication")
    call.game.gm.set_off(call.actor, room_fight, who, key, powers[key].label)
