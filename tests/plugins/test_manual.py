"""The manual's page on plugins is run."""

import importlib
import re
from pathlib import Path

from tests.table import Table

PAGE = (Path(__file__).parents[2] / "docs" / "develop" / "plugins.md").read_text()


def test_the_examples_work(folder):
    for number, source in enumerate(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)):
        folder.write(f"example{number}.py", source)
    table = Table(game__plugin_folder=folder)
    ann, cy = table.player("Ann", "arena", "+salute me"), table.player("Cy")
    table.player("Bo", "arena")
    ann("strike Bo")
    table.tick_until(lambda: ann.events("attack"))
    assert "A fight breaks out." in cy.read()
    assert table.restart().player("Ann")("+salute me") == "You salute Ann. That makes 2."


def test_every_public_name_can_be_imported():
    rows = re.findall(r"^\| `([\w.]+)` \| (.+?) \|", PAGE.partition("## Public names")[2], re.M)
    assert rows
    for module, names in rows:
        for name in re.findall(r"`(\w+)`", names):
            assert hasattr(importlib.import_module(module), name), f"{module}.{name}"
