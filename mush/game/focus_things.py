"""Each focus on a sheet is a thing in the world. This links the two."""

from typing import TYPE_CHECKING

from mush.combat.consent import RoomPolicy, handling_obstacle, policy_around
from mush.world import attributes
from mush.world.objects import GOD, Kind, Obj

if TYPE_CHECKING:
    from mush.game.game import Game

FOCI = "foci"  # In a fighter's `data`: the dbref of each focus, by its key in the rules.
_OWNER = "focus_of"  # In a thing's `data`.


def things_of(game: "Game", owner: Obj) -> dict[str, Obj]:
    found = ((key, game.world.get(dbref)) for key, dbref in owner.data.get(FOCI, {}).items())
    return {key: thing for key, thing in found if thing and thing.data.get(_OWNER) == owner.id}


def owner_of(game: "Game", thing: Obj) -> tuple[Obj, str] | None:
    """The fighter whose focus it is, and its key. A copy of a focus is nobody's."""
    if _OWNER not in thing.data or (owner := game.world.get(thing.data[_OWNER])) is None:
        return None
    return next(((owner, key) for key, its in things_of(game, owner).items() if its is thing), None)


def make(game: "Game", owner: Obj, label: str) -> Obj:
    """God owns it, so it costs no quota and no mortal can copy, change or destroy it."""
    thing = game.world.create(Kind.THING, label, GOD, owner.id, owner.id)
    thing.data[_OWNER] = owner.id
    attributes.store(game.world, thing, "DESCRIBE", "A focus. Only its owner can use it.", GOD)
    return thing


def note(game: "Game", owner: Obj, things: dict[str, Obj]) -> None:
    """These are now all of the fighter's foci."""
    dbrefs = {key: thing.id for key, thing in things.items()}
    if dbrefs != owner.data.get(FOCI, {}):
        owner.data[FOCI] = dbrefs
        game.world.save(owner)


def can_be_searched(game: "Game", taker: Obj, holder: Obj) -> bool:
    """Whether the holder is down or a captive, in a room that would let the taker attack them."""
    fighters = game.fighters
    if holder.location != taker.location or not all(map(fighters.can_fight, (taker, holder))):
        return False
    if fighters.status(taker).subdued or not fighters.status(holder).subdued:
        return False
    safe = policy_around(game, taker) is RoomPolicy.SAFE
    return not safe and handling_obstacle(fighters, taker, holder) is None


def can_be_taken(game: "Game", taker: Obj, thing: Obj) -> bool:
    """Whether it is a focus, on someone who can be searched."""
    holder = game.world.objects[thing.location]
    return owner_of(game, thing) is not None and can_be_searched(game, taker, holder)
