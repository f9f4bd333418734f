"""Combat.Moves: what a fight offers a fighter, each as it would be typed."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING

import attrs

from commands.gmcp import keys
from commands.hero import may_read_sheet
from commands.place.rules import is_hidden
from mush.combat.consent import agreed, obstacle, policy_around
from mush.combat.fighters import Controlled
from mush.engine.fight import RemoteTarget
from mush.engine.inputs import CANCEL, FighterId, Json, Order
from mush.engine.order_syntax import written
from mush.engine.shown import Choice, Rank
from mush.text import capital
from mush.world.objects import Obj

if TYPE_CHECKING:
    from commands.core.mush import Mush

_Namer = Callable[[FighterId], str]

_PLACES = 4
_SWITCHING = re.compile(r" (?:on|off)$")
_PRICE = re.compile(r"([0-9]+) ([A-Za-z]+)")
_TILE = re.compile(r"(?:^| )([A-Za-z]{1,2}-?[0-9]{1,4}(?:\^[0-9]{1,2})?)$")


def _remote(game: "Mush", obj: Obj, at: Controlled) -> RemoteTarget | None:
    """Their target, if that is an object in plain sight."""
    target = at.fight.target_of(at.who) if at.who == obj.ref else None
    other = game.world.by_ref(target) if target else None
    if other is None or other.location != obj.location or not game.fighters.can_fight(other):
        return None
    if not game.is_present(other) or is_hidden(game, other) or game.hides(other, obj):
        return None
    return RemoteTarget(
        game.fighters.peek(other),
        other.ref,
        agreed(game.fighters, obj, other),
        may_read_sheet(game, obj, other),
    )


def circumstances(game: "Mush", obj: Obj) -> object:
    """All that `moves` depends on. It is cheap, and while it is equal so are they."""
    at = game.fighters.controlled(obj, waking=False)
    basis = at.fight.circumstances(at.who, _remote(game, obj, at))
    kept = _has_kept_order(at)
    if basis is None and at.room_fight is not None:
        return at.room_fight.input_log.seed, len(at.room_fight.input_log.steps), at.who, kept
    return basis, policy_around(game, obj), kept


def _has_kept_order(at: Controlled) -> bool:
    return at.room_fight is not None and at.room_fight.kept_order(at.who) is not None


def moves(game: "Mush", obj: Obj, keys_of: Obj | None = None) -> list[Json]:
    """With `keys_of`, each has an id, a rank and that player's hot key for it."""
    at = game.fighters.controlled(obj, waking=False)
    if remote := _remote(game, obj, at):  # Asking this wakes them, so `circumstances` does not.
        reason = obstacle(game.fighters, obj, game.fighters.obj(remote.who), hostile=True)
        remote = remote._replace(allowed=reason is None)
    offers = list(at.fight.offers(at.who, remote))
    if _has_kept_order(at) and all(choice.order.verb != CANCEL for choice in offers):
        offers.append(Choice(Order(at.who, CANCEL), CANCEL, "other", rank=Rank.EXTRA))

    def shown(who: FighterId) -> str:
        return other.title if (other := game.world.by_ref(who)) else who

    entries = [entry_for(at, choice, shown=shown) for choice in offers]
    if keys_of is None:
        return entries
    for entry, choice in zip(entries, offers, strict=True):
        entry |= {"id": _id_of(at, choice), "rank": choice.rank}
    return keys.keyed(game, keys_of, at.who, entries)


def _id_of(at: Controlled, choice: Choice) -> str:
    """Its command, without whom or where it is aimed at, or which way it switches."""
    order = choice.order
    terms = {word: value for word, value in (order.terms or {}).items() if not _is_aim(at, value)}
    argument = "" if _is_aim(at, order.argument) else _SWITCHING.sub("", order.argument)
    return written(at.mode, attrs.evolve(order, target=None, argument=argument, terms=terms), str)


def _is_aim(at: Controlled, word: str) -> bool:
    return not word or word in at.fight.members() or _TILE.fullmatch(word) is not None


def entry_for(
    at: Controlled, choice: Choice, typed: _Namer = str, shown: _Namer | None = None
) -> Json:
    """`typed` names the target in the command, and in the label too unless `shown` is given."""

    def name_of(who: FighterId) -> str:
        return "me" if who == at.who else typed(who)

    order, label = choice.order, choice.label
    if order.target and order.target != at.who and order.target not in label:
        verb, clause, rest = label.partition(" with ")  # The target goes where it is typed.
        label = f"{verb} {(shown or typed)(order.target)}{clause}{rest}"
    move = {
        "command": written(at.mode, order, name_of),
        "label": capital(label),
        "kind": choice.kind,
        "odds": choice.chance and round(choice.chance, _PLACES),
        "end": 0,
        **_prices(choice.cost),
        "legal": choice.legal,
    }
    if choice.cost:
        move["cost"] = choice.cost
    if choice.aimed:
        move["aimed"] = True
    if order.target is not None:
        move["target_id"] = order.target
    if tile := tile_of(at, choice):
        move["tile"] = tile
    return move


@lru_cache(maxsize=256)
def _prices(cost: str) -> dict[str, int]:
    """Such as "3 END", by gauge."""
    return {gauge.lower(): int(amount) for amount, gauge in _PRICE.findall(cost)}


def tile_of(at: Controlled, choice: Choice) -> str | None:
    """The one that it names, or else where its target stands."""
    order, fight = choice.order, at.fight
    for word in filter(None, (order.argument, *(order.terms or {}).values())):
        if word not in fight.members() and (found := _TILE.search(word)):
            return found[1].upper()
    if order.target is not None and fight.sees(at.who, order.target):
        return fight.looks(order.target).place
    return None
