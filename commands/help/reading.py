"""Help comes from each command's docstring, the mode's verbs, and the files in `topics`."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from commands.combat.syntax import usage
from commands.core.call import Call, Refusal
from commands.core.registry import PREFIXES, Command, all_commands, command
from mush.engine.fight import Takes, Verb
from mush.names import suggestion, which
from mush.text import heading, listed, paint, table, wrap


@cache
def topics() -> Mapping[str, str]:
    return {
        file.name.removesuffix(".md"): file.read_text(encoding="utf-8").strip()
        for file in files("commands.help").joinpath("topics").iterdir()
        if file.name.endswith(".md")
    }


@command("help", "[<command or topic>]", aliases=("+help", "@help"), harmless=True)
def read_help(call: Call) -> None:
    """Read about a command or a topic. help commands lists every command."""
    verbs = call.game.referee.mode.verbs
    names = ["commands", *topics(), *all_commands(), *verbs]
    name = _resolve(call.text.lower().partition("/")[0] or "start", names)
    if name == "commands":
        body = _index(call)
    elif name in topics():
        body = _flowed(topics()[name], call.width)
    elif name in all_commands():
        body = _about_command(all_commands()[name], call.width)
    else:
        body = _about_verb(verbs[name], call.width)
    call.show([heading(f"help {name}", call.width), *body, heading("", call.width)])


def _resolve(wanted: str, names: list[str]) -> str:
    for spelling in (wanted, f"+{wanted}", f"@{wanted}", PREFIXES.get(wanted)):
        if spelling in names:
            return spelling
    found = sorted(
        {name for name in names if wanted in (name[: len(wanted)], name[1:][: len(wanted)])}
    )
    if len(found) > 1:
        raise which(found)
    if not found:
        hint = suggestion(wanted, names) or " Try: help commands"
        raise Refusal(f'There is no help on "{wanted[:40]}".{hint}')
    return found[0]


def _flowed(text: str, width: int) -> list[str]:
    """Paragraphs are filled to the window. Indented lines are kept as they are."""
    lines: list[str] = []
    for paragraph in text.split("\n\n"):
        prose: list[str] = []
        for line in [*paragraph.split("\n"), " "]:
            if line.startswith(" "):
                lines += wrap(" ".join(prose), width) if prose else []
                lines.append(line.rstrip())
                prose = []
            else:
                prose.append(line)
    return lines[:-1]


def _about_command(about: Command, width: int) -> list[str]:
    lines = [*(paint(form, "bold") for form in about.forms), "", *_flowed(about.help, width)]
    notes = ["For wizards only."] * about.wizard
    if about.aliases:
        notes.append(f"Also typed as {listed(about.aliases, 'or')}.")
    return [*lines, "", " ".join(notes)] if notes else lines


def _about_verb(verb: Verb, width: int) -> list[str]:
    text = verb.summary
    if verb.takes is Takes.OPPONENT:
        text += (
            " With no name it goes at your target; naming someone else first spends a Phase on"
            f" TARGET. {verb.name.upper()}/REPEAT makes it your standing order."
        )
    if verb.aliases:
        text += f" Also typed as {listed((alias.upper() for alias in verb.aliases), 'or')}."
    return [paint(usage(verb), "bold"), "", *wrap(text, width), "", "See also: help orders"]


def _index(call: Call) -> list[str]:
    families: dict[str, dict[str, None]] = {}
    for found in all_commands().values():
        if call.actor.is_wizard or not found.wizard:
            families.setdefault(found.family, {})[found.name] = None
    families["orders"] = {v.name.upper(): None for v in call.game.referee.mode.verbs.values()}
    families["topics"] = dict.fromkeys(topics())
    rows = [(paint(name, "bold"), " ".join(sorted(words))) for name, words in families.items()]
    return table([], rows, max_width=call.width)
