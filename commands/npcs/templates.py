"""The game's NPC templates."""

from functools import cached_property

import attrs

from commands.core import extensions
from commands.core.call import Call, Refusal
from commands.core.finding import find_fighter
from commands.core.mush import Mush
from commands.core.registry import command
from commands.hero import hero_view, open_sheet
from mush import tasks
from mush.combat import templates
from mush.combat.templates import Template
from mush.names import pick
from mush.rules.hero.sheet import Sheet
from mush.rules.hero.wording import title_of
from mush.text import heading, plain, table, wrap
from mush.world import attributes, permissions
from mush.world.duties import Duty
from mush.world.objects import Kind, Obj
from mush.world.saved import Contents

_KEPT_FLAGS = frozenset(("AUDIBLE", "MONITOR", "PUPPET"))  # Those that a script needs, to hear.
_NOT_KEPT = ("DESCRIBE", "FOLLOWERS", "FOLLOWING", "SEMAPHORE")


@extensions.part
class Templates:
    """A stored template hides a data file's of the same key."""

    def __init__(self, game: Mush, contents: Contents) -> None:
        self._game = game
        self._own = templates.own_templates(game.mode, game.fighters.styles, game.data_folder)
        self.stored = templates.stored_templates(contents)

    @cached_property
    def shipped(self) -> dict[str, Template]:
        """Those of the data files. Only the game's own are read at launch, to report mistakes."""
        mode, styles = self._game.mode, self._game.fighters.styles
        return tasks.aside(lambda: templates.over_shipped(mode, styles, self._own))

    @property
    def all(self) -> dict[str, Template]:
        return self.shipped | self.stored

    def find(self, text: str) -> Template:
        known = self.all
        return known[pick(text, {key: (key, t.name) for key, t in known.items()}, "template")]

    def save(self, template: Template) -> None:
        self.stored[template.key] = template
        templates.store(self._game.world.changes, template)

    def delete(self, key: str) -> None:
        del self.stored[key]
        templates.erase(self._game.world.changes, key)


@command(
    "@template",
    "\n<template>\n/save <key>=<fighter>\n/replace <key>=<fighter>\n/delete <key>",
    aliases=("@templates",),
    switches=("list", "show", "save", "replace", "delete"),
    duty=Duty.NPCS,
)
def template(call: Call) -> None:
    """List the templates that @spawn uses, or show one.

    /save makes one from any fighter's name, description, sheet and bot style, and a thing's
    attributes. /replace does so over one that exists. /delete drops a saved one. NPCs already
    spawned do not change.
      @template/save captain=Trooper 1
    """
    if call.switches & {"replace", "delete"} and not call.actor.is_wizard:
        raise Refusal("Only a wizard can change a template, since players' powers may summon it.")
    if call.switches & {"save", "replace"}:
        _save(call)
    elif "delete" in call.switches:
        _delete(call)
    elif call.left:
        _show(call, call.game.part(Templates).find(call.left))
    else:
        library = call.game.part(Templates)
        rows = [
            (key, t.name, t.sheet["species"], t.bot or "none", "saved" * (key in library.stored))
            for key, t in sorted(library.all.items())
        ]
        call.show(table(["Template", "Name", "Species", "Bot", ""], rows, max_width=call.width))


def _show(call: Call, shown: Template) -> None:
    sheet = Sheet.from_json(shown.sheet)
    abilities = {**sheet.learned, **sheet.grants}
    rows = [
        ("Species:", sheet.species),
        ("Bot:", shown.bot or "none"),
        ("Stats:", ", ".join(f"{stat.value} {value}" for stat, value in sheet.stats.items())),
        ("Extras:", ", ".join(f"{k.upper()} {n}" for k, n in abilities.items()) or "none"),
    ]
    if shown.attributes:
        rows.append(("Script:", ", ".join(sorted(shown.attributes))))
    if sheet.purchases:
        rows.append(("Bought:", ", ".join(map(title_of, sheet.purchases))))
    lines = [heading(f"{shown.name} ({shown.key})", call.width)]
    lines += wrap(shown.description, call.width)
    for label, text in rows:
        lines += wrap(f"{label:<9}{text}", call.width, " " * 9)
    call.show([*lines, heading("", call.width)])


def _save(call: Call) -> None:
    game, library = call.game, call.game.part(Templates)
    key, name = call.sides()
    model = find_fighter(game, call.actor, name, offline=True)
    open_sheet(call, model)
    character = game.fighters.character(model)
    stem, _, number = model.title.rpartition(" ")
    try:
        made = Template(
            key.lower(),
            plain(stem if character.spawned and number.isdigit() else model.title),
            attributes.value(game.world, model, "DESCRIBE") or "",
            hero_view(game, model).me.derived.sheet.to_json(),
        )
    except ValueError as error:
        raise Refusal(str(error)) from error
    if made.key in library.all and "replace" not in call.switches:
        raise Refusal(f"There is already a template {made.key}. @template/replace overwrites it.")
    if model.kind is not Kind.PLAYER:
        flags, script = sorted(_KEPT_FLAGS & model.flags), _script(call, model)
        made = attrs.evolve(made, bot=character.bot, attributes=script, flags=flags)
    library.save(made)
    _done(call, made.key, f"Saved {model.name} as the template {made.key}.")


def _script(call: Call, model: Obj) -> dict[str, tuple[str, list[str] | None]]:
    """Its own and inherited attributes, as far as they may be read and copied."""
    return {
        name: (found[1].value, sorted(found[1].flags))
        for name, found in attributes.inherited(call.game.world, model).items()
        if name not in _NOT_KEPT and "no_clone" not in found[1].flags
        if permissions.can_read(call.game, call.actor, model, name, found)
    }


def _delete(call: Call) -> None:
    library, key = call.game.part(Templates), call.left.lower()
    if not key:
        raise call.misused()
    if key not in library.all:
        raise Refusal(f'There is no template "{key[:40]}". Type its whole key.')
    if key not in library.stored:
        raise Refusal(f"{key} comes from a data file, so it cannot be deleted here.")
    library.delete(key)
    back = " The data file's is back in use." * (key in library.shipped)
    _done(call, key, f"Deleted the template {key}.{back}")


def _done(call: Call, key: str, change: str) -> None:
    call.game.audit(call.actor, key, f"{call.command.name}: {change}")
    call.tell(change)
