"""Characters in from files, and sheets out as JSON."""

import re
import secrets
import unicodedata
from pathlib import Path
from typing import TYPE_CHECKING, cast

from commands.character.accounts import Accounts
from commands.core import extensions
from commands.core.call import Call, Refusal
from commands.core.finding import find_fighter
from commands.core.mush import Mush
from commands.core.naming import object_name
from commands.core.registry import command
from commands.hero import hero_view, open_sheet
from commands.npcs.templates import Templates
from mush.combat.templates import Template, key_for
from mush.datafile import DataError
from mush.designer.exported import export
from mush.designer.source import tidy
from mush.game import armoury
from mush.game.starter import create_player
from mush.rules.hero.mode import HeroMode
from mush.rules.hero.rulebook import Rulebook
from mush.rules.hero.sheet import Sheet
from mush.text import Secret, plain, wrap
from mush.world.accounts import LONGEST_NAME, name_problem
from mush.world.objects import Kind, Obj

if TYPE_CHECKING:
    from mush.designer.report import Report

_SUFFIXES = (".hdc", ".json")
_MOST_LISTED = 200


def book_of(game: Mush) -> Rulebook:
    return cast(HeroMode, game.mode).book


def new_password() -> str:
    return secrets.token_urlsafe(12)


def _unaccented(name: str) -> str:
    """So that the login line that is shown can be typed on any client."""
    return unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()


def player_name(game: Mush, written: str) -> str:
    """The name of a player who has it, or else the nearest that a new one may have."""
    if game.world.player_named(written):
        return written
    words = re.findall(r"[\w'.-]+", _unaccented(written.replace("\u2019", "'")))
    return re.sub(r"^[\d_'.-]+", "", "_".join(words))[:LONGEST_NAME].rstrip("_")


def seat(game: Mush, name: str, sheet: Sheet, password_hash: str) -> tuple[Obj, bool]:
    """Give the sheet to the player of that name, made if need be, and say if they are new."""
    name = unicodedata.normalize("NFC", name)
    player = known = game.world.player_named(name)
    if player is None:
        if problem := name_problem(game, name):
            raise DataError(f'"{tidy(name)}" will not do as a name, so give another. {problem}')
        player = create_player(game, name, password_hash)
    elif game.fighters.fight_of(player):
        raise DataError(f"{player.name} is in a fight. Import once it is over")
    extensions.SHEET_WANTED.fire(game, player)
    game.recovery.mend(player)  # Time away heals by the sheet as it was.
    game.fights.edit(player, "sheet", sheet.to_json())
    armoury.equip(game, player)
    account = game.part(Accounts).of(player)  # Or a draft could be approved over the import.
    account.created, account.drafts, account.submitted_at, account.file = True, [], None, ""
    game.part(Accounts).save(player)
    return player, known is None


def template_key(name: str) -> str:
    return key_for(_unaccented(name))


def find_template(game: Mush, name: str) -> Template | None:
    return game.part(Templates).all.get(template_key(name))


def keep_template(game: Mush, name: str, sheet: Sheet, replace: str | None) -> str:
    """Returns its key. `replace` is None to overwrite, or else what to type for that."""
    key, library = template_key(name), game.part(Templates)
    if replace and key in library.all:
        raise DataError(f"there is already a template {key}. Give another name, or add {replace}")
    library.save(Template(key, object_name(name, Kind.THING), "", sheet.to_json()))
    return key


def _listing(folder: Path) -> list[str]:
    try:
        return sorted(file.name for file in folder.iterdir() if file.suffix.lower() in _SUFFIXES)
    except OSError as error:
        raise DataError(f"The import folder, {folder}, cannot be read: {error.strerror}") from None


def _locate(folder: Path, typed: str) -> Path:
    """What is typed only picks from the folder's own listing, so it is never a path."""
    names, wanted = _listing(folder), _folded(typed)
    matches = [name for name in names if wanted in (_folded(name), _folded(Path(name).stem))]
    if typed in names:
        matches = [typed]
    if len(matches) != 1:
        how_many = "more than one" if matches else "no"
        raise DataError(f'The import folder has {how_many} "{tidy(typed)}". @import lists it')
    path = folder / matches[0]
    if not path.is_file() or path.resolve().parent != folder.resolve():
        raise DataError(f"{tidy(path.name)} is not a file that lies in the import folder")
    return path


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def sentence(error: Exception) -> str:
    return f"{error}".rstrip(".") + "." * (not f"{error}".endswith("?"))


def _show_folder(call: Call, folder: Path) -> None:
    def describe() -> str:
        try:
            names = [tidy(name) for name in _listing(folder)]
        except DataError as error:
            return sentence(error)
        more = f", and {len(names) - _MOST_LISTED} more" * (len(names) > _MOST_LISTED)
        return f"In {folder}: {', '.join(names[:_MOST_LISTED]) or 'no .hdc or .json file'}{more}."

    call.later(describe, lambda text: call.show(wrap(text, call.width, "  ")))


@command(
    "@import",
    "[<file>[=<player>]]\n/npc <file>[=<name>]\n/check <file>",
    switches=("npc", "check", "replace"),
    wizard=True,
)
def import_character(call: Call) -> None:
    """Bring in a Hero Designer character (.hdc) or an exported sheet (.json).

    Alone, it lists the import folder, which is the only place that it reads.
    It makes a player and shows their password once; name a player who exists, and it replaces
    their sheet. /npc makes a template for spawning, and /npc/replace overwrites one.
    /check only reports what would be automated, and what a GM would rule on.
      @import/check ann.hdc
      @import ann.hdc=Ann
    """
    game, typed, given = call.game, call.left, tidy(plain(call.right))
    if not game.settings.game.import_folder:
        raise Refusal("This game has no import folder. The setting is game.import_folder.")
    folder, book, password = Path(game.settings.game.import_folder), book_of(game), new_password()
    if not typed:
        _show_folder(call, folder)
        return

    def read() -> tuple["Report", str] | DataError:
        from mush.designer.report import read_character  # Slow to import, and seldom needed.

        try:
            path = _locate(folder, typed)
            return read_character(book, path, tidy(path.name)), game.passwords.hash(password)
        except DataError as error:
            return error

    def finish(result: tuple["Report", str] | DataError) -> None:
        if isinstance(result, DataError):
            call.tell(sentence(result))
            return
        report, hashed = result
        try:
            if "check" in call.switches:
                outcome = "Nothing was changed."
            elif "npc" in call.switches:
                outcome = _as_template(call, report, given)
            else:
                outcome = _as_player(call, report, given, password, hashed)
        except (DataError, Refusal) as error:
            call.tell(sentence(error))
        else:
            call.show(report.lines(call.width))
            if call.session:  # To the connection, so that no listener hears a password.
                game.sessions.write(call.session, outcome)

    call.later(read, finish)


def _as_template(call: Call, report: "Report", given: str) -> str:
    replace = None if "replace" in call.switches else "/replace"
    key = keep_template(call.game, given or report.name, report.playable(), replace)
    call.game.audit(call.actor, key, f"@import: Made the template from {tidy(call.left)}.")
    return f"Made the NPC template {key}."


def _as_player(call: Call, report: "Report", given: str, password: str, hashed: str) -> str:
    game, sheet = call.game, report.playable()
    name = given.removeprefix("*") or player_name(game, report.name)
    if not (given or "replace" in call.switches) and game.world.player_named(name):
        retry = f"@import {tidy(call.left)}={name}"
        raise Refusal(f"There is already a player {name}. To replace their sheet, type: {retry}")
    player, new = seat(game, name, sheet, hashed)
    done = f"Made the player {player.name}" if new else f"Replaced {player.name}'s sheet"
    game.audit(call.actor, player.name, f"@import: {done} from {tidy(call.left)}.")
    if new:
        return Secret(f"{done}. Shown only once:  connect {player.name} {password}")
    if player is not call.actor:
        game.sessions.announce(player, f"{call.actor.name} replaces your sheet. +sheet shows it.")
    return f"{done}."


@command("+export", "[<name>]", harmless=True)
def export_sheet(call: Call) -> None:
    """Your sheet as JSON. Saved in a file, it comes back unchanged through a wizard's @import.

    Staff can name anyone.
    """
    game, subject = call.game, call.actor
    if call.text:
        subject = find_fighter(game, call.actor, call.text, offline=True)
    open_sheet(call, subject)
    call.tell(export(subject.name, hero_view(game, subject).me.derived.sheet))
