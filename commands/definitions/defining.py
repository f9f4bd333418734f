"""Defining powers, weapons, maneuvers, skills and species in a running game."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import attrs

from commands.character.accounts import Accounts
from commands.core.call import Call, Refusal
from commands.core.registry import command
from commands.definitions import files as defining_files
from commands.definitions.fields import with_fields
from commands.definitions.store import Defined
from mush.datafile import DataError
from mush.engine.inputs import Json
from mush.engine.order_syntax import is_reserved
from mush.names import pick, suggestion
from mush.rules.hero.catalog import Species
from mush.rules.hero.costs import Pricing
from mush.rules.hero.describe import describe, effect_help, modifier_help
from mush.rules.hero.entries import as_written, read_entry
from mush.rules.hero.pricing.entries import entry_price
from mush.rules.hero.rulebook import DEFINED, KINDS, SPECIES, Rulebook, load_rulebook
from mush.rules.hero.tables import Rules
from mush.text import listed, plain, table

MOST_OF_A_KIND = 500
_MOST_NAMED = 8
_SINGULAR = {kind: shape.__name__.lower() for kind, shape in KINDS.items()}


@contextmanager
def unchanged_on_error() -> Iterator[None]:
    try:
        yield
    except DataError as error:
        raise Refusal(f"{error}\nNothing has changed.") from error


@command(
    "@define",
    "<kind> <key>=<field>=<value> ...\n/copy <new key>=<key> [<field>=<value> ...]\n"
    "/list [<kind>]\n/show <key>\n/delete <key>\n/export [<key>]\n/effects",
    switches=("copy", "list", "show", "delete", "export", "effects"),
    wizard=True,
)
def define(call: Call) -> None:
    """Define a power, weapon, maneuver, skill or species. It works at once, and is kept.

    If the key exists, only the fields that you give change; an empty value unsets one. The text
    is not evaluated. /export moves definitions into the data folder, or with no folder shows them.
      @define power bolt=label=fire bolt effect=blast amount=5 level=8
      @define power bolt=armor_piercing=yes charges=6
      @define weapon axe=points=25 settings=cut:killing
      @define species giant=STR=18 grants.mentaldefense=3
      @define/copy sword=knife points=25

    Fields. Every kind has a label; all but weapons and species, a cost in points.
      power     effect, amount (points a level), level, against, ranged, ocv,
                the effect's own fields, modifiers
      weapon    points, settings (<word>:normal, killing or mental), ranged,
                against (physical or energy), ocv, adjustable, modifiers
      maneuver  effect, ocv, dcv, strength_times, strength_plus, delayed,
                everyone, elements, range_levels, metres_per_class,
                metres_per_ocv, recoil
      skill     covers: hand, ranged, mental, martial, all, defence, first_aid,
                or some, with attacks, defends, use and unlevelled
      species   description, height (feet), stats or STR and the rest,
                grants (<key>:<level>)

    /effects lists the effects of powers, such as blast and armor, and the modifiers, such as
    charges=6. A maneuver's effects: strike, block, dodge, grab, escape, disarm, bind, shove,
    trip, dive.
    """
    chosen = [switch for switch in _SWITCHES if switch in call.switches]
    if len(chosen) > 1:
        raise call.misused()
    with unchanged_on_error():
        (_SWITCHES[chosen[0]] if chosen else _set)(call, plain(call.raw).strip())


def _kind(word: str) -> str:
    return pick(word, {kind: (name, kind) for kind, name in _SINGULAR.items()}, "kind of entry")


def _find(call: Call, text: str) -> tuple[str, str]:
    """A key, after its kind if a species shares it."""
    defined, words = call.game.part(Defined), text.lower().split()
    if len(words) not in (1, 2):
        raise call.misused()
    key, kinds = words[-1], [_kind(words[0])] if len(words) == 2 else list(KINDS)
    found = [kind for kind in kinds if defined.entry(kind, key) is not None]
    if not found:
        hint = suggestion(key, (known for kind in kinds for known in defined.book.entries(kind)))
        raise Refusal(f'There is no entry "{key[:40]}".{hint}')
    if len(found) > 1:
        raise Refusal(f"Say which: {listed((f'{_SINGULAR[k]} {key}' for k in found), 'or')}.")
    return found[0], key


def _summary(book: Rulebook, kind: str, key: str) -> str:
    if (entry := book.entries(kind).get(key)) is None:
        return "not in use, as it does not fit the data files (see @missing)"
    if isinstance(entry, Species):
        grants = [f"{name.upper()} {level}" for name, level in entry.grants.items()]
        return ", ".join([*(f"{stat} {value}" for stat, value in entry.stats.items()), *grants])
    return describe(book, key)


def _price(book: Rulebook, kind: str, key: str) -> list[str]:
    """A line on what it costs in the game's edition. A species has none."""
    if kind == SPECIES or key not in book.entries(kind):
        return []
    edition = 6 if book.options.rules is Rules.SIXTH else 5
    return [f"Price: {entry_price(book, key, edition=edition)}."]


def some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], *[f"{more} more"] * (more > 0)])


def report(call: Call, subject: str, change: str) -> None:
    call.game.audit(call.actor, subject, f"{call.command.name}: {change}")
    call.tell(change)


def _set(call: Call, text: str) -> None:
    left, _, fields = text.partition("=")
    if len(words := left.lower().split()) != 2 or not fields.strip():
        raise call.misused()
    kind, key, book = _kind(words[0]), words[1][:40], call.game.part(Defined).book
    start: Json = {"label": key.replace("_", " ")}
    if (known := call.game.part(Defined).entry(kind, key)) is not None:
        start = known
    elif kind == SPECIES:
        usual = as_written(book.species[book.tables.default_species.lower()])
        start = {"label": start["label"].title(), "stats": usual["stats"]}
    _store(call, kind, key, with_fields(kind, start, fields))


def _copy(call: Call, text: str) -> None:
    left, _, right = text.partition("=")
    original, _, fields = right.strip().partition(" ")
    if len(words := left.lower().split()) not in (1, 2):
        raise call.misused()
    defined, key = call.game.part(Defined), words[-1][:40]
    kind, original = _find(call, " ".join([*words[:-1], original]))
    if defined.entry(kind, key) is not None:
        raise Refusal(f"There is already a {_SINGULAR[kind]} {key.upper()}.")
    label = key.replace("_", " ")
    start = dict(defined.entry(kind, original) or {})
    start["label"] = label.title() if kind == SPECIES else label
    _store(call, kind, key, with_fields(kind, start, fields))


def check_new_keys(call: Call, book: Rulebook) -> None:
    old = call.game.part(Defined).book
    for key in sorted(book.grantable.keys() - old.grantable.keys()):
        if key in call.game.commands or is_reserved(call.game.mode, key):
            raise DataError(f"{key}: this is the name of a command; choose another")
        if key in book.powers and key in (*book.tables.locations, *book.tables.regions):
            raise DataError(f"{key}: this is the name of a placed shot; choose another")


def _store(call: Call, kind: str, key: str, entry: Json) -> None:
    defined = call.game.part(Defined)
    old, own = defined.entry(kind, key), {**defined.entries[kind], key: entry}
    if len(own) > MOST_OF_A_KIND:
        raise Refusal(f"At most {MOST_OF_A_KIND} {kind} can be defined. Export or delete some.")
    entries = {**defined.entries, kind: own}
    book = defined.book_with(entries)
    check_new_keys(call, book)
    own[key] = as_written(read_entry(entry, KINDS[kind], DEFINED, key))
    if old == own[key]:
        raise Refusal(f"{key.upper()} is like that already.")
    change = f"{'Changed' if old else 'Defined'} the {_SINGULAR[kind]} {key.upper()}"
    report(call, key, f"{change}: {_summary(book, kind, key)}.")
    for line in _price(book, kind, key):
        call.tell(line)
    if old and kind == SPECIES:
        call.tell("Its present members keep their characteristics; @species sets them anew.")
    if kind == SPECIES and (closed := Pricing(book, call.game.part(Accounts).building).closed(key)):
        call.tell(closed)
    defined.install(book, entries)


def _list(call: Call, text: str) -> None:
    defined = call.game.part(Defined)
    rows = [
        (_SINGULAR[kind], key.upper(), _summary(defined.book, kind, key))
        for kind in ([_kind(text)] if text else KINDS)
        for key in sorted(defined.entries[kind])
    ]
    if not rows:
        raise Refusal("No such definition is stored in the game. See: help @define")
    call.show(table(["Kind", "Key", ""], rows, max_width=call.width))


def _effects(call: Call, text: str) -> None:
    if text:
        raise call.misused()
    effects = table(["Effect", ""], list(effect_help()), max_width=call.width)
    modifiers = table(["Modifier", ""], list(modifier_help()), max_width=call.width)
    call.show([*effects, "", *modifiers])


def _show(call: Call, text: str) -> None:
    defined, (kind, key) = call.game.part(Defined), _find(call, text)
    origin = "defined in the game" if key in defined.entries[kind] else "from the data files"
    lines = [f"The {_SINGULAR[kind]} {key.upper()}, {origin}: {_summary(defined.book, kind, key)}."]
    lines += _price(defined.book, kind, key)
    lines += defining_files.as_toml({key: defined.entry(kind, key) or {}}).splitlines()
    users = defined.users(kind, key)
    call.show([*lines, f"In use: {some(users)}."] if users else lines)


def _find_defined(call: Call, text: str) -> tuple[str, str]:
    kind, key = _find(call, text)
    if key not in call.game.part(Defined).entries[kind]:
        raise Refusal(f"{key.upper()} comes from the data files. Edit it there, then @reload.")
    return kind, key


def _delete(call: Call, text: str) -> None:
    defined, (kind, key) = call.game.part(Defined), _find_defined(call, text)
    in_files = key in (defined.book.files or defined.book).entries(kind)
    if not in_files and key in defined.book.entries(kind) and (users := defined.users(kind, key)):
        remedy = "Give them another @species" if kind == SPECIES else "Take it from them"
        raise Refusal(f"{key.upper()} is in use: {some(users)}. {remedy} first.")
    entries = {
        **defined.entries,
        kind: {k: e for k, e in defined.entries[kind].items() if k != key},
    }
    book = defined.book_with(entries)
    if in_files:
        report(call, key, f"{key.upper()} is as in the data files: {_summary(book, kind, key)}.")
    else:
        report(call, key, f"Deleted the {_SINGULAR[kind]} {key.upper()}.")
    defined.install(book, entries)


def existing_folder(call: Call) -> Path | None:
    if not (name := call.game.settings.game.data_folder):
        return None
    if not Path(name).is_dir():
        raise DataError(f"game.data_folder: there is no folder {name}")
    return Path(name)


def _export(call: Call, text: str) -> None:
    defined = call.game.part(Defined)
    book, going = defined.book, defined.entries
    if text:
        kind, key = _find_defined(call, text)
        needed = [*map(str.lower, going[kind][key].get("grants", ()))] if kind == SPECIES else [key]
        going = {k: {n: own[n] for n in needed if n in own} for k, own in going.items()}
        going[SPECIES] = {key: defined.entries[kind][key]} if kind == SPECIES else {}
    if not (going := {kind: own for kind, own in going.items() if own}):
        raise Refusal("No definition is stored in the game. See: help @define")
    if (folder := existing_folder(call)) is None:
        call.tell("game.data_folder is not set, so nothing is written. The files would hold:")
        for kind, own in going.items():
            name, lines = defining_files.file_name(kind), defining_files.as_toml(own).splitlines()
            call.show([f"# {name}", *lines, ""])
        return
    for misfit in load_rulebook(book.options, folder).with_definitions(going).misfits:
        raise DataError(misfit.problem)  # In a file, it would stop the next launch.
    defining_files.write(folder, going)
    staying = {
        kind: {key: entry for key, entry in own.items() if key not in going.get(kind, ())}
        for kind, own in defined.entries.items()
    }
    files = attrs.evolve(book.with_definitions(going), files=None, misfits=())
    defined.install(files.with_definitions(staying), staying)
    for kind, own in going.items():
        keys = some([key.upper() for key in own])
        report(call, kind, f"Moved {keys} to {defining_files.file_name(kind)} in the data folder.")


_SWITCHES = {
    "copy": _copy,
    "list": _list,
    "show": _show,
    "delete": _delete,
    "export": _export,
    "effects": _effects,
}
