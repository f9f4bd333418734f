"""What the character commands do for a rule set that is played in missions."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from commands.character import spending
from commands.core.call import Call, Refusal, refusing
from commands.core.staff import require_impartial
from commands.hero import open_sheet
from mush.combat.careers import keep_sheet, notice, sheet_of
from mush.engine.career import Career, Section
from mush.engine.fight import Mode
from mush.engine.inputs import MODE, Json
from mush.modes import MODE_NAMES
from mush.text import heading, paint, plain, table, wrap
from mush.world.objects import Obj

if TYPE_CHECKING:
    from commands.core.mush import Mush

_LONGEST_CHOICE = 200


class Rules(NamedTuple):
    mode: Mode
    career: Career


def mode_here(game: "Mush", obj: Obj) -> Mode:
    """That of the mission that they are in, or of their room, or else the world's own."""
    mode, room = game.fighters.mode_around(obj), game.world.get(obj.location)
    if mode is game.mode and room and (name := room.data.get(MODE)) in MODE_NAMES:
        return game.mode_named(name)
    return mode


def meant(call: Call) -> Rules | None:
    """By a switch that names a mode, or else by the room. None for the world's own sheets."""
    named = call.switches.intersection(MODE_NAMES)
    if len(named) > 1:
        raise Refusal("Name one rule set at a time.")
    mode = call.game.mode_named(min(named)) if named else mode_here(call.game, call.actor)
    return None if mode.career is None else Rules(mode, mode.career)


def nearest(game: "Mush", obj: Obj, name: str = "") -> Rules | None:
    """The named mode's; or else the room's if it has a career, or the first that does."""
    for each in (name,) if name else (mode_here(game, obj).name, *MODE_NAMES):
        if each in MODE_NAMES and (mode := game.mode_named(each)).career is not None:
            return Rules(mode, mode.career)
    return None


def in_mission(game: "Mush", player: Obj) -> bool:
    return game.fighters.seated(player) is not None


explained = partial(refusing, ValueError)


def show_sheet(call: Call, rules: Rules) -> None:
    player = _subject(call, "sheet")
    sheet = sheet_of(call.game, player, rules.mode)
    with explained():
        sections, progress = rules.career.describe(sheet), rules.career.progress(sheet)
    lacking = notice(call.game, player, rules.mode, "This")
    _show(call, f"{player.name}: {rules.mode.name}", sections, progress, *filter(None, [lacking]))


def show_progress(call: Call, rules: Rules) -> None:
    player = _subject(call, "experience")
    with explained():
        progress = rules.career.progress(sheet_of(call.game, player, rules.mode))
    call.tell(f"{player.name}, {rules.mode.name}: {progress}")


def chargen(call: Call, rules: Rules) -> None:
    switch, text = spending.one_switch(call), plain(call.text).strip()
    if switch == "list" or not (switch or text):
        _show_choices(call, rules, text)
    elif switch == "reset" and not text:
        _choose(call, rules, "reset", "")
    elif switch == "drop" and text.lower() == "missing":
        _drop_missing(call, rules)
    elif switch == "drop" and text:
        _choose(call, rules, text, "none")
    elif switch in ("reset", "drop"):
        raise call.misused()
    elif switch:
        raise Refusal(
            f"A {rules.mode.name} sheet has no /{switch}: each change takes effect at once, and"
            f" the sheet is always fit to play. See: +chargen/{rules.mode.name}"
        )
    else:
        _choose(call, rules, *_choice(text))


def buy(call: Call, rules: Rules) -> None:
    switch, text = spending.one_switch(call), plain(call.text).strip()
    if switch == "list" or not text:
        _show_choices(call, rules, text)
        return
    what, value = _choice(text)
    if value.startswith("-"):
        raise Refusal("Buy at least 1.")
    _choose(call, rules, what, f"+{value}" if value.isdecimal() else value, switch == "preview")


def set_value(call: Call, rules: Rules, name: str, what: str, value: str) -> None:
    player = spending.find_player(call, name)
    require_impartial(call, player)
    old = _changeable(call, rules, player)
    with explained():
        new = rules.career.choose(old, what[:_LONGEST_CHOICE], value[:_LONGEST_CHOICE], free=True)
        _decree(call, rules, player, new, _changes(rules.career, old, new))


def award(call: Call, rules: Rules, player: Obj, amount: int, reason: str) -> None:
    old = _changeable(call, rules, player)
    with explained():
        new = rules.career.award(old, amount)
        news = f"{amount:+} experience ({reason}). {rules.career.progress(new)}"
    _decree(call, rules, player, new, news)


def _decree(call: Call, rules: Rules, player: Obj, sheet: Json, news: str) -> None:
    keep_sheet(call.game, player, rules.mode, sheet)
    change = f"{rules.mode.name} sheet: {news}"
    call.game.audit(call.actor, player.name, f"{call.command.name}: {player.name}'s {change}")
    call.tell(f"{player.name}'s {change}")
    if player is not call.actor:
        call.game.sessions.announce(player, f"{call.actor.name} changes your {change}")


def _subject(call: Call, what: str) -> Obj:
    player = spending.find_player(call, call.text.strip() or "me")
    open_sheet(call, player)
    return player


def _choice(text: str) -> tuple[str, str]:
    """`what=value`, or `what` and a number."""
    if len(text) > _LONGEST_CHOICE:
        raise Refusal("That is too long to be a choice.")
    what, equals, value = text.partition("=")
    start, _, last = text.rpartition(" ")
    if not equals and start and last.lstrip("+-").isdecimal():
        what, value = start, last
    return what.strip(), value.strip()


def _changeable(call: Call, rules: Rules, player: Obj) -> Json:
    if in_mission(call.game, player):
        who = "You are" if player is call.actor else f"{player.name} is"
        raise Refusal(f"{who} in a mission. A sheet can change again when it is over.")
    return sheet_of(call.game, player, rules.mode)


def _choose(call: Call, rules: Rules, what: str, value: str, preview: bool = False) -> None:
    old = _changeable(call, rules, call.actor)
    with explained():
        new = rules.career.choose(old, what, value)
        news = f"{_changes(rules.career, old, new)}\n{rules.career.progress(new)}"
    if preview:
        call.tell(f"It would give: {news}")
    else:
        keep_sheet(call.game, call.actor, rules.mode, new)
        call.tell(news)


def _drop_missing(call: Call, rules: Rules) -> None:
    old = _changeable(call, rules, call.actor)
    if not rules.career.missing(old):
        raise Refusal("The game's data has everything that is on your sheet.")
    keep_sheet(call.game, call.actor, rules.mode, new := rules.career.usable(old))
    call.tell(_changes(rules.career, old, new))


def _changes(career: Career, old: Json, new: Json) -> str:
    """What the new sheet shows and the old one did not, or else what has gone."""
    still = career.missing(new)
    given_up = "; ".join(what for what in career.missing(old) if what not in still)
    ending = f" Given up: {given_up}." if given_up else ""
    before, after = (
        [cell for section in career.describe(sheet) for row in section.rows for cell in row]
        for sheet in (old, new)
    )
    if came := [cell for cell in after if cell not in before]:
        return "; ".join(cell for cell in came if not cell.endswith(".")) + f".{ending}"
    gone = [cell for cell in before if cell not in after]
    return f"Gone: {'; '.join(gone)}.{ending}" if gone else ending.strip() or "No change."


def _show_choices(call: Call, rules: Rules, topic: str) -> None:
    sheet, name = sheet_of(call.game, call.actor, rules.mode), rules.mode.name
    with explained():
        sections = rules.career.choices(sheet, topic[:_LONGEST_CHOICE])
        progress = rules.career.progress(sheet)
    switch = "" if mode_here(call.game, call.actor) is rules.mode else f"/{name}"
    hint = f"+chargen{switch} <choice>, +chargen{switch}/list <list>, +sheet{switch}"
    _show(call, f"{name}: {'lists' if topic else 'your choices'}", sections, progress, hint)


def _show(call: Call, title: str, sections: Sequence[Section], *notes: str) -> None:
    lines = [heading(title, call.width)]
    for section in sections:
        lines += [paint(section.title, "bold")] if section.title else []
        lines += [*table([], section.rows, max_width=call.width), ""]
    lines += [line for note in notes for line in wrap(note, call.width)]
    call.show([*lines, heading("", call.width)])
