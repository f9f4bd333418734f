"""Taking gear from the fallen. In a mock room, it is only borrowed."""

from typing import TYPE_CHECKING

import attrs

from commands.combat.foci import reconcile
from commands.combat.triggers import CombatTriggers
from commands.core import extensions
from commands.core.call import Call, Refusal
from commands.core.finding import find_fighter_here
from commands.core.records import Records
from commands.core.registry import command
from commands.hero import derived_of
from commands.place import rules
from commands.place.motion import move
from mush.combat.consent import RoomPolicy, policy_around
from mush.combat.listener import FightListener
from mush.game import armoury, focus_things
from mush.names import pick
from mush.rules.hero import wearing
from mush.text import listed, plain
from mush.world import locks
from mush.world.objects import GOD, Kind, Obj
from mush.world.saved import Contents

if TYPE_CHECKING:
    from commands.core.mush import Mush


@attrs.frozen
class Borrowed:
    """Who a thing was taken from in a mock room."""

    holder: str  # An objid.
    room: int
    worn: bool


BORROWED = Records("mock_loot", Borrowed)  # By the thing's objid.


def _spoils(game: "Mush", taker: Obj, holder: Obj) -> list[Obj]:
    """Gear, and whatever else an NPC has that could be picked up. A player keeps the rest."""

    def is_loose(thing: Obj) -> bool:
        if holder.kind is Kind.PLAYER or thing.kind is not Kind.THING or "DARK" in thing.flags:
            return False
        return not game.fighters.can_fight(thing) and locks.passes(game, taker, thing)

    return [
        thing
        for thing in list(game.world.contents(holder.id))
        if armoury.weapon_key(thing) or focus_things.owner_of(game, thing) or is_loose(thing)
    ]


@command("+loot", "<name>[=<thing or all>]")
def loot(call: Call) -> None:
    """Search someone who is down, tied up or has surrendered, or take from them.

    You can take weapons, armour and foci, and from an NPC whatever else could be picked up. The
    room must be one in which you could attack them. In a mock room it all goes back.
    """
    game, me = call.game, call.actor
    if not (name := plain(call.left).strip()):
        raise call.misused()
    rules.require_awake(game, me)
    holder = find_fighter_here(game, me, name)
    if not focus_things.can_be_searched(game, me, holder):
        raise Refusal("You can search only someone who is down, and whom you could attack here.")
    reconcile(game, holder)
    held = _spoils(game, me, holder)
    if not (held and (wanted := plain(call.right).strip())):
        call.tell(f"{holder.name} has {listed([obj.name for obj in held]) or 'nothing to take'}.")
        return
    if wanted.lower() != "all":
        names = {obj: (obj.name, obj.ref) for obj in {o.name: o for o in held}.values()}
        held = [pick(wanted, names, f"thing on {holder.name}")]
    if not rules.admitted(game, me, holder, "Take", f"You can't take from {holder.name}."):
        return
    for thing in held:
        if thing.location == holder.id:
            _take(game, me, holder, thing)
            call.tell(f"You take {thing.name} from {holder.name}.")


def _take(game: "Mush", me: Obj, holder: Obj, thing: Obj) -> None:
    character = game.fighters.character(holder)
    if policy_around(game, me) is RoomPolicy.MOCK:
        worn = armoury.weapon_key(thing) in wearing.worn(derived_of(game, holder))
        BORROWED.of(game).setdefault(thing.objid, Borrowed(holder.objid, me.location, worn))
    elif character.spawned and character.bond is None and armoury.weapon_key(thing):
        thing.home = me.id  # Or it would go when the NPC is despawned.
    move(game, thing, me)
    present = game.world.contents(me.location)
    blind = [each for each in present if game.hides(me, each) or game.hides(holder, each)]
    news = f"{me.name} takes {thing.name} from {holder.name}."
    game.sessions.tell_room(me.location, news, (me, *blind))
    game.part(CombatTriggers).cue(holder, "ALOOTED", me, me.ref, thing.ref)


def _give_back(game: "Mush") -> None:
    """Return what was borrowed from anyone who is up again, or has been parted from it."""
    for objid, loan in list(BORROWED.of(game).items()):
        thing, holder = game.world.by_ref(objid), game.world.by_ref(loan.holder)
        if thing and holder and game.fighters.can_fight(holder) and thing.location != holder.id:
            around = rules.surroundings(game, thing)
            together = holder.location == loan.room and loan.room in (o.id for o in around)
            if (
                together
                and all(map(game.is_present, around))
                and game.fighters.status(holder).subdued
            ):
                continue
            _return(game, thing, holder, loan)
        del BORROWED.of(game)[objid]


def _return(game: "Mush", thing: Obj, holder: Obj, loan: Borrowed) -> None:
    if not rules.fits(game, thing, holder):
        return
    if bearer := game.world.get(came_from := thing.location):
        game.sessions.announce(bearer, f"It was a mock fight: {holder.name} has {thing.name} back.")
    game.relocate(thing, holder)
    extensions.MOVED.fire(game, thing, came_from)
    if loan.worn:
        game.fights.edit(holder, "foci", {armoury.weapon_key(thing): None})


@extensions.part
class MockLoot(FightListener):
    """Looks over what is borrowed at each segment and, once a move is over, after that."""

    def __init__(self, game: "Mush", _: Contents) -> None:
        self.game, self._due = game, False
        game.listeners.add(self)

    def ticked(self) -> None:
        if BORROWED.of(self.game) and not self._due:
            self._due = True
            self.game.runner.defer(self.game.world.objects[GOD], self._look)

    def _look(self) -> None:
        self._due = False
        _give_back(self.game)


@extensions.MOVED
def _moved(game: "Mush", obj: Obj, came_from: int) -> None:
    game.part(MockLoot).ticked()
