"""The process's listening sockets. They stay open over a reboot, so nobody is turned away."""

import os
import socket
from typing import Any

from mush.net import tcp

_open: dict[str, Any] = {}
_inherited: dict[str, int] = {}


def listen(reactor: Any, role: str, host: str, port: int, factory: Any) -> Any:
    key = f"{role} {host} {port}"
    if key in _inherited:
        with socket.socket(fileno=_inherited.pop(key)) as old:
            _open[key] = reactor.adoptStreamPort(old.fileno(), old.family, factory)
    else:
        _open[key] = tcp.bind(reactor, host, port, factory)
    return _open[key]


def descriptors() -> dict[str, int]:
    return {key: port.fileno() for key, port in _open.items()}


def inherit(handed_over: dict[str, int]) -> None:
    _inherited.update(handed_over)


def close_unclaimed() -> None:
    while _inherited:
        os.close(_inherited.popitem()[1])
