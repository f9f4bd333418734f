"""What a plain simulation loads."""

import json
import subprocess
import sys

PROGRAM = """
import json, sys
from mush.cli import main
from mush.lab.simulation.duel import PLAIN_DUEL

main(["simulate", str(PLAIN_DUEL), "--fights", "3", "--jobs", "1"], standalone_mode=False)
modules = sorted(sys.modules)

from mush.display.narration import Narrator
from mush.rules.hero.free import FREE_ORDERS

orders = sorted(FREE_ORDERS)
Narrator.load("hero")
print(json.dumps([modules, orders, sorted(sys.modules), sorted(FREE_ORDERS)]))
"""


def test_a_plain_duel_loads_only_what_it_uses_and_misses_no_order():
    output = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, check=True).stdout
    modules, orders, later_modules, later_orders = json.loads(output.splitlines()[-1])
    unused = {"mush.rules.hero.effects.transform", "mush.rules.hero.modifiers.use_limits"}
    assert not {*unused, "multiprocessing", "mush.settings", "importlib.metadata"} & {*modules}
    assert unused <= {*later_modules}, "wording needs every effect"
    assert orders == later_orders
