"""PennMUSH's SQL functions, which answer as they do in a game that has no database."""

from softcode_compat.frame import Frame
from softcode_compat.library import Dialect, function

_DISABLED = "#-1 FUNCTION DISABLED"


@function("sql", only=Dialect.PENN, penn=(1, 4))
def sql(f: Frame, query: str, *options: str) -> str:
    """Always #-1 FUNCTION DISABLED: softcode cannot reach an SQL database here."""
    return _DISABLED


@function("mapsql", only=Dialect.PENN, penn=(2, 4))
def mapsql(f: Frame, attribute: str, query: str, *options: str) -> str:
    """Always #-1 FUNCTION DISABLED, as sql() is."""
    return _DISABLED


@function("sqlescape", only=Dialect.PENN, greedy=True)
def sqlescape(f: Frame, text: str) -> str:
    """Always #-1 FUNCTION DISABLED, as sql() is."""
    return _DISABLED
