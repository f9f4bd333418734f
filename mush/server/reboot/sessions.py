"""Who is connected, as JSON, and back again with nobody told of a coming or going."""

import logging
from functools import partial
from typing import Any

from commands.account.who_list import WhoList
from commands.gmcp.feed import Feed
from mush.engine.inputs import Json
from mush.net import handover
from mush.net.link import Link
from mush.net.tcp import TelnetFactory
from mush.net.upkeep import log_fault
from mush.server.connection import Connection, Request
from mush.server.game_server import GameServer
from mush.server.placeholder import WAIT_SECONDS, PlaceholderSession
from mush.world.password_lines import may_hold_password
from mush.world.sessions import system_line

log = logging.getLogger(__name__)

_BACK_SOON = "The game is rebooting. You will be reconnected in a moment."
_RECONNECT = "The game is rebooting, and cannot keep this connection. Please reconnect."
_INTERRUPTED = "The reboot cut your last command short. Type it again."
_SUBSCRIPTIONS = "core.supports."


def pack(server: GameServer) -> list[Json]:
    """The sessions as JSON. Those who cannot be handed over are told so, and hung up on."""
    packed = []
    for connection in sorted(server.connections, key=lambda each: each.connected_at):
        player, link = connection.player, connection.link
        if handover.can_hand_over(link):
            handover.finish_reading(link)
            entry = _describe(server, connection)
            is_secret = may_hold_password if player else lambda _: True
            packed.append({**entry, "telnet": handover.pack(link, is_secret)})
            continue
        if player is not None:
            packed.append({**_describe(server, connection), "inbox": [], "gone": connection.gone})
        link.send(system_line(_BACK_SOON if connection.resume_key else _RECONNECT))
        link.close()
    return packed


def _describe(server: GameServer, connection: Connection) -> Json:
    player = connection.player
    inbox: list[Any] = []
    # A password may be asked for, or being checked, with no line in sight.
    lost = connection.answer is not None or (connection.waiting and player is None)
    for waiting in connection.inbox:
        if isinstance(waiting, Request):
            if waiting.package.startswith(_SUBSCRIPTIONS):
                inbox.append(list(waiting))
        elif player is None or may_hold_password(waiting):
            lost = True
        else:
            inbox.append(waiting)
    return {
        "player": player and player.id,
        "address": connection.address,
        "number": server.game.part(WhoList).ports.get(connection),
        "connected_at": connection.connected_at,
        "typed_at": connection.typed_at,
        "supports": sorted(connection.supports),
        "resume_key": connection.resume_key,
        "inbox": inbox,
        "withheld": lost,
        "asked": connection.answer is not None,
        "interrupted": player is not None and connection in server.slow_work.busy,
    }


def unpack(server: GameServer, factory: TelnetFactory, packed: list[Json]) -> None:
    for entry in packed:
        if "telnet" in entry:
            try:
                handover.adopt(factory, entry["telnet"], partial(_seat, server, entry))
                continue
            except OSError:
                log.info("%s left during the reboot", entry["address"])
            except Exception as error:
                log_fault("taking over a connection", error)
        if entry["player"] is not None:
            placeholder = _seat(
                server, {**entry, "inbox": []}, PlaceholderSession(entry["address"])
            )
            placeholder.absent = True
            gone = entry.get("gone", True)
            factory.reactor.callLater(0 if gone else WAIT_SECONDS, placeholder.closed)


def _seat(server: GameServer, entry: Json, link: Link) -> Connection:
    game, connection = server.game, server.admit(link)
    connection.connected_at, connection.typed_at = entry["connected_at"], entry["typed_at"]
    connection.terminal_changed()
    connection.resume_key = entry["resume_key"]
    if entry["player"] is not None:
        game.sessions.attach(connection, game.world.objects[entry["player"]])
        game.part(WhoList).readmit(connection, entry["number"])
        connection.apply_preferences()
    connection.supports = set(entry["supports"])
    connection.resumes = "char.resume" in connection.supports
    game.part(Feed).subscribe(connection, "combat" in connection.supports)
    if entry["asked"]:
        connection.answer = lambda _: game.sessions.write(connection, "Please log in again.")
    elif entry["withheld"]:
        game.sessions.write(connection, system_line(handover.WITHHELD))
    if entry["interrupted"]:
        game.sessions.write(connection, system_line(_INTERRUPTED))
    connection.inbox.extend(w if isinstance(w, str) else Request(*w) for w in entry["inbox"])
    server.wake(connection)
    return connection
