"""Two savings in the time that the server takes to start."""

import contextlib
import gc
import sys
from collections.abc import Iterator
from typing import Any


@contextlib.contextmanager
def keeping_everything() -> Iterator[None]:
    """Suspend garbage collection while loading objects that stay for good."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def load_reactor() -> Any:
    """Import the reactor without OpenSSL, which is slow to load. `net.tls` loads its own."""
    hidden = "OpenSSL" not in sys.modules
    if hidden:
        sys.modules["OpenSSL"] = None  # type: ignore[assignment]
    try:
        from twisted.internet import reactor
    finally:
        if hidden:
            del sys.modules["OpenSSL"]
    return reactor
