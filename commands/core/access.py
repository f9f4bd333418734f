"""The words with which the old servers say who may use a command."""

from collections.abc import Callable, Collection, Iterable
from typing import TYPE_CHECKING

from commands.core import finding
from commands.core.refusal import Refusal
from mush.world import flags, locks, permissions
from mush.world.objects import GOD, Kind, Obj

if TYPE_CHECKING:
    from commands.core.mush import Mush

_TYPES = ("player", "thing", "room", "exit")
_CLAUSES = {
    "god": f"=#{GOD}",
    "noguest": "!POWER^GUEST",
    "nogagged": "!FLAG^GAGGED",
    "nofixed": "!FLAG^FIXED",
}
_PENN_WORDS = (*_CLAUSES, "nobody", "logargs", "logname", "any")

# In TinyMUX one of a command's ranks is enough, and any of its bars keeps a mortal out.
_RANKS: dict[str, Callable[[Obj], bool]] = {
    "god": lambda who: False,
    "wizard": lambda who: who.is_wizard,
    "admin": permissions.is_privileged,
    "builder": lambda who: permissions.has_power(who, "BUILDER"),
    "staff": lambda who: who.is_wizard or "STAFF" in who.flags,
    "head": lambda who: who.is_wizard or "HEAD" in who.flags,
    "immortal": lambda who: who.is_wizard or "IMMORTAL" in who.flags,
    "robot": lambda who: "ROBOT" in who.flags,
    "uninspected": lambda who: "UNINSPECTED" in who.flags,
}
_BARS = ("no_haven", "no_robot", "no_slave", "no_suspect", "no_guest", "no_uninspected")
_NEEDS = ("need_player", "need_location", "need_contents")
MUX_WORDS = (
    *_RANKS,
    *_BARS,
    *_NEEDS,
    "disabled",
    "static",
    "dark",
    "global_build",
    "global_interp",
)


def amended(
    held: Iterable[str], words: Iterable[str], known: Collection[str] = MUX_WORDS
) -> list[str]:
    """With each word added, or after a !, taken out. A word may be cut short."""
    result = set(held)
    for word in words:
        typed = word.removeprefix("!")
        found = [name for name in known if typed[1:] and name.startswith(typed)]
        if len(found) != 1:
            raise Refusal(f"{typed[:40]} is not one of: {' '.join(known)}")
        result = result | {*found} if word == typed else result - {*found}
    return [name for name in known if name in result]


def admits(game: "Mush", who: Obj, words: Collection[str]) -> bool:
    """Whether they pass TinyMUX's words."""
    if "disabled" in words or "static" in words:
        return False
    if "need_player" in words and who.kind is not Kind.PLAYER:
        return False
    ranks = [_RANKS[word] for word in words if word in _RANKS]
    if who.id != GOD and ranks and not any(rank(who) for rank in ranks):
        return False
    bars = (word.removeprefix("no_").upper() for word in words if word in _BARS)
    return who.is_wizard or not any(
        permissions.is_guest(game, who)
        if bar == "GUEST"
        else permissions.is_bound_by(game, who, bar)
        for bar in bars
    )


def read(game: "Mush", who: Obj | None, text: str, held: list[str]) -> tuple[str, list[str]]:
    """The lock that a PennMUSH restriction makes, and the words that stay for the next one."""
    kept, ranks = set(held), list[str]()
    for word in text.lower().split():
        name, lifted = word.removeprefix("!"), word.startswith("!")
        if name == "noplayer":
            name, lifted = "player", not lifted
        if name in _TYPES:  # Each is admitted until it is lifted.
            kept = kept | {f"!{name}"} if lifted else kept - {f"!{name}"}
        elif name in _PENN_WORDS:
            kept = kept - {name} if lifted else kept | {name}
        elif tests := _tests(game, name):
            ranks = [test for test in ranks if test not in tests] + ([] if lifted else tests)
        else:
            return str(locks.parse(text, lambda name: _resolve(game, who, name))), held
    types = [f"TYPE^{kind.upper()}" for kind in _TYPES if f"!{kind}" not in kept]
    choices = [ranks, [] if len(types) == len(_TYPES) else types or ["#FALSE"]]
    clauses = [f"({'|'.join(choice)})" for choice in choices if choice]
    clauses += [clause for word, clause in _CLAUSES.items() if word in kept]
    return str(locks.parse("&".join(clauses))) if clauses else "", sorted(kept)


def _tests(game: "Mush", word: str) -> list[str]:
    if word == "admin":
        return ["FLAG^ROYALTY", "FLAG^WIZARD"]
    for table, test in ((flags.FLAGS, "FLAG"), (flags.POWERS, "POWER")):
        if found := flags.known(game.world, table).index.get(word.upper()):
            return [f"{test}^{found.name.upper()}"]
    return []


def _resolve(game: "Mush", who: Obj | None, name: str) -> str:
    if obj := game.world.by_ref(name) or (who and finding.match(game, who, name)):
        return obj.ref
    raise locks.BadKey("I don't understand that key.")
