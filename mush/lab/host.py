"""What a live game does to a fight besides passing on orders, as a scenario file gives it."""

from collections.abc import Mapping
from typing import Any

import attrs

from mush.combat.setting import Setting
from mush.datafile import BadValue, structure, suggest
from mush.engine.fight import Mode
from mush.engine.input_log import DATA, input_of
from mush.engine.inputs import MODE, Arrange, FighterId, Input, Join, Json
from mush.modes import mode_from_data

JOIN, _ARRANGE = "join", "arrange"
# What the engine raises at a state or an edit that no game could have given it.
MISFITS = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)

_OF_A_FIGHTER = ("leave", "edit", "proceed", "order")
_KINDS = (JOIN, *_OF_A_FIGHTER, "remark", "stop", "end_segment", "timeout", _ARRANGE, DATA)


@attrs.frozen
class NewData:
    mode: Mode


@attrs.frozen
class Hosted:
    given: Input | NewData | None  # None: the fighter joins as `[fighters]` describes them.
    shift: int = 0


@attrs.frozen
class _Joining:
    state: dict[str, object] | None = None
    shift: int = 0


@attrs.frozen
class _Arranging:
    change: str
    value: object = None


def with_data(mode: Mode, changes: Mapping[str, object], source: str, at: str) -> Mode:
    """The mode with these entries added to the sections of its data, or put in their place."""
    if not changes:
        return mode
    data = mode.data()
    for name, entries in structure(changes, dict[str, dict[str, object]], source, at).items():
        if (section := name.casefold()) not in data:
            raise BadValue(source, f"{at}.{name}", f"unknown key; {suggest(name, data)}")
        data[section] = {**data[section], **entries}
    return mode_from_data(mode.name, data, f"{source}: {at}")


def read_state(setting: Setting, who: FighterId, written: Json, source: str, at: str) -> Json:
    state = {**written, "id": who}
    try:
        fight = setting.start()
        fight.apply(Join(state))
        fight.status(who)
        structure(dict(fight.vitals(who)), dict[str, int], source, at)
    except MISFITS as error:
        raise misfit(source, at, error) from None
    return state


def misfit(source: str, at: str, error: Exception) -> BadValue:
    cause = f"{error} is missing or unknown" if isinstance(error, KeyError) else str(error)
    return BadValue(source, at, f"does not fit the fight: {cause}")


def read_hosted(
    base: Mode,
    setting: Setting,
    kind: str,
    who: FighterId,
    values: dict[str, Any],
    source: str,
    at: str,
) -> Hosted:
    """`base` is the mode before any `data`, and `setting` has the one in force."""
    if (kind := kind.casefold()) not in _KINDS:
        raise BadValue(source, f"{at}.host", f"there is no such step; {suggest(kind, _KINDS)}")
    if not who and kind in (JOIN, *_OF_A_FIGHTER):
        raise BadValue(source, f"{at}.who", "is missing")
    at = f"{at}.values"
    if kind == DATA:
        return Hosted(NewData(with_data(base, values, source, at)))
    if kind == _ARRANGE:
        return Hosted(_arrangement(setting.mode, values, source, at))
    if kind == JOIN:
        joining = structure(values, _Joining, source, at)
        if joining.state is None:
            return Hosted(None, joining.shift)
        state = read_state(setting, who, joining.state, source, f"{at}.state")
        return Hosted(Join(state, joining.shift))
    try:
        return Hosted(input_of([kind, {**values, "who": who} if kind in _OF_A_FIGHTER else values]))
    except MISFITS as error:
        raise misfit(source, at, error) from None


def _arrangement(mode: Mode, values: Mapping[str, object], source: str, at: str) -> Arrange:
    written = structure(values, _Arranging, source, at)
    if (change := written.change.casefold()) != MODE:
        return Arrange(change, written.value)
    name = structure(written.value, str, source, f"{at}.value").casefold()
    if name not in mode.compatible_modes:
        hint = (
            suggest(name, mode.compatible_modes)
            if mode.compatible_modes
            else "it has only one pace"
        )
        raise BadValue(source, f"{at}.value", f"a {mode.name} fight cannot switch to that; {hint}")
    return Arrange(MODE, name)
