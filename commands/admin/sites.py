"""Keeping sites out, and closing registration."""

from datetime import UTC, datetime

from commands.core.call import Call, Refusal
from commands.core.finding import find_player
from commands.core.registry import command
from mush.text import listed, plain, table
from mush.world import permissions, sites
from mush.world.accounts import BANNED_NAMES
from mush.world.objects import Obj
from mush.world.sites import Access, SiteLock

_SWITCHES = {"ban": Access.BAN, "register": Access.NO_CREATE, "allow": Access.ALLOW}
_PENN_OPTIONS = {
    "!connect": Access.BAN,
    "none": Access.BAN,
    "!create": Access.NO_CREATE,
    "register": Access.NO_CREATE,
    "default": Access.ALLOW,
    "connect": Access.ALLOW,
    "create": Access.ALLOW,
}
_EFFECTS = {
    Access.BAN: "is banned",
    Access.NO_CREATE: "may not create characters",
    Access.ALLOW: "is exempt from site locks",
}
_LONGEST_PATTERN = 40
_IGNORED = "No lock is in force, because the server.site_locks setting is false."


def _site(call: Call) -> str:
    if not call.left:
        raise call.misused()
    text = call.left
    if "player" in call.switches:
        player = find_player(call.game, call.actor, text)
        addresses = [session.address for session in call.game.sessions.of(player)]
        if not (text := addresses[-1] if addresses else player.text("LASTIP")):
            raise Refusal(f"No address is known for {player.name}.")
    if (site := sites.site_of(text)) is None:
        raise Refusal(
            "A site is an address (192.0.2.7), a network (192.0.2.0/24, 2001:db8::/32) "
            "or a wildcard (192.0.2.*). Host names are not looked up."
        )
    return site


def _reason(text: str) -> str:
    if len(reason := " ".join(plain(text).split())) > sites.LONGEST_REASON:
        raise Refusal(f"A reason can have at most {sites.LONGEST_REASON} characters.")
    return reason


def _access_and_reason(call: Call, switch: str | None) -> tuple[Access, str]:
    if switch is not None:
        return _SWITCHES[switch], _reason(call.right_words())
    options, comma, _ = plain(call.right).lower().partition(",")
    chosen = {_PENN_OPTIONS.get(word) for word in options.split()}
    if not chosen or None in chosen:
        raise call.misused()
    if comma:
        raise Refusal("A lock cannot name a player. For a reason: @sitelock/ban <site>=<reason>")
    return next(a for a in (Access.BAN, Access.NO_CREATE, Access.ALLOW) if a in chosen), ""


def _shut_out(call: Call, player: Obj, locks: list[SiteLock], site: str) -> bool:
    """Whether these locks ban one of the player's addresses that the site covers."""
    changed = [SiteLock(site, Access.BAN, "", "", 0)]
    return any(
        sites.deciding(changed, session.address)
        and (lock := sites.deciding(locks, session.address))
        and lock.access is Access.BAN
        for session in call.game.sessions.of(player)
    )


def _store(call: Call, locks: list[SiteLock], site: str, change: str) -> None:
    game = call.game
    wizard = permissions.owner_of(game, call.actor)
    if "force" not in call.switches and _shut_out(call, wizard, locks, site):
        raise Refusal(
            "That would ban your own address. Exempt it first with @sitelock/allow, "
            "or add /force if you mean it."
        )
    sites.set_site_locks(game, locks)
    game.audit(call.actor, site, f"@sitelock: {change}")
    call.tell(change)
    changed = [SiteLock(site, Access.BAN, "", "", 0)]
    if names := sorted(p.name for p in game.sessions.online if _shut_out(call, p, changed, site)):
        call.tell(f"Connected from there now, until they leave or you @boot them: {listed(names)}.")


def _list(call: Call, locks: list[SiteLock]) -> None:
    rows = [
        (site, access, by, f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d}", reason)
        for site, access, reason, by, at in locks
    ]
    lines = table(["Site", "Lock", "By", "Since", "Reason"], rows, max_width=call.width)
    call.show(lines if rows else ["No site is locked."])


def _check(call: Call, locks: list[SiteLock]) -> None:
    if set(address := _site(call)) & set("/*?"):
        raise Refusal("Check one address, such as: @sitelock/check 192.0.2.7")
    if lock := sites.deciding(locks, address):
        call.tell(f"{address} {_EFFECTS[lock.access]}, by the entry for {lock.site}.")
    else:
        call.tell(f"No lock covers {address}.")


def _lock_name(call: Call) -> None:
    world, typed = call.game.world, plain(call.text).strip().casefold()
    banned, name = list(world.note(BANNED_NAMES, ())), typed.removeprefix("!")
    if not name:
        call.show(["Any name matching these wildcard patterns is banned:", *banned])
        return
    if len(name) > _LONGEST_PATTERN or (name == typed and len(banned) >= sites.MOST_LOCKS):
        raise Refusal(
            f"There can be {sites.MOST_LOCKS} patterns, of {_LONGEST_PATTERN} characters."
        )
    if name != typed and name not in banned:
        raise Refusal("No such name is locked.")
    world.set_note(
        BANNED_NAMES, [each for each in banned if each != name] + [name] * (name == typed)
    )
    call.game.audit(call.actor, name, f"@sitelock/name: {typed}")
    call.tell(f"Name {name} locked." if name == typed else "Name removed.")


@command(
    "@sitelock",
    "\n/ban <site>[=<reason>]\n/register <site>[=<reason>]\n/allow <site>[=<reason>]\n"
    "<site>=!connect|!create|default\n/remove <site>\n/check <address>\n/name [[!]<pattern>]",
    switches=(*_SWITCHES, "remove", "check", "list", "force", "name", "player"),
    wizard=True,
)
def sitelock(call: Call) -> None:
    """List or change the locks on sites.

    A site is an address, a network such as 192.0.2.0/24, or a wildcard such as 192.0.2.*.
    /ban refuses its connections, /register only its new characters, and /allow exempts it from
    other locks. Whoever is refused sees the reason. A ban on your own address needs /force.
    /name bans the names that fit a wildcard pattern, or with ! allows them again.
    With /player, name a player to mean their latest address.
    """
    if "name" in call.switches:
        _lock_name(call)
        return
    game, locks = call.game, sites.site_locks(call.game)
    switch, *others = call.switches & {*_SWITCHES, "remove", "check", "list"} or [None]
    if others:
        raise call.misused()
    if not game.settings.server.site_locks:
        call.tell(_IGNORED)
    if switch == "list" or not (switch or call.raw):
        _list(call, locks)
        return
    if switch == "check":
        _check(call, locks)
        return
    site = _site(call)
    kept = [lock for lock in locks if lock.site != site]
    if switch == "remove":
        if len(kept) == len(locks):
            raise Refusal(f"There is no entry for {site}. To list them, type: @sitelock")
        _store(call, kept, site, f"Removed the entry for {site}.")
        return
    access, reason = _access_and_reason(call, switch)
    if len(kept) >= sites.MOST_LOCKS:
        raise Refusal(f"There are {sites.MOST_LOCKS} locks. Remove some, or lock a whole network.")
    lock = SiteLock(site, access, reason, call.actor.name, game.services.now())
    _store(call, [*kept, lock], site, f"{site} {_EFFECTS[access]}. {reason}".rstrip())


@command("@registration", "[open]\nrequest[=<message>]\nclosed[=<message>]", wizard=True)
def registration(call: Call) -> None:
    """Show or set whether characters can be made at the login screen. @pcreate always works.

    With request, `create` asks staff, who answer with @register. The change outlasts a restart,
    unless the game.registration setting is changed too.
    """
    game, word = call.game, call.left.lower()
    if word not in ("", "close", *sites.Registration):
        raise call.misused()
    if word:
        chosen = sites.Registration("closed" if word == "close" else word)
        sites.set_registration(game, chosen, "" if word == "open" else _reason(call.right_words()))
    now, reason = sites.registration(game)
    state = f"Registration is {'by ' * (now is sites.Registration.REQUEST)}{now}. {reason}".rstrip()
    if word:
        game.audit(call.actor, "", f"@registration: {state}")
    call.tell(state)
