"""Every kind of file that people bring is decoded in one place."""

import random
import subprocess
import sys
from pathlib import Path

import pytest

from mush.datafile import decode

ROOT = Path(__file__).parents[1]
MARKED = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]


@pytest.mark.parametrize("encoding", MARKED)
@pytest.mark.parametrize("text", ['a="é"', 'name = "Zoë"\n', "É", "a = '“5 €”'", "a = 1", ""])
def test_a_very_short_file(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", [*MARKED, "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("declared", ["UTF-16", "UTF-8", "ISO-8859-1", "windows-1252"])
def test_an_xml_declaration_may_be_untrue(declared, encoding):
    text = f'<?xml version="1.0" encoding="{declared}"?><CHARACTER NAME="René “Red”"/>'
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1"])
@pytest.mark.parametrize(
    "text",
    ["\x02cr\x03café\x02c/\x03\n" * 9, "a\x81 é\rb\n", "word\n" * 100_000 + "é"],
    ids=["colour", "controls", "late accent"],
)
def test_what_a_flatfile_may_hold(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_one_accent_anywhere_in_a_data_file():
    dice = random.Random(1)
    for file in sorted((ROOT / "data" / "hero").glob("*.toml")):
        text = file.read_text("utf-8")
        at = dice.randrange(len(text))
        text = text[:at] + dice.choice("éÉñßø°—€") + text[at:]
        assert [decode(text.encode(encoding)) for encoding in MARKED] == [text] * len(MARKED)


def test_the_shipped_data_is_read_without_loading_the_detector():
    script = (
        "import pathlib, sys; from mush.datafile import read_toml\n"
        "for file in pathlib.Path('data').rglob('*.toml'): read_toml(file)\n"
        "sys.exit('chardet' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=False).returncode == 0
