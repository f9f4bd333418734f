"""Logging a fault without its data."""

import logging
import traceback

log = logging.getLogger("mush.server")

FAULT = "Something went wrong with that. The fault has been logged."


def log_fault(where: str, error: BaseException) -> None:
    """Only the type and the frames: a message could quote a line that holds a password."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("A fault in %s: %s\n%s", where, type(error).__name__, frames.rstrip())
