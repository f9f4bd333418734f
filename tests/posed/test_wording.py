"""Everything that a round can say has words."""

import re
from pathlib import Path

from mush.display.narration import Narrator
from mush.engine.events import Event
from mush.rules.hero.posed import events

WORDINGS = Narrator.load("hero").wordings


def test_every_event_is_worded():
    kinds = [k for k in vars(events).values() if isinstance(k, type) and issubclass(k, Event)]
    worded = {key.partition(".")[0] for key in WORDINGS}
    assert {kind.type for kind in kinds if kind is not Event} <= worded


def test_every_refusal_is_worded():
    source = "".join(path.read_text() for path in Path(events.__file__).parent.glob("*.py"))
    lines = re.findall(r"(?:return|reason =|TARGET_DOWN =).*", source)
    reasons = {word for line in lines for word in re.findall(r'"([a-z]+_[a-z_]+)"', line)}
    assert len(reasons) > 12
    assert {f"refused.{reason}" for reason in reasons} <= WORDINGS.keys()
