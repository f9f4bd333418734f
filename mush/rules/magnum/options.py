"""The `[magnum]` settings. The server reads them at its start, so this imports no rules."""

import attrs

from mush.datafile import between


@attrs.frozen
class Options:
    constant: int = attrs.field(default=122, validator=between(1, 300))
    # The percentage of hit points at or below which a character is incapacitated.
    incapacitated_at: int = attrs.field(default=0, validator=between(0, 90))
