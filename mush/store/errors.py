"""The store's exceptions, and reasons for them that are safe to show and to log."""

from sqlalchemy.exc import DBAPIError, OperationalError, StatementError

_INSUFFICIENT_PRIVILEGE = "42501"


class StoreError(Exception):
    """The database cannot be used. The message holds no password and no row data."""


class Displaced(StoreError):
    """The database no longer holds what this opener left in it. Trying again cannot help."""


def reason_for(error: BaseException) -> str:
    """Say in a phrase what went wrong.

    Drivers quote the values that they reject, and rows hold password hashes, so a driver's own
    words are used only for faults of the surroundings, such as a full disk or a lost connection.
    """
    if isinstance(error, StoreError):
        return str(error).rstrip(".")
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    if not isinstance(error, StatementError) or error.orig is None:
        return f"unexpected {type(error).__name__}"
    cause = error.orig
    if isinstance(error, DBAPIError) and _is_about_surroundings(error):
        # SQLite reports damaged text as operational, and quotes it.
        phrase = str(cause).partition("\n")[0].partition(" with text ")[0]
        return " ".join(phrase.split()).rstrip(".")
    return f"the database reported {type(cause).__name__}"


def _is_about_surroundings(error: DBAPIError) -> bool:
    return (
        isinstance(error, OperationalError)
        or getattr(error.orig, "sqlite_errorname", None) in ("SQLITE_NOTADB", "SQLITE_CORRUPT")
        or getattr(error.orig, "sqlstate", None) == _INSUFFICIENT_PRIVILEGE
    )
