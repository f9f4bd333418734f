"""Changing the rules' data under a game, as it runs or between two launches."""

import json

from mush.combat import armoury
from mush.combat.manager import FightManager
from mush.engine.fight import Mode
from mush.modes import earlier_mode
from mush.world.world import World

_LAST_USED = "rules"  # A note of the world's: the data under which its fighters were saved.


def last_used(world: World, mode: Mode) -> Mode:
    """The mode as it was when the world was saved. `change_data` then brings it up to date."""
    if (kept := world.note(_LAST_USED)) is not None and kept["digest"] == mode.digest:
        return mode
    _note(world, mode)
    return mode if kept is None else earlier_mode(mode, kept["data"])


def _note(world: World, mode: Mode) -> None:
    world.set_note(_LAST_USED, {"digest": mode.digest, "data": json.dumps(mode.data())})


def change_data(fights: FightManager, mode: Mode) -> None:
    """Go on under new data, fights and all. STUN, BODY and END move as their maxima do."""
    old, mocks = fights.mode, {}
    for obj, character in fights.characters.items():
        if character.before_mock is not None:
            mocks[obj] = mode.carry_over(character.before_mock, old, fights.now)
        if not fights.is_active(obj):
            dormant = json.loads(character.dormant)
            if mode.carry_over(dormant, old, fights.now) != dormant:
                fights.holder(obj)
    room_fights = [
        room_fight for room_fight in fights.room_fights.values() if not room_fight.mission_fighters
    ]
    heirs = {
        room_fight: mode.inherit(room_fight.fight if room_fight else fights.out_of_combat)
        for room_fight in (None, *room_fights)
    }
    fights.mode = mode  # Only now, so that a fault above leaves the game as it was.
    fights.past_modes[old.digest] = old
    for room_fight, (fight, _) in heirs.items():
        if room_fight is None:
            fights.out_of_combat = fight
        else:
            room_fight.fight = fight
            room_fight.run_under(mode)
    for obj, state in mocks.items():
        fights.characters[obj].before_mock = state
        fights.save(obj)
    for _, edits in heirs.values():
        for edit in edits:
            fights.edit(fights.obj(edit.who), edit.change, edit.value)
    armoury.relabel(fights.game, old.weapons)
    _note(fights.game.world, mode)
    fights.save_all()
