"""What softcode may learn of a connection, in each dialect."""

import pytest

from mush.net.link import Colour
from tests.table import Table

DENIED, ABSENT = "#-1 PERMISSION DENIED", "#-1 NOT CONNECTED"


@pytest.mark.parametrize(
    ("dialect", "asker", "code", "value"),
    [
        ("penn", "Ann", "ssl(me)", "1"),
        ("penn", "Ann", "ssl(ports(me))", "1"),
        ("penn", "Wizard", "ssl(Ann) [ssl(Bo)]", "1 0"),
        ("penn", "Bo", "ssl(Ann)", DENIED),
        ("penn", "Wizard", "ssl(Cy)", ABSENT),
        ("penn", "Ann", "terminfo(me)", "MUDLET telnet gmcp ssl xterm256"),
        ("penn", "Bo", "terminfo(Ann)", "unknown xterm256"),
        ("penn", "Wizard", "terminfo(Bo)", "unknown stripaccents plain"),
        ("penn", "Bo", "terminfo(Cy)", ABSENT),
        ("penn", "Wizard", "hidden(Cy) [hidden(Ann)] [hidden(here)] [hidden(999)]", "0 0 #-1 #-1"),
        ("penn", "Bo", "hidden(Ann) [hidden(Cy)] [host(Ann)] <[ports(Ann)]>", "#-1 #-1 #-1 <>"),
        ("mux", "Bo", "terminfo(Ann)", "MUDLET telnet unicode ssl"),
        ("mux", "Ann", "terminfo(Bo)", "unknown"),
        ("mux", "Bo", "host(Ann) [host(Cy)] [ports(Ann)]", f"{DENIED} {DENIED} {DENIED}"),
        ("mux", "Bo", "ports(Nobody)", "#-1 NO MATCH"),
        ("mux", "Wizard", "host(Ann) [host(Cy)]", "127.0.0.1 #-1 NOT A CONNECTED PLAYER"),
        ("mux", "Wizard", "host(999)", "#-1 NOT AN ACTIVE PORT"),
        ("mux", "Wizard", "host(Nobody)", "#-1 PLAYER DOES NOT EXIST"),
    ],
)
def test_a_connection_function(dialect, asker, code, value):
    table = Table(softcode__dialect=dialect)
    table.player("Cy", "QUIT")
    secure = {"client": "MUDLET", "protocols": ("telnet", "gmcp", "ssl"), "colour": Colour.TRUE}
    players = {
        "Wizard": table.wizard(),
        "Ann": table.player("Ann", **secure),
        "Bo": table.player("Bo", charset="ascii", colour=Colour.NONE),
    }
    assert players[asker](f"think {code}") == value


@pytest.mark.parametrize("dialect", ["penn", "mux"])
def test_a_hidden_player_seems_not_to_be_connected(dialect):
    table = Table(softcode__dialect=dialect)
    table.wizard("@set me=DARK")
    assert table.player("Bo")("think terminfo(Wizard) [ssl(Wizard)]") == f"{ABSENT} {ABSENT}"
