"""Combat.Clock and Combat.Status: where the fight stands, and when the character acts."""

from typing import TYPE_CHECKING

from commands.feed import sights
from mush.engine.count import segment_of, turn_of
from mush.engine.inputs import Json
from mush.text import plain
from mush.world.combat.bout import Bout
from mush.world.objects import Obj

if TYPE_CHECKING:
    from commands.core.mush import Mush

# What a rule set's `readiness` does not speak of.
_UNSAID: Json = {"phases": [], **dict.fromkeys(("next_phase", "maneuver", "queued", "standing"))}


def clock(game: "Mush", fighter: Obj) -> Json:
    bout = game.referee.missions.seated(fighter) or game.referee.bout_of(fighter)
    now = bout.fight.now if bout else game.referee.now
    held = bout is not None and (bout.pause is not None or bout.held_until > game.steady.now())
    count = {
        "turn": turn_of(now),
        "segment": segment_of(now),
        "seconds": game.segment_seconds * (bout.pace if bout else 1),
        "paused": game.paused or held,
    }
    return count if bout is None or bout.fight.timed else count | _wait(game, fighter, bout)


def _wait(game: "Mush", fighter: Obj, bout: Bout) -> Json:
    referee = game.referee
    awaited = (obj for obj in referee.pacer.awaited(bout) if not referee.hides(obj, fighter))
    pressed = bout.mission is None or referee.missions.steward.is_pressed(bout)
    return {
        "timed": False,
        "round": turn_of(bout.fight.now),
        "deadline": round(referee.pacer.time_left(bout)) if pressed else None,
        "waiting_for": [sights.name_of(obj) for obj in awaited],
    }


def status(game: "Mush", fighter: Obj) -> Json:
    bout, fight, _, who = sights.standpoint_of(game, fighter)
    looks, target = fight.looks(who), fight.target_of(who)
    return {
        "id": who,
        "state": looks.state,
        "fighting": bout is not None and bout.in_earnest,
        "weapon": looks.weapon,
        "conditions": list(looks.conditions),
        **_UNSAID,
        **fight.readiness(who, bout.fight.now if bout else game.referee.now),
        "target": target and plain(game.herald.name_of(target)),
        "target_id": target,
    }
