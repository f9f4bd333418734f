"""Reloading, changing guns, and shedding weight."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from mush.engine.inputs import Order
from mush.engine.verbs import ArgumentKind, Verb
from mush.rules.magnum.actions import Action
from mush.rules.magnum.book import lookup
from mush.rules.magnum.events import Readied
from mush.rules.magnum.unit import Gun, Unit

if TYPE_CHECKING:
    from mush.rules.magnum.fight import MagnumFight

RELOAD, DRAW, DROP = "reload", "draw", "drop"
ROLLS: dict[str, tuple[int | None, int]] = {}


def _meant(typed: str, names: Mapping[str, str]) -> str | None:
    try:
        return lookup(typed, names, "them")
    except ValueError:
        return None


def _magazine(unit: Unit) -> str | None:
    """A spare magazine is one more load, for any gun, of any kind that the gun takes."""
    return next((key for key in unit.items if unit.book.items[key].kind == "magazine"), None)


def _kind(unit: Unit, gun: Gun, typed: str) -> str | None:
    """With none typed: the kind that is loaded, unless only another is left."""
    if typed:
        kinds = unit.fitted(gun.key).ammunition
        return _meant(typed, {key: unit.book.ammunition[key].name for key in kinds})
    if gun.loaded or gun.spare.get(gun.ammunition):
        return gun.ammunition
    return next((kind for kind, rounds in sorted(gun.spare.items()) if rounds), gun.ammunition)


def _reload_obstacle(fight: "MagnumFight", unit: Unit, order: Order) -> str | None:
    if (gun := unit.gun) is None:
        return "no_gun"
    if (kind := _kind(unit, gun, order.argument)) is None:
        return "wrong_ammunition"
    if kind == gun.ammunition and gun.loaded >= unit.fitted(gun.key).magazine:
        return "full"
    return None if gun.spare.get(kind) or _magazine(unit) else "no_ammunition"


def _reload_cost(fight: "MagnumFight", unit: Unit, order: Order) -> int:
    return unit.fitted(unit.held or "").reload_ap + fight.book.costs.reload


def _reload(fight: "MagnumFight", unit: Unit, order: Order) -> None:
    """Rounds that come out are kept."""
    gun = unit.guns[unit.held or ""]
    kind, weapon = _kind(unit, gun, order.argument) or "", unit.fitted(gun.key)
    spare = dict(gun.spare)
    if not spare.get(kind):
        unit.use(_magazine(unit) or "")
        spare[kind] = weapon.magazine
    spare[gun.ammunition] = spare.get(gun.ammunition, 0) + gun.loaded
    loaded = min(weapon.magazine, spare[kind])
    spare[kind] -= loaded
    unit.guns[gun.key] = Gun(gun.key, kind, loaded, spare)
    fight.tell(Readied(unit.id, "reloaded", weapon.name))


def _reloads(fight: "MagnumFight", unit: Unit) -> Iterable[Order]:
    if gun := unit.gun:
        others = (kind for kind in unit.fitted(gun.key).ammunition if kind != gun.ammunition)
        yield from (Order(unit.id, RELOAD, argument=kind) for kind in ("", *others))


def _gun_names(unit: Unit) -> dict[str, str]:
    return {key: unit.book.weapons[key].name for key in unit.guns}


def _to_draw(unit: Unit, order: Order) -> str | None:
    if order.argument:
        return _meant(order.argument, _gun_names(unit))
    return next((key for key in sorted(unit.guns) if key != unit.held), unit.held)


def _draw_obstacle(fight: "MagnumFight", unit: Unit, order: Order) -> str | None:
    if (key := _to_draw(unit, order)) is None:
        return "no_such_gun"
    return "already_drawn" if key == unit.held else None


def _draw(fight: "MagnumFight", unit: Unit, order: Order) -> None:
    unit.held = key = _to_draw(unit, order) or ""
    fight.tell(Readied(unit.id, "drew", fight.book.weapons[key].name))


def _carried(unit: Unit) -> dict[str, str]:
    return _gun_names(unit) | {key: unit.book.items[key].name for key in unit.items}


def _drop(fight: "MagnumFight", unit: Unit, order: Order) -> None:
    names = _carried(unit)
    key = _meant(order.argument, names) or ""
    if key in unit.items:
        unit.use(key)
    else:
        del unit.guns[key]
        unit.held = None if unit.held == key else unit.held
    fight.tell(Readied(unit.id, "dropped", names[key]))


def _drops(fight: "MagnumFight", unit: Unit) -> Iterable[Order]:
    """Offered only to one whom the load slows."""
    load = unit.laden()
    keys = sorted(unit.items) if load.perceived > load.carry else ()
    return [Order(unit.id, DROP, argument=key) for key in keys]


ACTIONS = (
    Action(
        Verb(
            RELOAD,
            ArgumentKind.WORD,
            "Fill the gun in hand. Name another kind of ammunition to open a spare magazine of it.",
            form="[<ammunition>]",
        ),
        "other",
        _reload_obstacle,
        _reload_cost,
        _reload,
        offers=_reloads,
    ),
    Action(
        Verb(DRAW, ArgumentKind.WORD, "Take another gun in hand.", ("wield",), "[<weapon>]"),
        "other",
        _draw_obstacle,
        lambda fight, unit, _: fight.book.costs.draw,
        _draw,
        offers=lambda _, unit: [Order(unit.id, DRAW, argument=key) for key in sorted(unit.guns)],
    ),
    Action(
        Verb(
            DROP,
            ArgumentKind.WORD,
            "Throw away an item or a gun for good. Too heavy a load costs AP every round.",
            form="<item>",
        ),
        "other",
        lambda _, unit, order: None if _meant(order.argument, _carried(unit)) else "not_carried",
        lambda fight, unit, _: fight.book.costs.drop,
        _drop,
        offers=_drops,
    ),
)
