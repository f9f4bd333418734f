"""The far end of `Services.run_module`: a line of JSON comes in, and JSON goes out."""

import json
import os
import sys
import threading
from pkgutil import resolve_name

from mush import plugins


def _die_with_server() -> None:
    """The server holds our input open for as long as it lives."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def answer_once(function: str, niceness: int) -> None:
    """The function is given as "module:name", since loading it is low-priority work too."""
    os.nice(niceness)
    plugins.load_in_worker()
    answer = resolve_name(function)
    request = json.loads(sys.stdin.buffer.readline())
    threading.Thread(target=_die_with_server, daemon=True).start()
    print(json.dumps(answer(request)))
