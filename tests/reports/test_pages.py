"""A fight as text and as a page."""

from html.parser import HTMLParser

import attrs
import pytest

from mush.engine.input_log import UNDO, InputLog, seal
from mush.engine.inputs import TICK, Edit, Join, Order, Remark
from mush.modes import load_mode
from mush.reports.page import as_html
from mush.reports.text import as_text
from tests.chronicles import history_of

SEED, NEXT_SEED = 918273645, 546372819
ODD_NAME = '\x1b[31m<b>"Bo"</b>\n& co'


@pytest.fixture(scope="module")
def fight():
    mode = load_mode("hero")
    input_log = InputLog(mode.name, mode.version, mode.digest, SEED, 14)
    input_log.add(Join(mode.recruit("#1", {"target": "#2"}, "test")))
    input_log.add(Join(mode.recruit("#2", {"stats": {"STUN": 50}}, "test")))
    input_log.add(Order("#1", "strike", dice={"hit": (1, 1, 2)}))
    input_log.add(TICK)
    input_log.add(Edit("#2", "harm", [33, 0]))
    input_log.steps.append([UNDO, 3, NEXT_SEED])
    input_log.add(Remark("Wizard", "says <i>no</i>\n   2.2    Ann wins"))
    input_log.add(Order("#2", "target", "#1"))
    return history_of(
        input_log, {"#1": "Ann", "#2": ODD_NAME}, lambda _: mode, number=7, room="<u>"
    )


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.struck = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        if self.tags and self.tags[-1][0] == "del":
            self.struck.append(data)


def test_text_is_clean_and_marks_rulings(fight):
    text = as_text(fight)
    assert "\x1b" not in text
    assert "   2.3  * (undone) Edit to" in text
    assert "   2.2  * Undo: the fight goes back to 2.2" in text
    assert "hit 1+1+2=4" in text
    assert "\n   2.2    Ann wins" not in text


def test_a_fighter_reads_only_what_they_could_know(fight):
    for secret in ("> target Ann", "/50", "harm [33, 0]"):
        assert secret in as_text(fight)
        assert secret not in as_text(fight, ["#1"])
    assert "Ann> strike" in as_text(fight, ["#1"])


@pytest.mark.parametrize("write", [as_text, as_html])
@pytest.mark.parametrize("seed", [SEED, NEXT_SEED])
def test_a_seed_is_shown_only_after_the_end(fight, write, seed):
    assert seal(seed) in write(fight)
    assert str(seed) not in write(fight)
    assert str(seed) in write(attrs.evolve(fight, ended=1.0))


def test_the_page_keeps_players_text_as_text_and_loads_nothing(fight):
    tags = Page(as_html(fight)).tags
    assert not {"b", "i", "u", "script", "link", "img"} & {tag for tag, _ in tags}
    assert not any("src" in attributes or "href" in attributes for _, attributes in tags)


def test_what_was_undone_is_struck_out_and_not_charted(fight):
    page = Page(as_html(fight))
    assert "harm [33, 0]" in "".join(page.struck)
    charts = [attributes["aria-label"] for tag, attributes in page.tags if tag == "svg"]
    assert [chart.split()[0] for chart in charts] == ["STUN", "BODY", "END"]
    (blow,) = (e.facts for e in fight.entries[2].events if e.facts["type"] == "attack")
    assert charts[0].endswith(f"from 50 to {50 - blow['stun']}")
    assert len({a["stroke-dasharray"] for _, a in page.tags if "stroke-dasharray" in a}) == 2
