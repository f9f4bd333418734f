"""The /text, /html and /scenario switches of +combat/log."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from pathlib import Path

from commands.core.call import Call, Refusal
from mush.engine.chronicle import Chronicle
from mush.reports.page import as_html
from mush.reports.scenario import as_scenario
from mush.reports.text import as_text
from mush.world import permissions
from mush.world.objects import CREATED

_SUFFIXES = {"text": "txt", "html": "html", "scenario": "toml"}
KINDS = tuple(_SUFFIXES)


def export(call: Call, chronicle: Chronicle, kind: str) -> None:
    """A GM gets a file. A fighter may be shown the text, as they could know it."""
    game = call.game
    narrator = game.herald.narrator if chronicle.record.mode == game.referee.mode.name else None
    if not permissions.has_power(call.actor, "GM"):
        if kind != "text":
            raise Refusal(f"Only a GM can use /{kind}. /text shows you a fight of your own.")
        # Whoever was created after the fight only has the dbref of someone who was in it.
        newer = chronicle.ended and call.actor.data.get(CREATED, 0) > chronicle.ended
        if (viewer := call.actor.ref) not in chronicle.names or newer:
            raise Refusal("You were not in that fight.")
        call.later(lambda: as_text(chronicle, viewer, narrator).rstrip(), call.tell)
        return
    if not game.settings.game.export_folder:
        raise Refusal("This game has no export folder. The setting is game.export_folder.")
    folder = Path(game.settings.game.export_folder)
    writers: dict[str, Callable[[], str]] = {
        "text": lambda: as_text(chronicle, narrator=narrator),
        "html": lambda: as_html(chronicle, narrator),
        "scenario": lambda: as_scenario(chronicle),
    }

    def work() -> Path | OSError:
        content = writers[kind]().encode(errors="replace")
        # Named for its content, so that it replaces no other export, and asking twice adds none.
        name = f"fight-{chronicle.number}-{hashlib.sha256(content).hexdigest()[:8]}"
        try:
            return _write(folder / f"{name}.{_SUFFIXES[kind]}", content)
        except OSError as error:
            return error

    def then(path: Path | OSError) -> None:
        if isinstance(path, OSError):
            call.tell(f"Nothing was written to {folder}: {path.strerror or path}.")
        else:
            game.audit(call.actor, f"fight {chronicle.number}", f"exported to {path.name}")
            call.tell(f"Fight {chronicle.number} is written to {path}.")

    call.later(work, then)


def _write(path: Path, content: bytes) -> Path:
    """The file is whole, or it is not there."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        draft = Path(scratch, path.name)
        draft.write_bytes(content)
        os.replace(draft, path)
    return path
