import enum
import pickle
from collections.abc import Mapping
from fractions import Fraction
from importlib.resources import files
from typing import Any, Literal

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mush.datafile import MAX_FILE_BYTES, DataError, between, read_toml, structure


class Stat(enum.StrEnum):
    STR = "STR"
    DEX = "DEX"


@attrs.frozen
class Species:
    name: str
    stats: Mapping[Stat, int] = attrs.field(factory=dict)
    speed: int = attrs.field(default=2, validator=between(1, 12))
    size: int = attrs.field(default=1, validator=attrs.validators.ge(1))
    powers: tuple[str, ...] = ()
    parent: "Species | None" = None

    def __attrs_post_init__(self):
        if self.parent and self.parent.name == self.name:
            raise ValueError("cannot descend from itself")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_files_read_alike_however_they_were_saved(tmp_path, encoding, newline):
    path = tmp_path / "a.toml"
    path.write_bytes('\ufeffa = 1\n\nb = """é\nx"""\n'.replace("\n", newline).encode(encoding))
    assert read_toml(path) == {"a": 1, "b": "é\nx"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a = 1".encode("utf-16")[:-1], "not valid UTF-16-LE, at byte 10"),
        (b"a = 1\rb = = 2", "line 2"),
        (b"a = 1\nb = [1,", "line 2"),
        (b"a = " + b"[" * 50_000, "nested too deeply"),
        (b"a = " + b"9" * 5000, "not valid TOML"),
        (b"#" * (MAX_FILE_BYTES + 1), "limit of 4 MiB"),
        ("a = \u201cb\u201d".encode(), "curly quotes"),
        (b"```toml\na = 1\n```", "code fence"),
    ],
    ids=["encoding", "syntax", "cut", "deep", "long number", "large", "quotes", "fence"],
)
def test_a_bad_file_is_named(tmp_path, content, message):
    path = tmp_path / "bad.toml"
    path.write_bytes(content)
    with pytest.raises(DataError, match=f"bad.toml: .*{message}"):
        read_toml(path)


def test_accents_stored_apart_and_no_break_spaces_read_as_typed(tmp_path):
    path = tmp_path / "names.toml"
    path.write_text('name =\u00a0"Zoe\u0308\u00a0B"', encoding="utf-8")
    assert read_toml(path) == {"name": "Zo\u00eb B"}


def test_missing_files_and_folders(tmp_path):
    with pytest.raises(DataError, match=r"none\.toml: no such file"):
        read_toml(files("mush_data") / "none.toml")
    with pytest.raises(DataError, match="is a folder"):
        read_toml(tmp_path)


def test_field_names_and_choices_ignore_case_but_table_keys_are_kept():
    raw = {"Gorn": {"NAME": "Gorn", "stats": {"str": 20}, "Powers": ["claw"]}}
    assert structure(raw, dict[str, Species], "s.toml") == {
        "Gorn": Species("Gorn", {Stat.STR: 20}, powers=("claw",))
    }


@pytest.mark.parametrize(
    ("raw", "cls", "expected"),
    [
        (3, float, 3.0),
        (3, float | int, 3),
        ("3", int | str, "3"),
        (0.1, Fraction, Fraction(1, 10)),
        (2, Fraction, Fraction(2)),
        ("3/2", Fraction, Fraction(3, 2)),
        ("MUX", Literal["penn", "mux"], "mux"),
        ("dex", Stat | None, Stat.DEX),
        (None, int | None, None),
        ([1, 1], frozenset[int], frozenset({1})),
        ([1, "a"], tuple[int, str], (1, "a")),
        ([1], list[int] | int, [1]),
        ({"3": "head"}, dict[int, str], {3: "head"}),
        ({"a": [1]}, dict[str, Any], {"a": [1]}),
    ],
)
def test_accepted_values(raw, cls, expected):
    result = structure(raw, cls, "s.toml")
    assert (result, type(result)) == (expected, type(expected))


@pytest.mark.parametrize(
    ("raw", "cls"),
    [
        (True, int), ("3", int), (3.5, int), (3.0, int), (1, bool), (3, str), (True, float),
        (float("nan"), float), (float("inf"), Fraction), (10**400, float), (True, Fraction),
        ("1/0", Fraction), ("1e999999999", Fraction), ("ab", list[str]), ("ab", tuple[str, ...]),
        ({}, frozenset[str]), ([], dict[str, int]), (True, Literal[1]), ("con", Stat),
        (1.5, int | str), (True, int | None), ([1], tuple[int, int]),
    ],
)  # fmt: skip
def test_refused_values(raw, cls):
    with pytest.raises(DataError, match=r"^s\.toml: key: expected .*, got "):
        structure(raw, cls, "s.toml", at="key")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"stats": {"STR": "ten"}}, 'human.stats.STR: expected a whole number, got "ten"'),
        ({"stats": {"STR": 1, "str": 2}}, "human.stats.str: is given twice"),
        ({"sped": 1}, "human.sped: unknown key; did you mean speed?"),
        ({"NAME": "x"}, "human.NAME: is given twice, in different letter case"),
        ({"parent": {}}, "human.parent.name: is missing"),
        ({"powers": ["a", 2]}, "human.powers[2]: expected text, got 2"),
        ({"speed": 13}, "human.speed: must be from 1 to 12, got 13"),
        ({"size": 0}, "human.size: must be >= 1: 0"),
        ({"parent": {"name": "Human"}}, "human: cannot descend from itself"),
    ],
)
def test_mistakes_name_the_file_and_key(change, message):
    with pytest.raises(DataError) as caught:
        structure({"human": {"name": "Human", **change}}, dict[str, Species], "species.toml")
    assert str(caught.value) == f"species.toml: {message}"
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


KEYS = st.sampled_from(["name", "stats", "speed", "powers", "parent", "STR", "x"])
VALUES = st.recursive(
    st.booleans() | st.integers() | st.floats() | st.text(max_size=3) | st.dates(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=6,
)


@settings(derandomize=True, deadline=None)
@given(st.dictionaries(KEYS, VALUES, max_size=2))
def test_any_document_gives_a_value_or_a_data_error(raw):
    try:
        assert isinstance(structure({"name": "x", **raw}, Species, "s.toml"), Species)
    except DataError as error:
        assert str(error).startswith("s.toml: ")


def test_each_read_is_the_callers_own_and_sees_an_edit(tmp_path):
    file = tmp_path / "numbers.toml"
    file.write_text("rolls = [1]")
    read_toml(file)["rolls"].append(2)
    assert read_toml(file) == {"rolls": [1]}
    file.write_text("rolls = [3]")
    assert read_toml(file) == {"rolls": [3]}
