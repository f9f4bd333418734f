"""Who may come in: locks on sites, and whether new characters may be made."""

import ipaddress
import re
from collections.abc import Iterable
from enum import StrEnum
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import NamedTuple

from mush.world import permissions, sanctions
from mush.world.base_game import BaseGame
from mush.world.objects import Obj

MOST_LOCKS, LONGEST_REASON = 1000, 200
_NO_LOGINS = "Logins are disabled for now. Please try again later."
_LOCKS, _REGISTRATION = "site_locks", "registration"  # Notes of the world's.
_WILDCARD = re.compile(r"[0-9.*?]{1,15}|(?=.*:)[0-9a-f:*?]{1,39}")
_MAPPED = ipaddress.IPv6Network("::ffff:0:0/96")

Network = ipaddress.IPv4Network | ipaddress.IPv6Network


class Access(StrEnum):
    """Where several locks cover an address, the kind that is listed first here wins."""

    ALLOW = "allow"
    BAN = "ban"
    NO_CREATE = "no-create"


class Registration(StrEnum):
    OPEN = "open"
    REQUEST = "request"
    CLOSED = "closed"


class SiteLock(NamedTuple):
    site: str
    access: Access
    reason: str
    by: str
    at: float


@lru_cache(maxsize=2 * MOST_LOCKS)
def _network(written: str) -> Network | None:
    try:
        network = ipaddress.ip_network(written, strict=False)
    except ValueError:
        return None
    if isinstance(network, ipaddress.IPv6Network) and network.subnet_of(_MAPPED):
        first = int(network.network_address) & 0xFFFF_FFFF
        return ipaddress.IPv4Network((first, network.prefixlen - _MAPPED.prefixlen))
    return network


def site_of(written: str) -> str | None:
    """The one spelling of an address, network or wildcard, or None if it is none of those."""
    written = re.sub(r"%[^/]*", "", written.strip().lower())  # An IPv6 zone.
    if (network := _network(written)) is not None:
        return str(network.network_address if network.num_addresses == 1 else network)
    if "." in written:
        written = written.removeprefix("::ffff:")
    elif ":" in written:
        written = re.sub(r"(?<![^:])0+(?=[0-9a-f])", "", written)  # As addresses are shown.
    return written if _WILDCARD.fullmatch(written) and {"*", "?"} & set(written) else None


def deciding(locks: Iterable[SiteLock], address: str) -> SiteLock | None:
    host = _network(address.partition("%")[0])
    if host is None:
        return None
    ip, shown = host.network_address, str(host.network_address)
    covering = (
        lock
        for lock in locks
        if (ip in network if (network := _network(lock.site)) else fnmatchcase(shown, lock.site))
    )
    return min(covering, key=lambda lock: list(Access).index(lock.access), default=None)


def site_locks(game: BaseGame) -> list[SiteLock]:
    rows = game.world.note(_LOCKS, ())
    return [SiteLock(site, Access(access), *rest) for site, access, *rest in rows]


def set_site_locks(game: BaseGame, locks: Iterable[SiteLock]) -> None:
    game.world.set_note(_LOCKS, [tuple(lock) for lock in locks])


def _read(state: bool | str) -> Registration:
    return Registration(state if isinstance(state, str) else "open" if state else "closed")


def registration(game: BaseGame) -> tuple[Registration, str]:
    """Its state, and staff's message. A wizard's choice lasts until the setting is changed."""
    configured = _read(game.settings.game.registration)
    was_configured, state, reason = game.world.note(_REGISTRATION, (configured, configured, ""))
    return (_read(state), reason) if _read(was_configured) is configured else (configured, "")


def set_registration(game: BaseGame, state: Registration, reason: str) -> None:
    game.world.set_note(_REGISTRATION, (game.settings.game.registration, state.value, reason))


def _lock_on(game: BaseGame, address: str) -> SiteLock | None:
    locks = site_locks(game) if game.settings.server.site_locks else []
    return deciding(locks, address) if locks else None


def why_not_connect(game: BaseGame, address: str) -> str | None:
    if (lock := _lock_on(game, address)) and lock.access is Access.BAN:
        return f"Connections from your address are not allowed. {lock.reason}".rstrip()
    return None


def why_not_log_in(game: BaseGame, player: Obj) -> str | None:
    """By the options logins, guests and max_logins, which staff pass; or by a ban."""
    if banned := sanctions.notice(game, player, sanctions.Penalty.BAN):
        return banned
    if permissions.is_privileged(player) or permissions.has_power(player, "LOGIN"):
        return None
    if not game.options.on("logins"):
        return _NO_LOGINS
    if not game.options.on("guests") and permissions.is_guest(game, player):
        return "Guest connections not allowed."
    most = game.options.number("max_players" if game.mux else "max_logins")
    if 0 < most <= len(game.sessions.online) and player not in game.sessions.online:
        return "The game is full. Please try again later."
    return None


def lock_on_newcomers(game: BaseGame, address: str) -> SiteLock | None:
    lock = _lock_on(game, address)
    return lock if lock and lock.access is not Access.ALLOW else None


def why_not_create(game: BaseGame, address: str) -> str | None:
    if not game.options.on("logins"):
        return _NO_LOGINS
    state, reason = registration(game)
    if state is Registration.CLOSED:
        return f"Registration is closed. {reason or 'Ask the staff for a character.'}"
    if lock := lock_on_newcomers(game, address):
        return f"New characters cannot be made from your address. {lock.reason}".rstrip()
    return None
