"""What an object is, and what it is called."""

from commands.functions.support import find
from softcode_compat.frame import Frame
from softcode_compat.library import Takes, function

UNSEEN = "#-1 NO SUCH OBJECT VISIBLE"


@function("name", takes=Takes.PLAIN)
def name(f: Frame, object_: str) -> str:
    """An object's name."""
    return find(f, object_, UNSEEN).title


@function("num", takes=Takes.PLAIN)
def num(f: Frame, object_: str) -> str:
    """An object's dbref."""
    return find(f, object_, mux="#-1").ref


@function("owner", takes=Takes.PLAIN)
def owner(f: Frame, object_: str) -> str:
    """The owner of an object."""
    return f"#{find(f, object_).owner}"
