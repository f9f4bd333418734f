"""Lines for every command, made from its usage, with arguments that do not always fit."""

import re

_PLACEHOLDER = re.compile(r"<([^<>]*)>")
_OPTIONAL = re.compile(r"\[([^\[\]]*)\]")
ODD = ["", "0", "-1", "99999999999", "#-1", "#99999", "*", "é山", "a b=c/d", "%r", "[", "x" * 300]
_BY_WORD = {
    "player|name|who|fighter|npc|victim|owner|target": [
        "Ann",
        "Bo",
        "me",
        "*Bo",
        "Dummy",
        "Wizard",
    ],
    "object|thing|parent|zone": ["me", "here", "Box", "Bo", "#0"],
    "room|place|destination": ["here", "#0", "#2"],
    "exit": ["out", "arena"],
    "number|count|amount|times|many|fight|level|seconds|page|points|size": ["1", "2", "10"],
    "attribute|pattern": ["NOTE", "DESC", "N*"],
    "channel|board": ["Chat", "1"],
    "tile": ["K-13", "B-2", "M-13"],
    "flag": ["DARK", "!DARK", "SAFE"],
    "key": ["me", "#1"],
    "actions|command|code": ["think hi", "say hi"],
}
_ANY = ["hello", "1", "me", "strike", "STR", "ruins", "human", "on"]


def _argument(random, name):
    if random.random() < 0.12:
        return random.choice(ODD)
    fitting = (words for key, words in _BY_WORD.items() if re.search(key, name))
    return random.choice(next(fitting, _ANY))


def line_for(random, form):
    form = form.replace("...", "")
    while _OPTIONAL.search(form):
        form = _OPTIONAL.sub(lambda found: random.choice(["", *found[1].split("|")]), form)
    return _PLACEHOLDER.sub(lambda found: _argument(random, found[1]), form).strip()


def forms_of(game):
    """Each form of each command, and each switch."""
    commands = dict.fromkeys(game.commands.values())
    forms = [form for command in commands for form in command.forms]
    for command in commands:
        rest = command.forms[0].partition(" ")[2]
        named = "".join(command.forms)
        switches = (s for s in sorted(command.switches) if f"/{s}" not in named)
        forms += [f"{command.name}/{switch} {rest}" for switch in switches]
    return forms
