"""Logging a fault without its data."""

import logging
import traceback

log = logging.getLogger("mush.server")

FAULT = "Something went wrong with that. The fault has been logged."


def log_fault(where: str, error: BaseException) -> None:
    """Log an exception's type and frames, but not its message, which could quote a password."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("A fault in %s: %s\n%s", where, type(error).__name__, frames.rstrip())
