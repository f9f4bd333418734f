"""Wording what someone says, and how words sound."""

import re
from collections.abc import Callable, Iterator
from itertools import count, groupby

from softcode_compat import lists
from softcode_compat.errors import NO_MATCH, SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import Dialect, Takes, function


def _by_letter(groups: dict[str, str]) -> dict[str, str]:
    return {letter: code for code, letters in groups.items() for letter in letters}


_SOUNDEX = _by_letter({"1": "bfpv", "2": "cgjkqsxz", "3": "dt", "4": "l", "5": "mn", "6": "r"})
_PHONES = _by_letter(
    {"A": "aeiouy", "B": "bfpvw", "C": "cgjkqsxz", "D": "dt", "L": "l", "M": "mn", "R": "r"}
) | dict.fromkeys("0123456789", "9")
_SILENT = re.compile(r"^[gk](?=n.)|w(?=r)|d(?=[jg])|t(?=ch)")


def _speaker(f: Frame, who: str) -> tuple[str, str]:
    """What a transform is told, and the name that is shown."""
    if who.startswith("&"):
        return who, who[1:]
    if who.lower() == "me":
        dbref = f"#{f.executor}"
    else:  # Only a world can match names, and it does so in its num().
        num = f.engine.builtins.get("NUM")
        dbref = num.run(f, who) if num else ""
    if not dbref[1:].isdigit():
        raise SoftError(NO_MATCH)
    return dbref, f.engine.host.name(int(dbref[1:]))


def _transformed(
    text: str, inside: bool, opener: str, closer: str, change: Callable[[str], str]
) -> Iterator[str]:
    """The text, with each quoted stretch changed. `inside` says that it starts in one."""
    if not inside:
        narration, _, text = text.partition(opener)
        yield narration
    while text:
        speech, _, rest = text.partition(closer)
        narration, more, text = rest.partition(opener)
        yield change(speech)
        if not more or len(narration) > len(opener):
            yield narration


@function("speak", "speakpenn", only=Dialect.PENN)
def speak(
    f: Frame,
    speaker: str,
    text: str,
    verb: str = "",
    transform: str = "",
    if_empty: str = "",
    opener: str = "",
    closer: str = "",
) -> str:
    """Words text as a say, or a pose if it starts with : or ;, or an emit with |. The speaker is
    an object or &Name. A transform attribute rewrites each quoted part (%0; %1 is the speaker and
    %2 its number), and <if empty> stands in when that gives nothing."""
    who, name = _speaker(f, speaker)
    if not text:
        return ""
    mark, rest = text[0], text[1:]
    saying = mark not in ":;|"
    if saying:
        lead = f"{name} {verb if verb[:1].strip() else 'says,'} "
        text = text.removeprefix('"')
    elif mark == "|":
        lead, text = "", rest
    else:
        lead, text = name + " " * (mark == ":" or rest.startswith(" ")), rest.lstrip(" ")
    opener = opener or '"'
    if not transform or not (saying or opener in text):
        return f'{lead}"{text}"' if saying else lead + text

    inside = saying and not text.startswith(opener) and (opener == '"' or opener not in text)
    numbers = count(0 if inside or (saying and text.startswith(opener)) else 1)
    rewrite, stand_in = f.routine(transform), f.routine(if_empty) if if_empty else None

    def change(speech: str) -> str:
        f.budget.check()
        number = str(next(numbers))
        result = f.call(rewrite, (speech, who, number)) if rewrite else ""
        return result or (f.call(stand_in, (who, number)) if stand_in else "")

    return lead + lists.joined(f, _transformed(text, inside, opener, closer or opener, change), "")


def _soundex(word: str) -> str:
    word = re.sub("^[^a-z]+", "", re.sub("^ph", "f", word.lower()))
    codes = [code for code, _ in groupby(_SOUNDEX.get(letter, "") for letter in word)]
    return ((word[:1].upper() or "?") + "".join(codes[1:]) + "000")[:4]


def _phone(word: str) -> str:
    """Letters become classes of sound, and vowels beside L or R are dropped."""
    word = _SILENT.sub("", word).lower()
    sounds = "".join([_PHONES.get(letter, "") for letter in word])
    if word.startswith("y"):
        sounds = "Y" + sounds[1:]
    sounds = re.sub("A+", "A", sounds)
    return "".join(sound for sound, _ in groupby(re.sub("A(?=[LR])|(?<=[LR])A", "", sounds)))


def _hasher(kind: str) -> Callable[[str], str]:
    hasher = {"soundex": _soundex, "phone": _phone}.get(kind.lower())
    if hasher is None:
        raise SoftError("#-1 UNKNOWN HASH TYPE")
    return hasher


@function("soundex", only=Dialect.PENN, takes=Takes.PLAIN)
def soundex(f: Frame, word: str, kind: str = "soundex") -> str:
    """A code that like-sounding words share: soundex(Robert) is R163. The other kind is phone."""
    return _hasher(kind)(word)


@function("soundslike", "soundlike", only=Dialect.PENN, takes=Takes.PLAIN)
def soundslike(f: Frame, word: str, other: str, kind: str = "soundex") -> str:
    """Whether two words have the same soundex()."""
    hasher = _hasher(kind)
    return "1" if hasher(word) == hasher(other) else "0"
