"""Text that objects can hear. All speech and emits go through here; combat lines never do."""

from collections.abc import Collection
from functools import partial
from typing import TYPE_CHECKING

from commands.core import authors, patterns
from commands.core.slots import Slot
from mush.text import plain
from mush.world import attributes, locks
from mush.world.objects import Kind, Obj
from softcode_compat.scanning import split, unbraced

if TYPE_CHECKING:
    from commands.core.mush import Mush

# Passing on what a place, or a listener, has heard from a speaker. The first skips some objects.
CARRY_SOUND: Slot[["Mush", Obj, str, Obj, Collection[Obj]], None] = Slot(None)
FORWARD: Slot[["Mush", Obj, str, Obj], None] = Slot(None)


def notify(
    game: "Mush", target: Obj, text: str, speaker: Obj, tagged: bool = False, noted: bool = False
) -> None:
    """`tagged` names the speaker to players set NOSPOOF: for text that does not show its source.

    `noted` says that the caller keeps it for reports, as a channel does once for all its members.
    """
    if not text or authors.is_deaf(game, target, speaker):
        return
    if (pipe := game.runner.pipe) and pipe[0] is target:
        pipe[1].append(text + "\n")
        return
    game.runner.count_output(target, text)
    game.sessions.tell(target, _tag(game, target, speaker) + text if tagged else text)
    if target is not speaker and not noted:
        reader = game.sessions.reader_of(target)
        authors.witness(game, game.sessions.of(reader), text, speaker, reader)
    if target.hears:
        _hear(game, target, text, speaker, in_private=True)


def notify_room(
    game: "Mush",
    place: int,
    text: str,
    speaker: Obj,
    but: Collection[Obj] = (),
    tagged: bool = False,
) -> Collection[Obj]:
    """Tell the place and all in it. Returns those left out: `but`, and any who shut it out."""
    if not text:
        return but
    game.runner.count_output(None, text)
    holder, listeners = game.world.objects.get(place), game.world.listening(place)
    if listeners or (holder and (holder.kind is not Kind.ROOM or "ALONE" in holder.flags)):
        but = {*but, *_unhearing(game, holder, listeners, speaker)}
    if deaf := authors.deaf_to(game, speaker):
        but = {*but, *(player for player in deaf if player is not speaker)}
    here = game.sessions.in_room(place)
    authors.witness(game, [s for s in here if s.player not in but] if but else here, text, speaker)
    game.missed_lines.overhear(place, text, but)
    if tagged:
        players = {session.player for session in game.sessions.in_room(place)}
        wary = {obj for obj in players if obj and "NOSPOOF" in obj.flags and obj not in but}
        for obj in wary:
            game.sessions.tell(obj, _tag(game, obj, speaker) + text)
        game.sessions.tell_room(place, text, wary.union(but))
    else:
        game.sessions.tell_room(place, text, but)
    if listeners:
        for obj in [obj for obj in listeners if obj.hears and obj not in but]:
            _hear(game, obj, text, speaker, in_private=False)
    if holder and holder not in but:
        if holder in game.sessions.online:
            game.sessions.tell(holder, _tag(game, holder, speaker) + text if tagged else text)
            authors.witness(game, game.sessions.of(holder), text, speaker)
        if holder.hears:
            _hear(game, holder, text, speaker, in_private=False, from_inside=True)
    if holder and (game.mux or "AUDIBLE" in holder.flags):
        CARRY_SOUND.ask(game, holder, text, speaker, but)
    return but


def notify_objects(game: "Mush", place: int, text: str, speaker: Obj, but: Collection[Obj]) -> None:
    """Let the place and the listeners in it hear what its players are told in another way."""
    holder, listeners = game.world.get(place), game.world.listening(place)
    but = {*but, *_unhearing(game, holder, listeners, speaker)}
    for obj in [*listeners, holder]:
        if obj and obj.hears and obj not in but:
            _hear(game, obj, text, speaker, in_private=False, from_inside=obj is holder)


def _unhearing(
    game: "Mush", place: Obj | None, listeners: Collection[Obj], speaker: Obj
) -> list[Obj]:
    around = [*listeners, place] if place and place.kind is not Kind.ROOM else listeners
    found = [
        obj for obj in locks.holders(game, around, "Interact") if shuts_out(game, obj, speaker)
    ]
    if place and "ALONE" in place.flags:
        others = (obj for obj in game.world.contents(place.id) if obj is not speaker)
        found += [obj for obj in others if obj.kind is Kind.PLAYER]
    return found


def shuts_out(game: "Mush", hearer: Obj, speaker: Obj) -> bool:
    """Whether their Interact lock keeps them from hearing what this speaker says or does."""
    exempt = speaker is hearer or speaker.kind is Kind.ROOM or "LOUD" in speaker.flags
    return not (exempt or lets_by(game, speaker, hearer, "Interact"))


def lets_by(game: "Mush", who: Obj, obj: Obj, kind: str, *args: str) -> bool:
    """Try a lock that they did not choose to try, and so at the expense of its owner."""
    trial = partial(locks.passes, game, who, obj, kind, args=args)
    if "HALT" in obj.flags or "/" not in (locks.key_of(game, obj, kind) or ""):
        return trial()
    return bool(game.runner.on_account(obj, trial))


def _tag(game: "Mush", hearer: Obj, speaker: Obj) -> str:
    paranoid = "PARANOID" in hearer.flags
    if "NOSPOOF" not in hearer.flags or (hearer is speaker and not paranoid):
        return ""
    if not (paranoid or game.mux):
        return f"[{speaker.title}:] "
    owner = game.world.get(speaker.owner) or speaker
    if owner is speaker:
        return f"[{speaker.title}({speaker.ref})] "
    if game.mux:
        return f"[{speaker.title}({speaker.ref}){{{owner.name}}}] "
    return f"[{owner.name}({owner.ref})'s {speaker.title}({speaker.ref})] "


def _hear(
    game: "Mush", obj: Obj, text: str, speaker: Obj, in_private: bool, from_inside: bool = False
) -> None:
    owner = game.world.get(obj.owner)
    relays = "PUPPET" in obj.flags and owner and (in_private or owner.location != obj.location)
    if relays and owner and not authors.is_deaf(game, owner, speaker):
        game.sessions.tell(owner, line := f"{obj.name}> {text}")
        if speaker is not obj:
            authors.witness(game, game.sessions.of(owner), line, speaker, owner)
    if "AUDIBLE" in obj.flags and (in_private or from_inside or not game.mux):
        FORWARD.ask(game, obj, text, speaker)
    heard = plain(text)
    if "MONITOR" in obj.flags:
        for hit in patterns.hits(game, obj, patterns.LISTEN, heard):
            flags = hit.pattern.flags
            wanted = "aahear" in flags or (speaker is obj) == ("amhear" in flags)
            if (
                wanted
                and locks.passes(game, speaker, obj, "Listen")
                and patterns.allowed(game, speaker, hit)
            ):
                patterns.run(game, hit, speaker)
    if (listen := obj.attributes.get("LISTEN")) is None:
        return
    if obj.kind is Kind.PLAYER and not game.options.on("player_listen"):
        return
    fitted = game.runner.on_account(
        obj, lambda: patterns.fit(game, obj, listen.value, listen.flags, heard)
    )
    if not (fitted and locks.passes(game, speaker, obj, "Listen")):
        return
    acts = obj.kind is not Kind.PLAYER or game.options.on("player_ahear")
    if acts and (not game.mux or locks.passes(game, speaker, obj, "Use")):
        for name in ("AMHEAR" if speaker is obj else "AHEAR", "AAHEAR"):
            game.runner.trigger(obj, name, speaker, fitted[0])
    inward = not from_inside and game.world.contents(obj.id)
    if inward and passes_filter(game, obj, speaker, heard, "Infilter"):
        prefix = game.evaluate_attribute(obj, "INPREFIX", speaker, (text,))
        unhearing = _unhearing(game, obj, game.world.listening(obj.id), speaker)
        unhearing += [*authors.deaf_to(game, speaker), *authors.deaf_to(game, obj)]
        game.sessions.tell_room(obj.id, line := f"{prefix} {text}" if prefix else text, unhearing)
        inside = [s for s in game.sessions.in_room(obj.id) if s.player not in unhearing]
        authors.witness(game, inside, line, speaker)


def passes_filter(game: "Mush", obj: Obj, speaker: Obj, heard: str, kind: str) -> bool:
    """Whether it gets by the Filter or Infilter lock, and fits no pattern in that attribute."""
    if not lets_by(game, speaker, obj, kind, heard):
        return False
    if (found := attributes.find(game.world, obj, kind.upper())) is None:
        return True

    def fits_none() -> bool:
        written, _, flags = found[1]
        if game.mux:
            written = game.evaluate_attribute(obj, kind.upper(), speaker) or ""
        each = (unbraced(part.strip(), mux=game.mux) for part in split(written, ",", mux=game.mux))
        return not any(patterns.fit(game, obj, pattern, flags, heard) for pattern in each)

    return bool(game.runner.on_account(obj, fits_none))
