"""A client for bots, which plays through telnet and GMCP as any player does."""

from mush.client.client import Client, ClientError, Disconnected, LoginError, connect
from mush.client.wire import Event, Line, Message, Vitals

__all__ = [
    "Client",
    "ClientError",
    "Disconnected",
    "Event",
    "Line",
    "LoginError",
    "Message",
    "Vitals",
    "connect",
]
