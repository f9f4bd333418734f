"""The locks that keep a second server off a SQLite file. The kernel frees them at any exit."""

import contextlib
import fcntl
import os
import struct
import sys
from pathlib import Path

from mush.store.errors import StoreError

OWNER_ONLY = 0o600
_IN_USE = "another server is using it"
_SPARE_BYTE = 2**62  # Far from those that SQLite locks.


def take_lock_file(file: Path) -> int:
    """Return a descriptor that holds the lock."""
    while True:
        lock = os.open(file, os.O_RDWR | os.O_CREAT, OWNER_ONLY)
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            os.close(lock)
            if isinstance(error, BlockingIOError):
                raise StoreError(_IN_USE) from None
            raise
        if is_at(lock, file):  # A server that was closing may have removed it meanwhile.
            return lock
        os.close(lock)


def lock_database(descriptor: int) -> None:
    """A lock on the database itself, which removing the lock file does not undo.

    Only Linux has a kind that leaves SQLite's own locks alone, and not on every file system.
    """
    if sys.platform == "linux":
        region = struct.pack("hhqqi4x", fcntl.F_WRLCK, os.SEEK_SET, _SPARE_BYTE, 1, 0)
        with contextlib.suppress(OSError):
            try:
                fcntl.fcntl(descriptor, fcntl.F_OFD_SETLK, region)
            except BlockingIOError:
                raise StoreError(_IN_USE) from None


def is_at(descriptor: int, file: Path) -> bool:
    """Whether the name still leads to the open file."""
    try:
        return os.path.samestat(os.fstat(descriptor), file.stat())
    except FileNotFoundError:
        return False
