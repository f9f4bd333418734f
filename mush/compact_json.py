"""JSON without spaces, for what is stored and what is sent."""

from collections.abc import Callable
from functools import partial

import ujson

# It writes what `json.dumps` does in under half the time.
compact: Callable[[object], str] = partial(ujson.dumps, escape_forward_slashes=False)
