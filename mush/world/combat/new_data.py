"""Changing the rules' data under a running game."""

import json

from mush.engine.fight import Mode
from mush.world.combat.referee import Referee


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
    referee.save_all()
