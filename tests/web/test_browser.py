"""The page in real Chromium, by keyboard alone, against a real server and a telnet player."""

import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.live import PASSWORD, PATIENCE, Server

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
FLAGS = ("--bench", "--segment-seconds", "0.1", "--seed", "1")

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path, *FLAGS) as server:
        yield server


@pytest.fixture
def page(browser, server):
    """Ann, newly created. No test may raise an error, break the policy or leave the origin."""
    page, addresses, errors, remarks = browser.new_page(), [], [], []
    page.on("request", lambda request: addresses.append(request.url))
    page.on("websocket", lambda socket: addresses.append(socket.url))
    page.on("pageerror", lambda error: errors.append(error.message))
    page.on("console", lambda remark: remarks.append(remark.text))
    host = f"127.0.0.1:{server.web_port}"
    page.goto(f"http://{host}/")
    expect(page.locator("#name")).to_be_focused()
    page.keyboard.type("Ann")
    page.keyboard.press("Tab")
    page.keyboard.type(PASSWORD)
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#command")).to_be_focused()
    yield page
    page.close()
    assert errors == []
    assert [remark for remark in remarks if "Content Security Policy" in remark] == []
    assert {address.split("/")[2] for address in addresses} == {host}


def enter(page, line):
    page.keyboard.type(line)
    page.keyboard.press("Enter")


def test_a_browser_fights_telnet(page, server):
    bo = server.player("Bo")
    bo("arena")
    enter(page, "arena")
    expect(page.locator("#fighters")).to_contain_text("Bo")
    stun, clock = page.locator("#stun"), page.locator("#clock-words")
    unhurt = stun.get_attribute("aria-valuenow")
    assert int(unhurt) > 0

    enter(page, "target Bo")
    expect(page.locator("#moves button").first).to_have_text(re.compile(r"Strike.*\d%", re.I))
    page.keyboard.press("Alt+1")
    bo.read_until(lambda: any(event["who"] == "Ann" for event in bo.events("attack")))
    expect(clock).not_to_have_text(clock.text_content())

    bo("target Ann", "strike/repeat")
    expect(stun).not_to_have_attribute("aria-valuenow", unhurt)


def test_markup_from_players_stays_text(page, server):
    markup, name = "<img src=x onerror=document.title=1>", "<img/onerror>"
    wizard = server.wizard()
    wizard(f"@create {name}", f"drop {name}", f"@npc {name}=human")
    wizard(f"@name here={name}", f"@name dojo={name}", f"say {markup}")
    expect(page.locator("#log")).to_contain_text(f'Wizard says, "{markup}"')
    enter(page, "holodeck")
    expect(page.locator("#room")).to_contain_text("Holodeck")
    enter(page, "out")
    for panel in ("#room", "#exits", "#fighters"):
        expect(page.locator(panel)).to_contain_text(name)
    assert page.locator("[onerror]").count() == 0


def test_the_page_comes_back_after_a_restart(page, server, tmp_path):
    assert server.stop() == 0
    with Server(tmp_path, *FLAGS, "--web-port", str(server.web_port)) as again:
        bo = again.player("Bo")
        if "Ann" not in bo("WHO"):
            bo.read_until(lambda: "Ann has" in bo.text)
        enter(page, "say I am back")
        bo.expect('Ann says, "I am back"')


def test_a_mission_shows_its_gauges_round_and_menu(page, server):
    server.wizard()("@dig/teleport Range", "@mission skirmish", "@teleport *Ann=here")
    expect(page.locator("#room")).to_contain_text("Range")
    enter(page, "+mission/start")
    expect(page.locator("#gauges span")).to_have_text(["HP", "AP", "MORALE"])
    expect(page.locator("#clock-words")).to_contain_text("Round 1. Waiting for Ann")
    page.locator("#fighters button").first.click()
    expect(page.locator("#character")).to_have_text("Brook")
    page.locator('#moves [data-key="move"]').click()
    expect(page.locator("#command")).to_have_value("move ")
    page.locator("#command").fill("")
    enter(page, "+mission/abandon")
    expect(page.locator("#gauges span")).to_have_text(["STUN", "BODY", "END"])
