"""Mailing lists."""

import re

from commands.core.call import DENIED, Call, Refusal
from commands.core.finding import find_player
from commands.core.mush import Mush
from commands.core.registry import command
from commands.mail import mux_views
from commands.mail.office import Alias, PostOffice
from mush.text import listed, plain, table
from mush.world import permissions
from mush.world.objects import GOD, Kind, Obj

_MOST_RECIPIENTS, _MOST_FOR_WIZARDS = 50, 1000
_MOST_OWNED, _LONGEST_DESCRIPTION = 20, 256
_NAME = re.compile(r"[+*]([\w.'-]{1,30})")
_GROUPS = ("admin", "members", "owner")
_WORD = re.compile(r'"([^"]+)"|([^\s,]+)')


def _is_among(who: Obj, alias: Alias, groups: list[str]) -> bool:
    if not groups or who.is_wizard or alias.owner == who.owner:
        return True
    admin = "admin" in groups and permissions.is_privileged(who)
    return admin or ("members" in groups and who.owner in alias.members)


def may_use(who: Obj, alias: Alias) -> bool:
    usual = [] if alias.owner == GOD else ["members"]
    return _is_among(who, alias, usual if alias.users is None else alias.users)


def may_see_members(who: Obj, alias: Alias) -> bool:
    return permissions.is_privileged(who) or _is_among(who, alias, alias.viewers or [])


def usable(game: Mush, who: Obj, word: str) -> Alias | None:
    alias = game.part(PostOffice).aliases.get(word[1:].casefold()) if word[:1] in "+*" else None
    return alias if alias and may_use(who, alias) else None


def recipients(game: Mush, who: Obj, text: str) -> list[Obj]:
    """The players that a list of names and aliases stands for. One unknown name refuses it all."""
    text, found = plain(text).strip(), dict[Obj, None]()
    whole = game.world.player_named(text)
    for word in [whole.ref] if whole else [a or b for a, b in _WORD.findall(text)]:
        game.runner.check()
        if alias := usable(game, who, word):
            found |= dict.fromkeys(filter(None, map(game.world.get, alias.members)))
        elif word[0] == "+":
            raise Refusal(f"MAIL: Alias '{word[:40]}' not found.")
        else:
            found[find_player(game, who, word)] = None
    if not found:
        raise Refusal("MAIL: I can't figure out who you want to send to.")
    return _bounded(who, list(found))


def _bounded(who: Obj, players: list[Obj]) -> list[Obj]:
    if len(players) > (most := _MOST_FOR_WIZARDS if who.is_wizard else _MOST_RECIPIENTS):
        raise Refusal(f"MAIL: That is more than {most} players.")
    return players


def _free_name(call: Call, word: str) -> str:
    if (name := _NAME.fullmatch(word)) is None:
        raise Refusal("MAIL: An alias is + or *, then one word of at most 30 characters.")
    if name[1].casefold() in call.game.part(PostOffice).aliases:
        raise Refusal(f"MAIL: Alias '{word}' already exists.")
    if word[0] == "*" and call.game.world.player_named(name[1]):
        raise Refusal(f"MAIL: {word} means a player already.")
    return name[1]


def _members(call: Call) -> list[int]:
    return [player.id for player in recipients(call.game, call.actor, call.right)]


def _create(call: Call) -> None:
    me, office = call.actor, call.game.part(PostOffice)
    if me.kind is not Kind.PLAYER:
        raise Refusal("MAIL: Only players may create mail aliases.")
    if sum(a.owner == me.id for a in office.aliases.values()) >= _MOST_OWNED and not me.is_wizard:
        raise Refusal(f"MAIL: You can own at most {_MOST_OWNED} aliases.")
    name = _free_name(call, call.left)
    office.set_alias(
        name, Alias(name, me.id, _members(call), viewers=None if call.game.mux else ["owner"])
    )
    if call.game.mux:
        added = recipients(call.game, me, call.left)
        call.show(f"MAIL: {player.name} added to alias {call.left}" for player in added)
    call.confirm(f"MAIL: Alias set '{call.left}' defined.")


def _groups(call: Call) -> list[str]:
    words = plain(call.right).lower().split()
    if not all(any(group.startswith(word) for group in _GROUPS) for word in words):
        raise Refusal(f"MAIL: Choose from {listed(_GROUPS)}, or give none for everyone.")
    return [group for group in _GROUPS if any(map(group.startswith, words))]


def _nuke(call: Call, office: PostOffice) -> None:
    if call.actor.id != GOD:
        raise Refusal("MAIL: Only god can do that!")
    call.game.audit(call.actor, "", f"@malias/nuke: Destroyed {len(office.aliases)} aliases.")
    for name in list(office.aliases):
        office.set_alias(name, None)
    call.tell("MAIL: All mail aliases destroyed!")


def _changed(call: Call, alias: Alias) -> Alias | None:
    game, switches = call.game, call.switches
    if switches & {"destroy", "delete"}:
        return None
    if "describe" in switches:
        if len(call.right) > _LONGEST_DESCRIPTION:
            raise Refusal(f"MAIL: A description has at most {_LONGEST_DESCRIPTION} characters.")
        return alias._replace(description=call.right)
    if "useflag" in switches:
        return alias._replace(users=_groups(call))
    if "seeflag" in switches:
        return alias._replace(viewers=_groups(call))
    if "rename" in switches:
        return alias._replace(name=_free_name(call, call.sides()[1]))
    if "chown" in switches:
        if not call.actor.is_wizard:
            raise Refusal(DENIED)
        return alias._replace(owner=find_player(game, call.actor, call.sides()[1]).id)
    members = _members(call)
    if "add" in switches:
        members = list(dict.fromkeys(alias.members + members))
        _bounded(call.actor, list(filter(None, map(game.world.get, members))))
    elif "remove" in switches:
        members = [dbref for dbref in alias.members if dbref not in members]
    return alias._replace(members=members)


_CHANGES = (
    "add",
    "remove",
    "set",
    "describe",
    "rename",
    "chown",
    "destroy",
    "delete",
    "useflag",
    "seeflag",
)


@command(
    "@malias",
    "[+<alias>]\n+<alias>=<names>\n/<switch> +<alias>[=<value>]",
    switches=(*_CHANGES, "create", "list", "status", "who", "members", "all", "stats", "nuke"),
)
def malias(call: Call) -> None:
    """List, show or make mailing lists. Then: @mail +<alias>=<subject>/<text>

    An alias serves its owner and its members, and one that #1 owns serves everyone. Its owner can
    /add, /remove or /set members, and /describe, /rename or /destroy it. A wizard can /chown it.
    /useflag and /seeflag say who may use it and see its members: any of admin, members and owner,
    or none for everyone. Staff have /all and /stats, and #1 can /nuke every alias.
    """
    game, me, office = call.game, call.actor, call.game.part(PostOffice)
    changing = not call.switches.isdisjoint(_CHANGES)
    if "nuke" in call.switches:
        _nuke(call, office)
    elif call.switches & {"stats", "status"}:
        if not permissions.is_privileged(me):
            raise Refusal(f"MAIL: {DENIED}")
        call.tell(f"MAIL: Number of mail aliases defined: {len(office.aliases)}")
    elif not call.left and game.mux:
        call.show(
            mux_views.alias_list(game, [a for a in office.aliases.values() if may_use(me, a)])
        )
    elif not call.left:
        every = "all" in call.switches and permissions.is_privileged(me)
        shown = [alias for alias in office.aliases.values() if every or may_use(me, alias)]
        rows = sorted((f"+{a.name}", len(a.members), a.description) for a in shown)
        lines = table(("Alias", "Members", "Description"), rows, max_width=call.width)
        call.show(lines if rows else ["MAIL: You have no mail aliases."])
    elif call.raw_right is not None and not changing:
        _create(call)
    elif (alias := usable(game, me, call.left)) is None:
        raise Refusal(f"MAIL: Alias '{call.left[:40]}' not found.")
    elif not changing:
        if not may_see_members(me, alias):
            raise Refusal(f"MAIL: {DENIED}")
        names = [obj.name for obj in filter(None, map(game.world.get, alias.members))]
        starred = f"*{alias.name}: {' '.join(reversed(names))}"
        call.tell(f"MAIL: Alias {starred if game.mux else f'+{alias.name}: {listed(names)}'}")
    elif not (me.is_wizard or me.id == alias.owner):
        raise Refusal(DENIED)
    else:
        changed = _changed(call, alias)
        office.set_alias(alias.name, None)
        if changed:
            office.set_alias(changed.name, changed)
        mux = "MAIL: Description changed." if "describe" in call.switches else None
        call.confirm(f"MAIL: Alias +{alias.name} {'changed' if changed else 'destroyed'}.", mux)
