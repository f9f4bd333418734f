"""Counts each character's attacks: a record, a listener, a hook, a command and a function."""

from collections.abc import Sequence

import attrs

from commands.core.call import Call, Refusal
from commands.core.extensions import DESTROYING, part
from commands.core.mush import Mush, executor_of, game_of
from commands.core.records import Records
from commands.core.registry import command
from mush.combat.listener import FightListener
from mush.combat.room_fight import RoomFight
from mush.engine.events import Event
from mush.world.objects import Obj
from mush.world.saved import Contents
from softcode_compat.frame import Frame
from softcode_compat.library import function


@attrs.frozen
class Tally:
    attacks: int = 0
    hits: int = 0


TALLIES = Records("tallies", Tally)  # By objid, since a dbref can be used again.


@part
class Scorer(FightListener):
    def __init__(self, game: Mush, _contents: Contents) -> None:
        self.game = game
        game.listeners.add(self)

    def reported(self, events: Sequence[Event], room_fight: RoomFight | None) -> None:
        tallies = TALLIES.of(self.game)
        for event in events:
            if event.type != "attack" or room_fight is None or event.who is None:
                continue
            if attacker := room_fight.obj(event.who):  # A mission's fighters are no objects.
                old = tallies.get(attacker.objid, Tally())
                hit = getattr(event, "hit", False)
                tallies[attacker.objid] = Tally(old.attacks + 1, old.hits + hit)


@DESTROYING
def forget(game: Mush, obj: Obj) -> None:
    TALLIES.of(game).pop(obj.objid, None)


@command("+tally", "\n/reset", switches=("reset",))
def show_tally(call: Call) -> None:
    """Show how many attacks you have made, and how many hit. See also: help tallies"""
    tallies, key = TALLIES.of(call.game), call.actor.objid
    if key not in tallies:
        raise Refusal("You have made no attack yet.")
    if "reset" in call.switches:
        del tallies[key]
        call.tell("Your tally starts again.")
    else:
        call.tell(f"Attacks: {tallies[key].attacks}. Hits: {tallies[key].hits}.")


@function("tally")
def tally(f: Frame) -> str:
    """The number of attacks that you have made, and then the number that hit."""
    found = TALLIES.of(game_of(f)).get(executor_of(f).objid, Tally())
    return f"{found.attacks} {found.hits}"
