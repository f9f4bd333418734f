"""Random patterns give the same groups on both engines, and on PCRE2 where it is installed."""

import ctypes
import ctypes.util
from random import Random

import pytest

from softcode_compat import regexes
from softcode_compat.pcre import BadPattern

LIBRARY = ctypes.util.find_library("pcre2-8")
ATOMS = [
    r"a",
    r"b",
    r"A",
    r"é",
    r"É",
    r"k",
    r"-",
    r".",
    r"\w",
    r"\W",
    r"\d",
    r"\s",
    r"\S",
    r"\h",
    r"\v",
    r"\V",
    r"\N",
    r"\n",
    r"\x61",
    r"\141",
    r"\.",
    r"\Qa.\E",
    r"[ab]",
    r"[^a]",
    r"[a-z]",
    r"[\W]",
    r"[^\Wb]",
    r"[\w-]",
    r"[]a]",
    r"[[:alpha:]]",
    r"[[:^lower:]]",
    r"[à-ü]",
    r"\p{L}",
    r"\P{Lu}",
    r"{,2}",
    r"\R",
]
ASSERTIONS = [
    r"^",
    r"$",
    r"\b",
    r"\B",
    r"\A",
    r"\z",
    r"\Z",
    r"[[:<:]]",
    r"[[:>:]]",
    r"(?i)",
    r"(?-i)",
    r"(?m)",
    r"(?s)",
    r"(?U)",
    r"(?x)",
    r"(?#c)",
]
OPENERS = ["(", "(", "(?:", "(?i:", "(?U:", "(?=", "(?!", "(?>", "(?|"]
REFERENCES = [r"(?<n>a|b)\k<n>", r"(\w)\g{-1}", r"(?<m>\w)\g<m>", r"(a)?(?(1)b|\d)", "(?<=a|bb)"]
REPEATS = ["", "", "", "", "*", "+", "?", "*?", "+?", "??", "*+", "{2}", "{1,2}", "{0,2}?"]


def pattern_of(random, depth=2):
    parts = []
    for _ in range(random.randint(1, 3)):
        roll = random.random()
        if roll < 0.2:
            parts.append(random.choice(ASSERTIONS))
        elif roll < 0.25 and depth == 2:
            parts.append(random.choice(REFERENCES))
        elif roll < 0.5 and depth:
            inner = "|".join(pattern_of(random, depth - 1) for _ in range(random.randint(1, 2)))
            opener = random.choice(OPENERS)
            parts.append(f"{opener}{inner}){'' if opener[-1] in '=!' else random.choice(REPEATS)}")
        else:
            parts.append(random.choice(ATOMS) + random.choice(REPEATS))
    return "".join(parts)


def cases(seed, count=400):
    random = Random(seed)
    for _ in range(count):
        texts = [
            "".join(random.choices("aabbAkéÉ1 \n-.", k=random.randint(0, 6))) for _ in range(6)
        ]
        yield pattern_of(random), random.random() < 0.7, texts


def spans(compiled, text):
    found = compiled.search(text)
    return found and [found.span(group) for group in range(found.re.groups + 1)]


def backtracking(pattern, cased):
    try:
        return regexes._backtracking(pattern, cased, False)
    except BadPattern:
        return None


def test_both_engines_agree():
    compared = 0
    for pattern, cased, texts in cases(1):
        if linear := regexes._linear(pattern, cased, False):
            for text in texts:
                if not (linear.read.minds_last_newline and text.endswith("\n")):
                    compared += 1
                    expected = spans(backtracking(pattern, cased), text)
                    assert spans(linear.compiled, text) == expected, (pattern, cased, text)
    assert compared > 500


def pcre2(pattern, cased, texts):
    """Each text's spans by the real library, or None if it refuses the pattern."""
    library, pointer = ctypes.CDLL(LIBRARY), ctypes.c_void_p
    size, utf, caseless, as_written = ctypes.c_size_t, 0x80000, 8, 0x1C000
    library.pcre2_compile_8.restype = library.pcre2_match_data_create_from_pattern_8.restype = (
        pointer
    )
    library.pcre2_get_ovector_pointer_8.restype = ctypes.POINTER(ctypes.c_ssize_t)
    source, options = pattern.encode(), utf | as_written | (0 if cased else caseless)
    errors = (ctypes.byref(ctypes.c_int()), ctypes.byref(size()))
    if not (
        code := pointer(library.pcre2_compile_8(source, size(len(source)), options, *errors, None))
    ):
        return None
    data, results = pointer(library.pcre2_match_data_create_from_pattern_8(code, None)), []
    for raw in map(str.encode, texts):
        if library.pcre2_match_8(code, raw, size(len(raw)), size(0), 0, data, None) < 0:
            results.append(None)
            continue
        ends = library.pcre2_get_ovector_pointer_8(data)[
            : 2 * library.pcre2_get_ovector_count_8(data)
        ]
        ends = [len(raw[:end].decode()) if end >= 0 else -1 for end in ends]
        results.append(list(zip(ends[::2], ends[1::2], strict=True)))
    return results


def ours(pattern, cased, texts):
    compiled = backtracking(pattern, cased)
    return compiled and [spans(compiled, text) for text in texts]


@pytest.mark.skipif(LIBRARY is None, reason="PCRE2 is not installed")
def test_they_agree_with_pcre():
    for case in cases(2):
        assert ours(*case) == pcre2(*case), case
