"""A search of the world, by owner and any number of classes."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from commands.core import finding, patterns
from commands.core.call import Refusal
from commands.core.mush import Mush, executor_of, game_of
from mush.text import plain
from mush.world import flags, locks, permissions
from mush.world.objects import NOTHING, Kind, Obj
from softcode_compat import wildcards
from softcode_compat.frame import Frame
from softcode_compat.values import strict_integer, truth

Test = Callable[[Obj], bool]

WARRANT = "You need a search warrant to do that!"

_KINDS = {kind.value: kind for kind in Kind} | {"object": Kind.THING}
_KIND_LETTERS = {kind.value[0].upper(): kind for kind in Kind}
_NUMBERS = ("mindb", "maxdb", "start", "count")
_CLASSES = (
    *("none", "type", "name", "parent", "zone", "flags", "lflags", "powers", "eval", "elock"),
    *("command", "listen", "mindbref", "maxdbref", "start", "count", "evaluate"),
    *(f"{kind}s" for kind in _KINDS),
    *(f"e{kind}s" for kind in _KINDS),
)


def searches_all(who: Obj) -> bool:
    return permissions.sees_all(who) or permissions.has_power(who, "SEARCH")


def class_named(typed: str) -> str | None:
    word = typed.strip().lower()
    if word in _CLASSES or not word:
        return word or "none"
    return next((name for name in _CLASSES if name.startswith(word)), None)


def is_code(kind: str) -> bool:
    return kind.startswith("eval") or (kind[:1] == "e" and kind[1:-1] in _KINDS)


def named(obj: Obj, text: str) -> bool:
    """A wildcard match, or the start of any word of its name."""
    if wildcards.is_wild(text):
        return wildcards.matches(text, obj.name)
    return f" {text.casefold()}" in f" {obj.name.casefold().replace(';', ' ')}"


def dbref_number(text: str) -> int:
    if (number := strict_integer(text.strip().removeprefix("#"))) is None:
        raise Refusal(f'"{text[:20]}" is not a number or a dbref.')
    return number


def terms_of(left: str, arguments: Sequence[str]) -> tuple[str, list[tuple[str, str]]]:
    """Read `[<player>] [<class>=<restriction>][, <class>=<restriction>]...[, <low>[, <high>]]`."""
    if not arguments:
        return left, []
    owner, _, kind = left.strip().rpartition(" ")
    if not owner and class_named(kind) is None:
        owner, kind = kind, ""
    terms = [(kind, arguments[0])] if kind else []
    bounds = ["mindb", "maxdb"]
    for argument in arguments[len(terms) :]:
        kind, equals, restriction = argument.partition("=")
        if not (equals or bounds):
            raise Refusal("A search takes one lowest and one highest dbref.")
        terms.append((kind, restriction) if equals else (bounds.pop(0), argument))
    return owner.strip().strip('"'), terms


class Search:
    def __init__(self, f: Frame, terms: Iterable[tuple[str, str]]) -> None:
        self._f, self._game, self._who = f, game_of(f), executor_of(f)
        self._numbers: dict[str, int] = {}
        self._quick: list[Test] = []  # These read nothing hidden, and load nothing.
        self._slow: list[Test] = []
        for typed, restriction in terms:
            if (kind := class_named(typed)) is None:
                raise Refusal(f"Unknown search class '{typed[:20]}'.")
            self._add(kind, plain(restriction).strip())

    def run(self, owner: str) -> list[Obj]:
        """With no owner named, all objects for those who may see them all, or else one's own."""
        game, who, everything = self._game, self._who, searches_all(self._who)
        pool: Iterable[Obj] = game.world.objects.values()
        if owner.lower() != "all" and (owner or not everything):
            name = f"#{who.owner}" if owner.lower() in ("", "me") else owner
            player = finding.find_player(game, who, name)
            if not (everything or player.id == who.owner or "SHARED" in player.flags):
                raise Refusal(WARRANT)
            pool = sorted(game.world.owned_by(player.id), key=lambda obj: obj.id)
        low, high = self._numbers.get("mindb", 0), self._numbers.get("maxdb", 1 << 62)
        chosen = [obj for obj in pool if low <= obj.id <= high]
        for test in self._quick:
            game.runner.check()
            chosen = list(filter(test, chosen))
        skipped = max(self._numbers.get("start", 1), 1) - 1
        enough = skipped + max(self._numbers.get("count", len(chosen)), 0)
        found: list[Obj] = []
        for obj in chosen:
            game.runner.check()
            if len(found) >= enough:
                break
            known = everything or obj.owner == who.owner or permissions.can_examine(game, who, obj)
            if known and obj.id in game.world.objects and all(test(obj) for test in self._slow):
                found.append(obj)
        return found[skipped:]

    def _add(self, kind: str, text: str) -> None:
        f, game, who = self._f, self._game, self._who
        if kind.removesuffix("ref") in _NUMBERS:
            if text:
                self._numbers[kind.removesuffix("ref")] = dbref_number(text)
        elif kind == "type":
            self._only(text)
        elif is_code(kind):
            if kind[1:-1] in _KINDS:
                self._only(kind[1:])
            self._slow.append(lambda obj: truth(f, f.evaluate(text.replace("##", obj.ref))))
        elif kind == "name" or kind[:-1] in _KINDS:
            if kind != "name":
                self._only(kind)
            self._quick.append(lambda obj: named(obj, text))
        elif kind in ("parent", "zone"):
            none = text.lower() in ("", "none", "#-1")
            dbref = NOTHING if none else finding.match(game, who, text).id
            self._quick.append(lambda obj: bool(getattr(obj, kind) == dbref))
        elif kind == "flags":
            self._letters(text)
        elif kind in ("lflags", "powers"):
            for word in text.split():
                self._word(word, kind == "powers")
        elif kind == "elock":
            key = locks.parse(text, lambda name: finding.match(game, who, name).ref)
            self._slow.append(
                lambda obj: (
                    permissions.can_examine(game, who, obj)
                    and locks.opens(game, obj, who, key, viewer=who)
                )
            )
        elif kind != "none":
            sign = "$" if kind == "command" else patterns.LISTEN
            self._slow.append(lambda obj: any(True for _ in patterns.hits(game, obj, sign, text)))

    def _only(self, typed: str) -> None:
        word = typed.lower().removesuffix("s")
        kinds = [kind for name, kind in _KINDS.items() if word and name.startswith(word)]
        if not kinds and word != "garbage":
            raise Refusal("Unknown type.")
        self._quick.append(lambda obj: obj.kind in kinds)

    def _letters(self, text: str) -> None:
        tables, wanted = flags.tables(), True
        letters = {flag.name: flag.letter for flag in flags.known(self._game.world).rows}
        if self._game.mux:
            letters |= tables.mux_letters
        for letter in text.replace(" ", ""):
            if letter in _KIND_LETTERS:
                self._of_kind(_KIND_LETTERS[letter], wanted)
            elif letter != "!":
                if not (names := [name for name in letters if letters[name] == letter]):
                    raise Refusal(f"There is no flag with the letter {letter}.")
                self._flagged(names, wanted)
            wanted = letter != "!"

    def _of_kind(self, kind: Kind, wanted: bool) -> None:
        self._quick.append(lambda obj: (obj.kind is kind) == wanted)

    def _word(self, word: str, is_power: bool) -> None:
        wanted, word = not word.startswith("!"), word.removeprefix("!")
        table = flags.known(self._game.world, flags.POWERS if is_power else flags.FLAGS)
        if (found := table.find(word, abbreviated=True)) is None:
            raise Refusal(f"No such {'power' if is_power else 'flag'} '{word[:20]}'.")
        name = found.name.upper()
        if is_power:
            self._slow.append(lambda obj: (name in obj.data.get("powers", ())) == wanted)
        else:
            self._flagged([name], wanted)

    def _flagged(self, names: list[str], wanted: bool) -> None:
        self._slow.append(lambda obj: any(self._has(obj, name) for name in names) == wanted)

    def _has(self, obj: Obj, name: str) -> bool:
        staff = permissions.sees_all(self._who)
        open_to_me = staff or obj.owner == self._who.owner
        if name == "CONNECTED":
            return obj in self._game.sessions.online and (open_to_me or "DARK" not in obj.flags)
        seen_by = flags.known(self._game.world).index[name].seen_by if name in obj.flags else None
        return seen_by is not None and (
            staff or seen_by is flags.Viewer.ANY or (seen_by is flags.Viewer.OWNER and open_to_me)
        )


def entrances(game: Mush, who: Obj, place: Obj, kinds: Sequence[Kind]) -> list[Obj]:
    """What is linked to a place. Of someone else's place, only what one may examine."""
    everything = searches_all(who) or permissions.controls(game, who, place)
    found = []
    for obj in [obj for obj in game.world.objects.values() if obj.home == place.id]:
        game.runner.check()
        if obj.kind in (kinds or Kind) and (everything or permissions.can_examine(game, who, obj)):
            found.append(obj)
    return found


def census(game: Mush, who: Obj, owner: str) -> Counter[Kind]:
    pool: Iterable[Obj] = game.world.objects.values()
    if owner.lower() not in ("", "all"):
        player = finding.find_player(game, who, owner)
        if player.id != who.owner and not searches_all(who):
            raise Refusal(WARRANT)
        pool = game.world.owned_by(player.id)
    return Counter([obj.kind for obj in pool])


def between(objects: list[Obj], low: str = "", high: str = "") -> list[Obj]:
    least, most = dbref_number(low or "0"), dbref_number(high) if high else None
    return [obj for obj in objects if obj.id >= least and (most is None or obj.id <= most)]
