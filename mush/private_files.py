"""Writing files that only their owner may read."""

import os
from pathlib import Path

FOLDER_MODE = 0o700
_FILE_MODE = 0o600


def write_private(path: Path, content: bytes) -> None:
    """A file that is already there becomes private too. A device or a pipe is only written to."""
    with open(path, "wb", opener=lambda name, flags: os.open(name, flags, _FILE_MODE)) as file:
        if path.is_file():
            os.fchmod(file.fileno(), _FILE_MODE)
        file.write(content)
