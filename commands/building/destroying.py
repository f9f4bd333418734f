"""Destroying objects: first marked GOING, and gone at a purge or a second asking."""

import math
from collections.abc import Iterable, Iterator

from commands.building import rules
from commands.building.rules import label, tell
from commands.core import events, extensions, hearing
from commands.core.call import DENIED, Call, Refusal
from commands.core.mush import Mush
from commands.core.registry import command
from mush import tasks
from mush.combat.listener import FightListener
from mush.game.armoury import take_stock, weapon_key
from mush.game.focus_things import things_of
from mush.world import locks, money, permissions
from mush.world.objects import GOD, NOTHING, Kind, Obj
from mush.world.saved import Contents

GOING = "GOING"

_GRACE_SECONDS = 600
_RECORD = "going"
_LAST_TO_GO = {Kind.ROOM: 1, Kind.PLAYER: 2}


@extensions.part
class Doomed(FightListener):
    """When each GOING object may be purged. The game's clock sets off the purge."""

    def __init__(self, game: Mush, contents: Contents) -> None:
        self._game = game
        stored = contents.records.get(_RECORD, {})
        self.due = {int(dbref): float(when) for dbref, when in stored.items()}
        self._next = min(self.due.values(), default=math.inf)  # Nothing is due before then.
        game.listeners.add(self)

    def mark(self, obj: Obj) -> None:
        when = self.due[obj.id] = self._game.steady.now() + _GRACE_SECONDS
        self._next = min(self._next, when)
        self._game.world.changes.record(_RECORD, str(obj.id), lambda: when)
        obj.flags.add(GOING)
        self._game.world.save(obj)

    def spare(self, obj: Obj) -> None:
        if self.due.pop(obj.id, None) is not None:
            self._game.world.changes.record(_RECORD, str(obj.id), lambda: None)
        obj.flags.discard(GOING)
        self._game.world.save(obj)

    def ticked(self) -> None:
        game = self._game
        if self._next <= game.steady.now():
            game.runner.defer(game.world.objects[GOD], lambda: self.purge(only_due=True))

    def purge(self, only_due: bool) -> None:
        """If its budget runs out, the next tick goes on with what is due."""
        game = self._game
        for dbref, when in list(self.due.items()):
            game.runner.check()
            obj = game.world.get(dbref)
            if obj is None or (only_due and when > game.steady.now()):
                continue
            if GOING not in obj.flags or _is_special(game, obj):
                self.spare(obj)
            elif is_in_a_fight(game, obj):
                self.mark(obj)
            else:
                remove(game, obj)
        self._next = min(self.due.values(), default=math.inf)


def _is_special(game: Mush, obj: Obj) -> bool:
    vital = obj.id == GOD or obj in (
        game.world.lobby,
        game.master_room,
        game.start_room,
        game.default_home,
    )
    return vital or permissions.is_indestructible(obj)


def is_in_a_fight(game: Mush, obj: Obj) -> bool:
    """Whether it, its carrier or anyone inside is fighting, or is a player who cannot move."""
    world = game.world
    inside = world.contents(obj.id)
    if any(one and game.fighters.fight_of(one) for one in (obj, world.get(obj.location), *inside)):
        return True
    players = (one for one in inside if one.kind is Kind.PLAYER)
    return any(game.fighters.status(player).down for player in players)


def _may_destroy(game: Mush, actor: Obj, obj: Obj) -> bool:
    if permissions.controls(game, actor, obj):
        return True
    if obj.kind is Kind.EXIT:
        ends = (game.world.get(obj.location), game.world.get(obj.home))
        return any(end and permissions.controls(game, actor, end) for end in ends)
    offered = obj.kind is Kind.THING and "DESTROY_OK" in obj.flags
    return offered and locks.passes(game, actor, obj, "Destroy")


def require_destroyable(game: Mush, actor: Obj, obj: Obj, sure: bool) -> None:
    rules.require_builder(game, actor)
    if _is_special(game, obj):
        raise Refusal("That is too special to be destroyed.")
    if not _may_destroy(game, actor, obj):
        raise Refusal(DENIED)
    if obj.kind is Kind.PLAYER:
        if obj is actor:
            raise Refusal("Sorry, no suicide allowed.")
        if not (actor.is_wizard and actor.kind is Kind.PLAYER):
            raise Refusal(DENIED)
        if obj.is_wizard and actor.id != GOD:
            raise Refusal("Even you can't do that!")
        if not sure:
            raise Refusal("You must use @nuke to destroy a player.")
    if "DESTROY_OK" not in obj.flags:
        if game.mux and not sure and "SAFE" in obj.flags:
            raise Refusal("Sorry, that object is protected.  Use @destroy/override to destroy it.")
        if "SAFE" in obj.flags and not (sure and (game.mux or not game.options.on("really_safe"))):
            raise Refusal("That object is set SAFE. You must set it !SAFE before destroying it.")
        if obj.owner != actor.owner and not (sure or game.mux):
            raise Refusal("That object does not belong to you. Use @nuke to destroy it.")
    if obj.is_wizard and not (sure or game.mux):
        raise Refusal("That object is set WIZARD. You must use @nuke to destroy it.")
    if not actor.is_wizard and is_in_a_fight(game, obj):
        raise Refusal("That is caught up in a fight. Destroy it when the fight is over.")


def destroy(game: Mush, actor: Obj, obj: Obj, sure: bool = False, at_once: bool = False) -> None:
    require_destroyable(game, actor, obj, sure)
    owner = permissions.owner_of(game, obj)
    whose = "" if owner.id in (obj.id, actor.owner) else f"{owner.name}'s "
    gone = f"Destroyed {whose}{label(obj)}."
    disposable = game.mux and obj.kind is not Kind.PLAYER and "DESTROY_OK" in obj.flags
    if at_once or disposable or GOING in obj.flags:
        rules.audit(game, actor, obj, f"@destroy: Destroyed {label(obj)}.")
        remove(game, obj)
        tell(game, actor, "Destroyed.", gone)
        return
    rules.audit(game, actor, obj, f"@destroy: Scheduled {label(obj)} to be destroyed.")
    game.part(Doomed).mark(obj)
    what = f"{label(obj)} is"
    if obj.kind is Kind.PLAYER:
        what = f"{label(obj)} and all their (non-SAFE) objects are"
    elif obj.kind is Kind.ROOM:
        what = f"The room {label(obj)} and its exits are"
        game.sessions.tell_room(obj.id, "The room shakes and begins to crumble.")
    if game.mux:
        if obj.kind is not Kind.ROOM:
            hearing.notify(game, actor, f"The {obj.kind} shakes and begins to crumble.", actor)
        tell(game, owner, f"You will be rewarded shortly for {label(obj)}.")
    tell(game, actor, f"{what} scheduled to be destroyed.", gone)
    if obj.owner != actor.owner and not game.mux:
        notice = f"{actor.name} has scheduled {label(obj)} to be destroyed."
        game.sessions.tell(owner, notice)
    if game.options.on("adestroy"):
        game.runner.trigger(obj, "ADESTROY", actor)


def remove(game: Mush, first: Obj) -> None:
    """It and all that goes with it."""
    world, going = game.world, {first.id: first}
    for obj in tasks.paced(world.owned_by(first.id)):
        if obj is not first and ("SAFE" in obj.flags or _is_special(game, obj)):
            rules.disarm(game, obj)
            world.give_to(obj, GOD)
        else:
            going[obj.id] = obj
    remove_all(game, going)


def remove_all(game: Mush, going: dict[int, Obj]) -> None:
    """These, their exits, weapons and foci. No softcode runs, so no budget stops it half done."""
    world = game.world
    going |= {t.id: t for obj in tasks.paced(going.values()) for t in things_of(game, obj).values()}
    going |= {weapon.id: weapon for weapon in _stray_weapons(game, going)}
    going |= {way.id: way for dbref in tasks.paced(going) for way in world.exits(dbref)}
    for obj in _still_there(game, going.values()):
        for session in list(game.sessions.of(obj)):
            game.sessions.write(session, "Your character has been destroyed.")
            session.close()
        extensions.DESTROYING.fire(game, obj)
        ties = [events.objid(game, dbref) for dbref in (obj.owner, obj.parent, obj.zone)]
        events.queue(game, None, "OBJECT`DESTROY", obj, obj.name, obj.kind.upper(), *ties)
        game.runner.halt(obj)
        game.part(Doomed).spare(obj)
    for entry in list(game.runner.queue.entries.values()):
        if entry.semaphore is not None and entry.semaphore[0] in going:
            game.runner.drop(entry)
    _mend_links(game, going)
    for obj in tasks.paced(going.values()):
        for held in [held for held in world.contents(obj.id) if held.id not in going]:
            home = _safe_home(game, held, going)
            game.sessions.tell(held, "The floor disappears under your feet, and you fall home.")
            game.relocate(held, home)
            if weapon_key(held):
                take_stock(game, home)
            game.send(held, home)  # For the look and the arrival, which run softcode.
    # Others may look on between the slices, so a place or an owner outlasts what depends on it.
    for obj in _still_there(game, sorted(going.values(), key=lambda o: _LAST_TO_GO.get(o.kind, 0))):
        game.fights.withdraw(obj)
        if obj.owner not in going:
            money.add(game, obj, obj.data.get(rules.DEPOSIT, 0))
        game.forget(obj)


def _still_there(game: Mush, going: Iterable[Obj]) -> Iterator[Obj]:
    """One may take others with it as it goes, as a borrowed hero does its foci."""
    return (obj for obj in tasks.paced(going) if game.world.get(obj.id) is obj)


def _stray_weapons(game: Mush, going: dict[int, Obj]) -> list[Obj]:
    """Those in what is going, however deep, that have no fighter to carry them and no home left."""
    world, found = game.world, []
    holders = list(going.values())
    for holder in holders:  # It grows by each container.
        tasks.check()
        for held in world.contents(holder.id):
            if held.id in going or game.fighters.can_fight(held):
                continue
            if weapon_key(held) and (held.home in going or held.home == world.lobby.id):
                found.append(held)
            holders.append(held)
    return found


def _mend_links(game: Mush, going: dict[int, Obj]) -> None:
    world = game.world
    for obj in tasks.paced(world.objects.values()):
        if obj.home in going or obj.parent in going or obj.zone in going:
            obj.parent = NOTHING if obj.parent in going else obj.parent
            obj.zone = NOTHING if obj.zone in going else obj.zone
            if obj.home in going:
                # An exit loops back, since anyone could take over an unlinked one.
                instead = {Kind.EXIT: obj.location, Kind.ROOM: NOTHING}
                obj.home = instead.get(obj.kind, game.default_home.id)
                if weapon_key(obj) and obj.location not in going:
                    obj.home = obj.location
            world.save(obj)


def _safe_home(game: Mush, obj: Obj, going: dict[int, Obj]) -> Obj:
    """Its home, unless that is inside the object itself or inside what is going.

    A weapon returns to its fighter wherever they are.
    """
    home = around = game.world.get(obj.home)
    seen = {obj.id}
    while around is not None:
        if around.id in seen or (around.id in going and not weapon_key(obj)):
            return game.default_home
        seen.add(around.id)
        around = game.world.get(around.location)
    return home or game.default_home


@command("@destroy", "<object>", aliases=("@recycle",), switches=("override", "instant"))
def destroy_command(call: Call) -> None:
    """Mark an object GOING. It goes in ten minutes, unless you @undestroy it.

    A second @destroy, or /instant, ends it at once. What it holds goes home, but a room's exits
    and a fighter's own weapons go with it. /override is @nuke. A SAFE object cannot be destroyed.
    In the TinyMUX dialect, what is DESTROY_OK goes at once, and only a SAFE object or a player
    needs /override.
    """
    sure, at_once = "override" in call.switches, "instant" in call.switches
    destroy(call.game, call.actor, call.find(call.text), sure, at_once)


@command("@nuke", "<object>", switches=("instant",))
def nuke(call: Call) -> None:
    """As @destroy, for what is someone else's or set WIZARD, or for a player.

    A player's objects go with them, but those that are SAFE pass to the first wizard.
    """
    destroy(call.game, call.actor, call.find(call.text), True, "instant" in call.switches)


@command("@undestroy", "<object>", aliases=("@unrecycle",))
def undestroy(call: Call) -> None:
    """Spare an object that is GOING, and with it its owner and an exit's room."""
    game, obj = call.game, call.controlled(call.text)
    if GOING not in obj.flags:
        raise Refusal("That can't be undestroyed.")
    source = game.world.get(obj.location) if obj.kind is Kind.EXIT else None
    if obj.kind is Kind.PLAYER and not call.actor.is_wizard:
        raise Refusal(DENIED)
    game.part(Doomed).spare(obj)
    for needed in (source, permissions.owner_of(game, obj) if call.actor.is_wizard else None):
        if needed and GOING in needed.flags and permissions.controls(game, call.actor, needed):
            game.part(Doomed).spare(needed)
    rules.audit(game, call.actor, obj, f"@undestroy: Spared {label(obj)}.")
    call.confirm(f"Your {label(obj)} has been spared from destruction.")


@command("@purge", "\n/due", switches=("due",), wizard=True)
def purge(call: Call) -> None:
    """Destroy all that is GOING now, or with /due, what has had its ten minutes.

    Whatever is caught up in a fight gets ten minutes more.
    """
    only_due = "due" in call.switches
    call.game.part(Doomed).purge(only_due)
    if not only_due:
        call.game.audit(call.actor, "", "@purge: Destroyed all that was GOING.")
        call.confirm("Purge complete.")
