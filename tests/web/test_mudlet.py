"""The package runs in Lua 5.1, as Mudlet's does, against a stand-in for Mudlet's functions."""

import shutil
import subprocess
from importlib.resources import files

import pytest
from defusedxml import ElementTree

from mush.server import mudlet
from mush.settings import ServerSettings

FOLDER = files("mush_data") / "clients" / "mudlet"
LUA = shutil.which("lua5.1") or shutil.which("luajit")
STAND_IN = """
local handlers, widget = {}, {}
for _, method in ipairs({ "setValue", "echo", "setStyleSheet", "show", "hide" }) do
  widget[method] = function(self, ...) print(self.name, method, ...) end
end
function widget:new(given) return setmetatable(given, { __index = widget }) end
Geyser, gmcp = { Container = widget, Gauge = widget, Label = widget }, {}
sendGMCP, setBorderBottom = print, print
function registerAnonymousEventHandler(event, handler) handlers[event] = handler return event end
function killAnonymousEventHandler(event) handlers[event] = nil end
dofile("config.lua")
dofile("segment.lua")
gmcp.Char = { Vitals = { stun = -3, maxstun = 20, ["end"] = 7, maxend = 24 } }
gmcp.Char.Vitals.gauges = { "stun", "body", "end" }
handlers["gmcp.Char.Vitals"]()
local hero = gmcp.Char.Vitals
print("On the board")
gmcp.Char.Vitals = { health = 5, maxhealth = 9, heat = 0, maxheat = 4 }
gmcp.Char.Vitals.gauges = { "health", "heat" }
handlers["gmcp.Char.Vitals"]()
print("Off the board")
gmcp.Char.Vitals = hero
handlers["gmcp.Char.Vitals"]()
gmcp.Combat = { Clock = { segment = 5 }, Status = { target = "<b>", queued = newproxy() } }
handlers["gmcp.Combat.Clock"]()
handlers.sysUninstallPackage("sysUninstallPackage", mpackage)
assert(next(handlers) == nil)
"""


@pytest.mark.skipif(not LUA, reason="needs Lua 5.1")
def test_the_strip_follows_the_feed():
    shown = subprocess.check_output([LUA, "-e", STAND_IN], cwd=FOLDER, text=True)
    assert 'Core.Supports.Add ["Combat 1"]' in shown
    assert "segment.stun\tsetValue\t0\t20\t STUN -3/20" in shown
    assert "segment.end\tsetValue\t7\t24" in shown
    assert "segment.cell5\tsetStyleSheet\tbackground-color: #b8860b" in shown
    assert "Target: &lt;b&gt; | Queued: nothing" in shown
    on, off = shown.partition("On the board")[2].split("Off the board")
    assert "HEALTH 5/9" in on and "segment.end\thide" in on and "segment.end\tshow" in off


def test_the_keys_start_at_f1():
    keys = ElementTree.fromstring((FOLDER / "segment.xml").read_bytes()).iter("Key")
    commands = {int(key.findtext("keyCode")): key.findtext("command") for key in keys}
    assert commands[0x01000030] == "strike" and len(commands) == 8


@pytest.mark.parametrize(
    "server", [ServerSettings(), ServerSettings(web=False, web_url="https://example.org")]
)
def test_nothing_is_offered_without_a_public_web_address(server):
    assert mudlet.offer({"client": "Mudlet"}, server) is None
