"""Where the log goes, and what is kept out of it."""

import contextlib
import logging
import os
import re
import sys
import traceback
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from typing import Any

from twisted.logger import LogLevel, globalLogBeginner

from mush.datafile import DataError
from mush.net.controls import CONTROL, ESCAPE_SEQUENCE
from mush.net.upkeep import log_fault
from mush.settings import LogSettings

log = logging.getLogger(__name__)

_UNPRINTABLE = re.compile(f"{ESCAPE_SEQUENCE}|{CONTROL}")
_URL_PASSWORD = re.compile(r"(://[^\s:/@]*:)\S+(?=@)|([?&]password=)[^\s&]+")


class SafeFormatter(logging.Formatter):
    """Indents all but a record's first line, so that no text can pass for another record."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        text = _UNPRINTABLE.sub("", super().format(record))
        return _URL_PASSWORD.sub(r"\1\2***", text).replace("\n", "\n  ")

    def formatException(self, ei: Any) -> str:
        """The traceback without the exception's message, which could quote a password."""
        return "".join(traceback.format_tb(ei[2])) + type(ei[1]).__name__


class LogFile(RotatingFileHandler):
    """A log file that drops what it cannot write, and opens afresh for the next record."""

    def __init__(self, settings: LogSettings) -> None:
        super().__init__(settings.file, maxBytes=settings.max_bytes, backupCount=settings.keep)
        self._lost = 0

    def _open(self) -> TextIOWrapper:
        private = os.open(self.baseFilename, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
        return open(private, "a", encoding="utf-8", errors="backslashreplace")

    def emit(self, record: logging.LogRecord) -> None:
        lost = self._lost
        super().emit(record)
        if lost and lost == self._lost:
            self._lost = 0
            notice = {"msg": f"Log records lost while it could not be written: {lost}"}
            super().emit(logging.makeLogRecord({**notice, "levelname": "WARNING"}))

    def handleError(self, record: logging.LogRecord) -> None:
        if not self._lost:
            with contextlib.suppress(OSError):
                cause = getattr(sys.exception(), "strerror", None) or "a faulty record"
                print(f"mush: cannot write to {self.baseFilename}: {cause}", file=sys.stderr)
        self._lost += 1
        with contextlib.suppress(OSError):
            if self.stream:
                self.stream.close()
        self.stream = None  # type: ignore[assignment,unused-ignore]


def start_logging(settings: LogSettings, quiet: bool) -> None:
    try:
        handler = LogFile(settings) if settings.file else logging.StreamHandler()
    except OSError as error:
        raise DataError(f"log.file: cannot open {settings.file}: {error.strerror}") from error
    handler.setFormatter(SafeFormatter())
    logging.basicConfig(level="WARNING" if quiet else settings.level.upper(), handlers=[handler])
    logging.getLogger("alembic").setLevel("WARNING")  # The store says when it migrates.
    logging.raiseExceptions = False  # Or a record that fails is printed, with its arguments.
    observers: list[Any] = [_from_twisted]
    globalLogBeginner.beginLoggingTo(observers, discardBuffer=True, redirectStandardIO=False)


def _from_twisted(event: dict[str, Any]) -> None:
    if (failure := event.get("log_failure")) is not None:
        log_fault("the reactor", failure.value)
    elif event["log_level"] in (LogLevel.error, LogLevel.critical):
        log.error("Twisted reports: %s", event.get("log_format"))  # Its values are left out.
