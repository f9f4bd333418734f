"""The /text, /html and /scenario switches of +combat/log."""

import hashlib
import os
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from commands.core.call import Call, Refusal
from mush.display.narration import Narrator
from mush.engine.history import FightHistory
from mush.engine.inputs import FighterId
from mush.game.game import Game
from mush.modes import mode_from_data
from mush.private_files import FOLDER_MODE, write_private
from mush.reports.page import as_html
from mush.reports.scenario import as_scenario
from mush.reports.text import as_text
from mush.world.duties import Duty, may

_SUFFIXES = {"text": "txt", "html": "html", "scenario": "toml"}
KINDS = tuple(_SUFFIXES)


def narrators(game: Game) -> Callable[[FightHistory], Narrator]:
    """Finds a fight's wording, in any thread."""
    usual, compatible_modes, folder = (
        game.presenter.narrator,
        game.mode.compatible_modes,
        game.data_folder,
    )

    def narrator_for(history: FightHistory) -> Narrator:
        input_log = history.input_log
        if input_log.mode in compatible_modes:
            return usual
        return Narrator.load(
            mode_from_data(input_log.mode, history.data[input_log.data]).rules, folder
        )

    return narrator_for


def export(call: Call, history: FightHistory, kind: str, mine: Sequence[FighterId]) -> None:
    """A GM gets a file. A player may be shown the text, as their own fighters could know it."""
    game, narrator_for = call.game, narrators(call.game)
    if not may(call.actor, Duty.FIGHTS):
        if kind != "text":
            raise Refusal(f"Only a GM can use /{kind}. /text shows you a fight of your own.")
        call.later(lambda: as_text(history, mine, narrator_for(history)).rstrip(), call.tell)
        return
    if not game.settings.game.export_folder:
        raise Refusal("This game has no export folder. The setting is game.export_folder.")
    folder = Path(game.settings.game.export_folder)
    writers: dict[str, Callable[[], str]] = {
        "text": lambda: as_text(history, narrator=narrator_for(history)),
        "html": lambda: as_html(history, narrator_for(history)),
        "scenario": lambda: as_scenario(history),
    }

    def work() -> Path | OSError:
        content = writers[kind]().encode(errors="replace")
        # Named for its content, so that it replaces no other export, and asking twice adds none.
        name = f"fight-{history.number}-{hashlib.sha256(content).hexdigest()[:8]}"
        try:
            return _write(folder / f"{name}.{_SUFFIXES[kind]}", content)
        except OSError as error:
            return error

    def then(path: Path | OSError) -> None:
        if isinstance(path, OSError):
            call.tell(f"Nothing was written to {folder}: {path.strerror or path}.")
        else:
            game.audit(call.actor, f"fight {history.number}", f"exported to {path.name}")
            call.tell(f"Fight {history.number} is written to {path}.")

    call.later(work, then)


def _write(path: Path, content: bytes) -> Path:
    """The file is whole, or it is not there. It hides nothing, so it is private."""
    path.parent.mkdir(FOLDER_MODE, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        draft = Path(scratch, path.name)
        write_private(draft, content)
        os.replace(draft, path)
    return path
