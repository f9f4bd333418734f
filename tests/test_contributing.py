"""The contributor's guide shows code that works."""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
TRIAL = """
test_a_player_can_talk()
print(Table().player("Ann")("+salute Bo", "help +salute", "think shout(Halt)", "think shout(a,bb)"))
"""


def test_the_examples_run():
    """In a process of their own, since a command or a function is declared for good."""
    guide = (ROOT / "docs" / "develop/contributing.md").read_text(encoding="utf-8")
    code = "".join(re.findall(r"^```python\n(.*?)^```", guide, re.M | re.S)) + TRIAL
    run = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    for words in ("You salute Bo.", "Salute someone.", "Halt!!!", "#-1 MARK MUST BE ONE"):
        assert words in run.stdout
