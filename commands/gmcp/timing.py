"""Combat.Clock and Combat.Status: where the fight stands, and when the character acts."""

from typing import TYPE_CHECKING

from commands.gmcp import sights
from mush.combat.room_fight import RoomFight
from mush.engine.count import segment_of, turn_of
from mush.engine.inputs import Json
from mush.text import plain
from mush.world.objects import Obj

if TYPE_CHECKING:
    from commands.core.mush import Mush

# What a rule set's `readiness` does not speak of.
_UNSAID: Json = {"phases": [], **dict.fromkeys(("next_phase", "maneuver", "queued", "standing"))}


def clock(game: "Mush", fighter: Obj) -> Json:
    room_fight = game.fighters.seated(fighter) or game.fighters.room_fight_of(fighter)
    now = room_fight.fight.now if room_fight else game.fighters.now
    held = room_fight is not None and (
        room_fight.pause is not None or room_fight.held_until > game.steady.now()
    )
    count = {
        "turn": turn_of(now),
        "segment": segment_of(now),
        "seconds": game.segment_seconds * (room_fight.pace if room_fight else 1),
        "paused": game.paused or held,
    }
    return (
        count
        if room_fight is None or room_fight.fight.timed
        else count | _wait(game, fighter, room_fight)
    )


def _wait(game: "Mush", fighter: Obj, room_fight: RoomFight) -> Json:
    awaited = [obj for obj in room_fight.awaited() if not game.hides(obj, fighter)]
    pressed = room_fight.deadline_runs()
    return {
        "timed": False,
        "round": room_fight.fight.round_number(),
        **({"last_round": last} if (last := room_fight.fight.last_round()) else {}),
        "deadline": round(game.turn_timer.time_left(room_fight)) if pressed else None,
        "waiting_for": [sights.name_of(obj) for obj in awaited],
    }


def status(game: "Mush", fighter: Obj) -> Json:
    room_fight, fight, _, who = game.fighters.controlled(fighter, waking=False)
    looks, target = fight.looks(who), fight.target_of(who)
    in_earnest = room_fight is not None and room_fight.in_earnest
    return {
        "id": who,
        "state": looks.state,
        "fighting": in_earnest and not fight.stands_by(who),
        "bystander": in_earnest and fight.stands_by(who),
        "weapon": looks.weapon,
        "conditions": list(looks.conditions),
        **_UNSAID,
        **fight.readiness(who, room_fight.fight.now if room_fight else game.fighters.now),
        **({"queued": kept.verb} if room_fight and (kept := room_fight.kept_order(who)) else {}),
        "target": target and plain(game.presenter.name_of(target)),
        "target_id": target,
    }
