"""The options that PennMUSH and TinyMUX games set, by those servers' own names."""

from contextlib import suppress
from typing import Any

import attrs

from mush.settings import Settings
from mush.world.objects import Obj
from mush.world.option_table import Value, known
from mush.world.world import World

_SAVED = "options"  # A note of the world's.
_SETTINGS_THEN = "option_settings"  # Likewise: each setting's value when its option was saved.

# TinyMUX's names for PennMUSH's options. Either name reads the one value.
SAME = {
    "create_min_cost": "object_cost",
    "dig_cost": "room_cost",
    "money_name_plural": "money_plural",
    "money_name_singular": "money_singular",
    "open_cost": "exit_cost",
    "parent_recursion_limit": "max_parents",
    "player_starting_room": "player_start",
    "quotas": "use_quota",
    "run_startup": "startups",
    "search_cost": "find_cost",
    "wait_cost": "queue_cost",
}
# The options that stand for a setting: its section and name.
_SETTINGS = {
    "mud_name": ("game", "name"),
    "mud_url": ("game", "url"),
    "player_creation": ("game", "registration"),
    "master_room": ("building", "master_room"),
    "starting_quota": ("building", "quota"),
    "max_attrs_per_obj": ("building", "attributes"),
    "zone_control_zmp_only": ("building", "zone_control"),
    "player_queue_limit": ("softcode", "queue_entries"),
    "function_invocation_limit": ("softcode", "invocations"),
    "null_eq_zero": ("softcode", "null_eq_zero"),
    "tiny_booleans": ("softcode", "tiny_booleans"),
    "tiny_math": ("softcode", "tiny_math"),
    "tiny_trim_fun": ("softcode", "tiny_trim_fun"),
}
_OPPOSITE = "zone_control_zmp_only"  # Of its setting.


def save_option(world: World, name: str, value: str) -> None:
    """Store an option with the game. The value is as a configuration file has it."""
    world.set_note(_SAVED, {**world.note(_SAVED, {}), name.lower(): value})


def _setting(settings: Settings, name: str) -> Any:
    section, key = _SETTINGS[name]
    value = getattr(getattr(settings, section), key)
    return not value if name == _OPPOSITE else value


def _with_setting(settings: Settings, name: str, value: Value) -> Settings:
    """Raises `ValueError` past the setting's bounds."""
    section, key = _SETTINGS[name]
    change: dict[str, Any] = {key: not value if name == _OPPOSITE else value}
    return attrs.evolve(settings, **{section: attrs.evolve(getattr(settings, section), **change)})


class Options:
    """A running game's options. One that the dialect lacks reads as the other dialect's default."""

    def __init__(self, world: World, settings: Settings, mux: bool = False) -> None:
        self._world, self._configured, self._table = world, settings, known(mux)
        self.settings = settings  # With the options that stand for one.
        self.chosen: set[str] = set()  # Those that have been given a value.
        rows = [*known(not mux).values(), *self._table.values()]
        self._values: dict[str, Value] = {SAME.get(o.name, o.name): o.default for o in rows}
        self._values |= {n: v for n in _SETTINGS if (v := _setting(settings, n)) is not None}
        then = world.note(_SETTINGS_THEN, {})
        for name, text in world.note(_SAVED, {}).items():
            if name in _SETTINGS:  # A saved option lasts until the setting itself is changed.
                was = then[name] if name in then else _setting(Settings(), name)
                if _setting(settings, name) != was:
                    continue
            with suppress(KeyError, ValueError):
                self.change(name, text)

    def change(self, name: str, text: str, save: bool = False) -> None:
        """Raises `KeyError` for an unknown option, and `ValueError` for a bad value."""
        option = self._table[name]
        if (value := option.parse(text)) is None:
            raise ValueError(f"{name} takes a {option.kind.replace('switch', 'yes or no')}")
        if name in _SETTINGS:
            self.settings = _with_setting(self.settings, name, value)
        self._values[SAME.get(name, name)] = value
        self.chosen.add(SAME.get(name, name))
        if save:
            save_option(self._world, name, str(value))
        if save and name in _SETTINGS:
            then = {name: _setting(self._configured, name)}
            self._world.set_note(_SETTINGS_THEN, self._world.note(_SETTINGS_THEN, {}) | then)

    def value(self, name: str) -> Value:
        return self._values.get(SAME.get(name, name), "")

    def text(self, name: str) -> str:
        return str(self.value(name))

    def number(self, name: str) -> int:
        return int(self.value(name) or 0)

    def on(self, name: str) -> bool:
        return bool(self.value(name))

    def obj(self, name: str) -> Obj | None:
        """The object that an option names, if it exists."""
        dbref = self.value(name)
        return self._world.objects.get(dbref) if isinstance(dbref, int) else None
