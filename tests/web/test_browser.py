"""The page in real Chromium, by keyboard alone, against a real server and a telnet player."""

import re

from playwright.sync_api import expect

from tests.live import Server
from tests.web.conftest import FLAGS, enter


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
    page.evaluate(
        "async () => (await import('./socket.js')).on('Char.Name', () => (window.back = true))"
    )
    assert server.stop() == 0
    with Server(tmp_path, *FLAGS, "--web-port", str(server.web_port)) as again:
        bo = again.player("Bo")
        # Others may hear of her return before her page does, and until then it sends no line.
        page.wait_for_function("() => window.back")
        assert "Ann" in bo("WHO")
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
    page.locator('#moves [data-command="move"]').click()
    expect(page.locator("#aiming")).to_contain_text("Move where?")
    page.click("#missions-open")
    page.get_by_role("button", name="Leave for now").click()
    expect(page.locator("#mission-start")).to_have_text("Resume mission skirmish")
    page.locator("#mission-start").click()
    expect(page.locator("#gauges span")).to_have_text(["HP", "AP", "MORALE"])
    page.click("#missions-open")
    page.get_by_role("button", name="Abandon").click()
    page.click("#confirm-yes")
    expect(page.locator("#mission-start")).to_have_text("Start mission skirmish")
    expect(page.locator("#gauges span")).to_have_text(["STUN", "BODY", "END"])


def test_a_game_shows_its_name_and_terms(browser, tmp_path):
    (tmp_path / "text").mkdir()
    (tmp_path / "segment.toml").write_text('[game]\nname = "Fog & <Bells>"')
    (tmp_path / "text/connect.txt").write_text("/\\/\\__/\\\n\nShips come here to be forgotten.")
    (tmp_path / "text/terms.txt").write_text("Be <b>kind</b>.\n\nBe brief.")
    with Server(tmp_path, *FLAGS) as server, browser.new_page() as page:
        page.goto(f"http://127.0.0.1:{server.web_port}/")
        expect(page.locator("#gate-title")).to_have_text("Fog & <Bells>")
        expect(page.locator("#gate > p")).to_have_text("Ships come here to be forgotten.")
        page.fill("#name", "Ann")
        page.fill("#password", "secret")
        page.click("#create")
        expect(page.locator("#terms")).to_have_text("Be <b>kind</b>. Be brief.")
        page.click("#agree")
        expect(page).to_have_title("Ann - Fog & <Bells>")
