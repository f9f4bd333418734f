"""Behaviour recorded from the real servers, replayed through a socket."""

import csv
import importlib.util
from pathlib import Path

import pytest

from tests.live import Server
from tests.table import Table

SHARED = Path(__file__).parents[3] / "shared"
DOCS = Path(__file__).parents[2] / "docs"

pytestmark = pytest.mark.skipif(not SHARED.is_dir(), reason="the recorded cases are not here")


@pytest.mark.parametrize(("dialect", "share"), [("penn", 0.99), ("mux", 0.98)])
def test_recorded_cases(tmp_path, dialect, share):
    spec = importlib.util.spec_from_file_location("check", SHARED / "tools" / "softcode_check.py")
    check = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(check)
    files = [SHARED / "softcode" / name for name in ("expressions.jsonl", "scenarios.jsonl")]
    settings = ("--set", f"softcode.dialect={dialect}", "--set", "softcode.speech=evaluated")
    with Server(tmp_path, "--bench", *settings) as server:
        matched, total = check.run(server.port, dialect, files)
    assert total > 700
    assert matched >= share * total


def test_each_function_that_real_games_use_is_there_or_listed_as_missing():
    have = {
        name
        for dialect in ("penn", "mux")
        for name in Table(softcode__dialect=dialect).game.engine.functions
    }
    with (SHARED / "softcode" / "usage.tsv").open(encoding="utf-8") as file:
        used = [row["name"] for row in csv.DictReader(file, delimiter="\t")]
    missing = [name for name in used if name.endswith("()") and name[:-2].upper() not in have]
    listed = (DOCS / "build/softcode.md").read_text(encoding="utf-8")
    assert [name for name in missing if f"`{name}`" not in listed] == []
