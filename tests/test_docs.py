"""The docs agree with the code, and their links lead somewhere."""

import importlib
import re
import tomllib
from pathlib import Path

import pytest

from mush.display.narration import Narrator
from mush.modes import load_mode
from mush.server.config import load_settings
from mush.settings import Settings
from tests import reference
from tests.settings import flatten
from tests.table import Table

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]


def read(page):
    return page.read_text(encoding="utf-8")


def examples(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", read(DOCS / page), re.M | re.S)


def prose(page):
    return re.sub(r"^```.*?^```", "", read(page), flags=re.M | re.S)


def links(page):
    return re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose(page))


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_setting_is_listed_with_its_default_and_no_other():
    rows = re.findall(
        r"^\| `(\w+\.\w+)` \| (.+?) \| \S", read(DOCS / "reference/settings.md"), re.M
    )
    listed = {
        key: None if shown == "unset" else tomllib.loads(f"value = {shown.strip('`')}")["value"]
        for key, shown in rows
    }
    assert len(rows) == len(listed), "a setting is listed twice"
    assert listed == flatten(Settings())


def test_the_command_reference_is_what_the_code_gives():
    is_current = read(reference.PAGE) == reference.reference()
    assert is_current, f"docs/reference/commands.md is stale. Run: {reference.REWRITE}"


@pytest.mark.parametrize("page", ["contributing.md", "plugins.md"])
def test_every_public_name_can_be_imported(page):
    section = read(DOCS / "develop" / page).partition("## Public names")[2]
    rows = re.findall(r"^\| `([\w.]+)` \| (.+?) \|", section, re.M)
    assert rows
    for module, names in rows:
        for name in re.findall(r"`(\w+)`", names):
            assert hasattr(importlib.import_module(module), name), f"{module}.{name}"


def test_every_image_is_on_a_page():
    shown = {(page.parent / link).resolve() for page in PAGES for link in links(page)}
    assert {image.resolve() for image in DOCS.rglob("*.png")} <= shown


def test_the_example_settings_file_loads(tmp_path):
    file = tmp_path / "game.toml"
    file.write_text(examples("reference/settings.md", "toml")[0])
    assert load_settings(Settings, file, {}, []).game.permanent_death


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_resolve(page):
    for link in links(page):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_or_the_rules_link_to_every_page():
    rules = {f"docs/reference/{link}" for link in links(ROOT / "docs/reference/rules.md")}
    assert {page.relative_to(ROOT).as_posix() for page in PAGES[1:]} <= {*links(PAGES[0]), *rules}


def test_the_data_examples_work_together(tmp_path):
    (tmp_path / "hero").mkdir()
    for example in [each for each in examples("build/data.md", "toml") if each.startswith("# ")]:
        (tmp_path / example.splitlines()[0].removeprefix("# ")).write_text(example)
    assert {"roundhouse", "shock"} <= set(load_mode("hero", folder=tmp_path).verbs)
    assert "only air" in Narrator.load("hero", tmp_path).wordings["attack.miss"].actor

    table = Table(game__data_folder=str(tmp_path))
    ann = table.player("Ann")
    granted = ("roundhouse", "shock", "rifle")
    table.wizard("@species Ann=Andorian", *(f"@grant Ann={key}" for key in granted))
    sheet = ann("+sheet").lower()
    assert all(word in sheet for word in ("andorian", *granted))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_table_is_a_paragraph_of_whole_rows(page):
    """Markdown shows a table that runs into a sentence as plain text."""
    for table in [each for each in prose(page).split("\n\n") if re.search(r"\| ?--", each)]:
        rows = table.strip().splitlines()
        assert all(row.startswith("|") and row.endswith("|") for row in rows), rows[0]
