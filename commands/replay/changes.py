"""The difference between two pieces of JSON, as a replay's frames carry it."""

from typing import Any

from mush.compact_json import compact

Change = list[Any]  # A path of keys and indexes, then the new value. With no value, it is removed.


def changes(old: Any, new: Any, path: tuple[str | int, ...] = ()) -> list[Change]:
    if old == new:
        return []
    whole = [[list(path), new]]
    found: list[Change] = []
    if isinstance(old, dict) and isinstance(new, dict):
        found += [[[*path, key]] for key in old if key not in new]
        for key, value in new.items():
            at = (*path, key)
            found += changes(old[key], value, at) if key in old else [[list(at), value]]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, (before, after) in enumerate(zip(old, new, strict=True)):
            found += changes(before, after, (*path, index))
    else:
        return whole
    return whole if path and len(found) > 1 and _size(whole) < _size(found) else found


def _size(found: list[Change]) -> int:
    return len(compact(found))
