"""Changing the rules' data under a game, as it runs or between two launches."""

import json

from mush.engine.fight import Mode
from mush.modes import earlier_mode
from mush.world.combat import armoury
from mush.world.combat.referee import Referee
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


def change_data(referee: Referee, mode: Mode) -> None:
    """Go on under new data, fights and all. STUN, BODY and END move as their maxima do."""
    old, mocks = referee.mode, {}
    for obj, character in referee.characters.items():
        if character.before_mock is not None:
            mocks[obj] = mode.carry_over(character.before_mock, old, referee.now)
        if not referee.is_active(obj):
            parked = json.loads(character.parked)
            if mode.carry_over(parked, old, referee.now) != parked:
                referee.holder(obj)
    bouts = [bout for bout in referee.bouts.values() if not bout.extras]
    heirs = {bout: mode.inherit(bout.fight if bout else referee.lull) for bout in (None, *bouts)}
    referee.mode = mode  # Only now, so that a fault above leaves the game as it was.
    referee.past_modes[old.digest] = old
    for bout, (fight, _) in heirs.items():
        if bout is None:
            referee.lull = fight
        else:
            bout.fight = fight
            bout.run_under(mode)
    for obj, state in mocks.items():
        referee.characters[obj].before_mock = state
        referee.save(obj)
    for _, edits in heirs.values():
        for edit in edits:
            referee.edit(referee.obj(edit.who), edit.change, edit.value)
    armoury.relabel(referee.game, old.weapons)
    _note(referee.game.world, mode)
    referee.save_all()
