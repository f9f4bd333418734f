"""What an object is, and what it is called."""

from commands.building.owning import rename
from commands.core.finding import by_ref
from commands.core.mush import executor_of, game_of
from commands.functions.support import find, refusals
from mush.text import plain
from mush.world import attributes, permissions
from mush.world.money import PENNIES, word
from mush.world.objects import CREATED, MODIFIED, Obj
from softcode_compat import ansi
from softcode_compat.errors import PERMISSION_DENIED, SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import Dialect, Takes, function
from softcode_compat.substitutions import pronouns
from softcode_compat.values import flag, truth

UNSEEN = "#-1 NO SUCH OBJECT VISIBLE"


def _call(f: Frame, name: str, *args: str) -> str:
    return f.engine.functions[name].run(f, *args)


@function("name", takes=Takes.PLAIN, mux=(1, 1))
def name(f: Frame, object_: str, new_name: str = "") -> str:
    """An object's name. With a new name, it renames the object as @name does."""
    obj = find(f, object_, UNSEEN)
    if not new_name:
        return obj.title
    with refusals(f, ""):
        rename(game_of(f), executor_of(f), obj, new_name)
    return ""


@function("fullname", takes=Takes.PLAIN)
def fullname(f: Frame, object_: str) -> str:
    """An object's name, with an exit's aliases."""
    return find(f, object_, UNSEEN).name


@function("accname", takes=Takes.PLAIN, only=Dialect.PENN)
def accname(f: Frame, object_: str) -> str:
    """An object's name, with the accents of its NAMEACCENT."""
    obj = find(f, object_, UNSEEN)
    accents = attributes.value(game_of(f).world, obj, "NAMEACCENT")
    return _call(f, "ACCENT", obj.title, accents) if len(accents) == len(obj.title) else obj.title


@function("iname", takes=Takes.PLAIN, only=Dialect.PENN)
def iname(f: Frame, object_: str) -> str:
    """An object's name as it is seen from inside, through its NAMEFORMAT."""
    game, me, obj = game_of(f), executor_of(f), find(f, object_, UNSEEN)
    if not (me.location == obj.id or permissions.can_examine(game, me, obj)):
        return PERMISSION_DENIED
    return game.evaluate_attribute(obj, "NAMEFORMAT", me, (obj.ref, obj.title)) or obj.title


@function("moniker", takes=Takes.PLAIN)
def moniker(f: Frame, object_: str) -> str:
    """An object's name, in the colours of its MONIKER. In TinyMUX that must spell the name."""
    obj = find(f, object_, UNSEEN)
    coloured = obj.text("MONIKER")
    if f.mux or plain(coloured) == coloured:
        return coloured if plain(coloured) == obj.title else obj.title
    parts, rest, stretches = [], obj.title, ansi.runs(coloured)
    for number, (style, text) in enumerate(stretches, 1):  # The last colour runs on to the end.
        size = len(rest) if number == len(stretches) else len(text)
        parts.append(ansi.paint(style, rest[:size]))
        rest = rest[size:]
    return "".join(parts)


def _size(obj: Obj) -> int:
    return len(obj.name) + sum(len(name) + len(a.value) for name, a in obj.attributes.items())


@function("objmem", takes=Takes.PLAIN)
def objmem(f: Frame, object_: str) -> str:
    """The characters in the name and attributes of an object that you can examine."""
    obj = find(f, object_, "#-1 NO MATCH")
    if not permissions.can_examine(game_of(f), executor_of(f), obj):
        raise SoftError(PERMISSION_DENIED)
    return str(_size(obj))


@function("playermem", "playmem", takes=Takes.PLAIN)
def playermem(f: Frame, player: str = "me") -> str:
    """The sum of objmem() for all that a player owns."""
    game = game_of(f)
    owner = game.world.player_named(player) or find(f, player, "#-1 NO MATCH")
    if not permissions.can_examine(game, executor_of(f), owner):
        raise SoftError(PERMISSION_DENIED)
    return str(sum(map(_size, game.world.owned_by(owner.id))))


@function("alias", takes=Takes.PLAIN, only=Dialect.PENN)
def alias(f: Frame, object_: str) -> str:
    """An object's first alias."""
    return "".join(find(f, object_, UNSEEN).names[1:2])


@function("fullalias", takes=Takes.PLAIN, only=Dialect.PENN)
def fullalias(f: Frame, object_: str) -> str:
    """All of an object's aliases, with semicolons between."""
    return ";".join(find(f, object_, UNSEEN).names[1:])


@function("objid", takes=Takes.PLAIN, only=Dialect.PENN)
def objid(f: Frame, object_: str) -> str:
    """An object's dbref, with the time of its making."""
    return find(f, object_, UNSEEN).objid


@function("isdbref", takes=Takes.PLAIN, penn=(1, 1))
def isdbref(f: Frame, text: str = "") -> str:
    """Whether the text is the dbref or objid of an object."""
    return flag(by_ref(game_of(f), executor_of(f), text))


@function("isobjid", takes=Takes.PLAIN, only=Dialect.PENN)
def isobjid(f: Frame, text: str) -> str:
    """Whether the text is the objid of an object."""
    return flag(":" in text and by_ref(game_of(f), executor_of(f), text))


@function("type", takes=Takes.PLAIN)
def type_(f: Frame, object_: str) -> str:
    """PLAYER, ROOM, THING or EXIT."""
    return find(f, object_, UNSEEN).kind.upper()


@function("owner", takes=Takes.PLAIN)
def owner(f: Frame, object_: str) -> str:
    """The owner of an object, or of an attribute given as object/attribute."""
    where, slash, attribute = object_.partition("/")
    game, obj, attribute = game_of(f), find(f, where, UNSEEN), attribute.strip().upper()
    if not slash:
        return f"#{obj.owner}"
    found = attributes.find(game.world, obj, attribute)
    readable = found and permissions.can_read(game, executor_of(f), obj, attribute, found)
    return f"#{found[1].owner}" if found and readable else "#-1"


@function("money", takes=Takes.PLAIN)
def money(f: Frame, object_: str) -> str:
    """How many pennies an object has. Given a number, the word for that many."""
    if object_.removeprefix("-").isdecimal() and not f.mux:
        return word(game_of(f), int(object_ == "1"))
    obj = find(f, object_)
    if f.mux and not permissions.can_examine(game_of(f), executor_of(f), obj):
        raise SoftError(PERMISSION_DENIED)
    return str(obj.data.get(PENNIES, 0))


@function("csecs", takes=Takes.PLAIN, only=Dialect.PENN)
def csecs(f: Frame, object_: str) -> str:
    """When an object was made, in Unix time."""
    return str(find(f, object_, UNSEEN).data.get(CREATED, 0))


@function("ctime", takes=Takes.PLAIN)
def ctime(f: Frame, object_: str = "me", utc: str = "") -> str:
    """When an object was made."""
    return _call(f, "CONVSECS", csecs(f, object_), *(("utc",) if truth(f, utc) else ()))


@function("msecs", takes=Takes.PLAIN, only=Dialect.PENN)
def msecs(f: Frame, object_: str) -> str:
    """When an object's attributes last changed, in Unix time."""
    obj = find(f, object_, UNSEEN)
    if not permissions.can_examine(game_of(f), executor_of(f), obj):
        raise SoftError(PERMISSION_DENIED)
    return str(obj.data.get(MODIFIED, obj.data.get(CREATED, 0)))


@function("mtime", takes=Takes.PLAIN)
def mtime(f: Frame, object_: str = "me", utc: str = "") -> str:
    """When an object's attributes last changed."""
    return _call(f, "CONVSECS", msecs(f, object_), *(("utc",) if truth(f, utc) else ()))


def _declare_pronoun(word: str, case: int, examples: str) -> None:
    def pronoun(f: Frame, object_: str) -> str:
        return pronouns(f, find(f, object_, "#-1 NO MATCH").id)[case]

    pronoun.__doc__ = f"An object's pronoun, by its SEX: {examples}."
    function(word, takes=Takes.PLAIN)(pronoun)


_declare_pronoun("subj", 0, "he, she, it or they")
_declare_pronoun("obj", 1, "him, her, it or them")
_declare_pronoun("poss", 2, "his, her, its or their")
_declare_pronoun("aposs", 3, "his, hers, its or theirs")
