"""The orders that a fighter could give, with the odds that +odds would show."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, cast

import attrs

from commands.combat.odds import as_placed
from commands.feed.sights import fight_of, fighter_of
from commands.place.rules import is_hidden
from mush.engine.inputs import CANCEL, PASS, Json, Order
from mush.rules.hero import levels, odds
from mush.rules.hero.actions import action_for
from mush.rules.hero.fight import HeroFight
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.moves import all_attacks, is_attack, is_defence
from mush.rules.hero.orders import can_afford
from mush.rules.hero.rulebook import ABORT, DRAW, RECOVER, RELEASE, SETTING, SLING
from mush.rules.hero.view import seen
from mush.world.combat.fair_play import agreed, obstacle, policy_around
from mush.world.objects import Obj

if TYPE_CHECKING:
    from commands.core.mush import Mush

_PLACES = 4
_END = re.compile(r"(\d+) END")


def _target_here(game: "Mush", obj: Obj, me: Fighter) -> Obj | None:
    other = game.world.by_ref(me.target) if me.target else None
    if other is None or other.location != obj.location or not game.referee.fights(other):
        return None
    unseen = is_hidden(game, other) or game.referee.hides(other, obj)
    return other if game.is_present(other) and not unseen else None


def circumstances(game: "Mush", obj: Obj) -> object:
    """All that `moves` depends on. It is cheap, and while it is equal so are they."""
    fight = cast(HeroFight, fight_of(game, obj))
    me = fight.fighters[obj.ref]
    theirs = None
    if target := _target_here(game, obj, me):
        other = fighter_of(game, target)
        looks = seen(other), other.stance
        theirs = looks, obj.is_wizard and other.guard, agreed(game, obj, target)
    means = me.profile, me.next_shifts, me.modifiers, me.wielded, me.end, me.used
    timing = me.holds_phase(fight.now), me.spent >= fight.now, bool(me.queued or me.standing)
    return (
        seen(me),
        means,
        timing,
        theirs,
        policy_around(game, obj),
        fight.footing,
        _setting(fight, me),
    )


def _setting(fight: HeroFight, me: Fighter) -> object:
    """What a round or a map adds to the circumstances."""
    status = None if fight.timed else fight.status(me.id)
    if (ground := fight.view(me.id).map) is None:
        return status
    aim = me.target is not None and ground.may_aim(me.target)
    return status, me.stance, me.mob, ground.known.version, ground.bodies(), aim


def moves(game: "Mush", obj: Obj) -> list[Json]:
    fight = cast(HeroFight, fight_of(game, obj))
    me = fight.fighters[obj.ref]
    usual = [*_attacks(game, obj, fight, me), *_defences(fight, me), *_others(fight, me)]
    if fight.timed and fight.board is None:
        return usual
    listed = {move["command"] for move in usual}
    return [*usual, *(move for move in _menu(fight, me) if move["command"] not in listed)]


def _menu(fight: HeroFight, me: Fighter) -> Iterator[Json]:
    """What a map or a round adds. A move that is `aimed` needs a tile after its command."""
    for choice in fight.menu(me.id):
        order = choice.order
        if order.verb not in (ABORT, PASS) and (choice.kind == "attack" or order.target is None):
            end = int(paid[1]) if (paid := _END.search(choice.cost)) else 0
            chance = choice.chance and round(choice.chance, _PLACES)
            command = f"{order.verb} {order.argument}".strip()
            move = _move(command, choice.label, choice.kind, choice.legal, end, chance)
            yield {**move, "aimed": True} if choice.aimed else move
    if not fight.timed and me.up:
        yield _move(PASS, PASS, "other", True)


def _move(
    command: str, label: str, kind: str, legal: bool, end: int = 0, chance: float | None = None
) -> Json:
    return {
        "command": command,
        "label": label[:1].upper() + label[1:],
        "kind": kind,
        "odds": chance,
        "end": end,
        "legal": legal,
    }


def _attacks(game: "Mush", obj: Obj, fight: HeroFight, me: Fighter) -> Iterator[Json]:
    target, defender = _target_here(game, obj, me), None
    if target is not None:
        defender = fighter_of(game, target)
        if not obj.is_wizard:
            defender = odds.as_seen(fight.book, seen(defender))
    allowed = target is not None and obstacle(game, obj, target, hostile=True) is None
    attacker = attrs.evolve(me)
    levels.take_effect(attacker)
    for move in all_attacks(attacker.profile, me.wielded):
        legal = allowed and can_afford(fight, me, Order(me.id, move.verb, me.target))
        aimed = as_placed(fight, me, move)
        chance = (
            round(odds.chance_to_land(attacker, aimed, defender), _PLACES) if defender else None
        )
        entry = fight.book.grantable.get(move.verb)
        label = entry.label if entry else move.verb
        yield _move(move.verb, label, "attack", legal, move.end, chance)


def _defences(fight: HeroFight, me: Fighter) -> Iterator[Json]:
    for verb in fight.view(me.id).defences():
        legal = can_afford(fight, me, Order(me.id, verb))
        yield _move(verb, fight.book.maneuvers[verb].label, "defence", legal)
    yield _move(ABORT, ABORT, "defence", can_afford(fight, me, Order(me.id, ABORT)))


def _others(fight: HeroFight, me: Fighter) -> Iterator[Json]:
    """RECOVER, and the rest only while they can be given."""
    book = fight.book
    yield _move(RECOVER, RECOVER, "other", can_afford(fight, me, Order(me.id, RECOVER)))
    offered = [(verb, verb, Order(me.id, verb)) for verb in (SLING, SETTING)]
    for key in me.profile.grants:
        if key in book.weapons:
            label = f"{DRAW} {book.weapons[key].label}"
            offered.append((f"{DRAW} {key}", label, Order(me.id, DRAW, argument=key)))
        elif key in book.powers and not is_attack(book, key):
            label = f"{book.powers[key].label} on yourself"
            offered.append((f"{key} me", label, Order(me.id, key, me.id)))
        elif key in book.maneuvers and not (is_attack(book, key) or is_defence(book, key)):
            offered.append((key, book.maneuvers[key].label, Order(me.id, key)))
    for command, label, order in offered:
        if (action := action_for(book, order.verb)) and can_afford(fight, me, order):
            yield _move(command, label, "other", True, action.end_cost(me, order))
    if me.holding:
        yield _move(RELEASE, RELEASE, "other", True)
    if me.queued or me.standing:
        yield _move(CANCEL, CANCEL, "other", True)
