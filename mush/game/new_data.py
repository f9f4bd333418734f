"""Changing the rules' data under a game, as it runs or between two launches."""

import json
from typing import TYPE_CHECKING

from mush.combat.room_fight import WorldFight
from mush.engine.fight import Mode
from mush.game import armoury
from mush.modes import earlier_mode
from mush.world.world import World

if TYPE_CHECKING:
    from mush.game.game import Game

_LAST_USED = "rules"  # A note of the world's: the data under which its fighters were saved.


def last_used(world: World, mode: Mode) -> Mode:
    """The mode as it was when the world was saved. `change_data` then brings it up to date."""
    if (kept := world.note(_LAST_USED)) is not None and kept["digest"] == mode.digest:
        return mode
    _note(world, mode)
    return mode if kept is None else earlier_mode(mode, kept["data"])


def _note(world: World, mode: Mode) -> None:
    world.set_note(_LAST_USED, {"digest": mode.digest, "data": json.dumps(mode.data())})


def change_data(game: "Game", mode: Mode) -> None:
    """Go on under new data, fights and all. STUN, BODY and END move as their maxima do."""
    fighters, old, mocks = game.fighters, game.mode, {}
    for obj, character in fighters.characters.items():
        if character.before_mock is not None:
            mocks[obj] = mode.carry_over(character.before_mock, old, fighters.now)
        if not fighters.is_active(obj):
            dormant = json.loads(character.dormant)
            if mode.carry_over(dormant, old, fighters.now) != dormant:
                fighters.holder(obj)
    room_fights = [each for each in fighters.room_fights.values() if isinstance(each, WorldFight)]
    heirs = {
        room_fight: mode.inherit(room_fight.fight if room_fight else fighters.out_of_combat)
        for room_fight in (None, *room_fights)
    }
    game.modes.own = mode  # Only now, so that a fault above leaves the game as it was.
    game.modes.past[old.digest] = old
    for room_fight, (fight, _) in heirs.items():
        if room_fight is None:
            fighters.out_of_combat = fight
        else:
            room_fight.fight = fight
            room_fight.run_under(mode)
    for obj, state in mocks.items():
        fighters.characters[obj].before_mock = state
        fighters.save(obj)
    for _, edits in heirs.values():
        for edit in edits:
            game.fights.edit(fighters.obj(edit.who), edit.change, edit.value)
    armoury.relabel(game, old.gear)
    _note(game.world, mode)
    fighters.save_all()
