"""Each view at each size: what a player needs is on the screen, and axe finds no fault."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.live import PASSWORD
from tests.web.conftest import point_of, tile_of

SIZES = {"desk": (1280, 800), "phone": (390, 720), "short": (375, 553), "sideways": (740, 360)}
FIGHTING = ("#countdown", "#gauges", "#moves-open", "#repeat", "#cancel", "#exits button", "#send")
# Whether each is whole on the screen, with nothing over its middle.
IN_REACH = """(all) => all.filter((part) => {
  const { left, top, right, bottom } = part.getBoundingClientRect();
  const over = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
  return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight || !part.contains(over);
}).map((part) => part.id || part.textContent)"""
AT_THE_END = "(log) => log.scrollHeight - log.scrollTop - log.clientHeight < 2"


def check(page, *parts):
    for part in parts:
        expect(page.locator(part).first).to_be_visible()
        assert page.locator(part).evaluate_all(IN_REACH) == [], part
    faults = Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
    assert {fault["id"]: [node["target"] for node in fault["nodes"]] for fault in faults} == {}


@pytest.fixture(params=SIZES)
def sized(request, browser, server):
    (width, height), touch = SIZES[request.param], request.param != "desk"
    size = {"width": width, "height": height}
    with browser.new_context(viewport=size, has_touch=touch, is_mobile=touch) as context:
        page = context.new_page()
        page.goto(f"http://127.0.0.1:{server.web_port}/")
        check(page, "#guest")
        page.fill("#name", "Ann")
        page.fill("#password", PASSWORD)
        page.click("#create")
        yield page


def go(page, name):
    page.wait_for_timeout(500)  # Or it is taken for the second half of a double click.
    page.locator("#exits").get_by_role("button", name=name).click()


def test_every_view(sized, server):
    page, wizard = sized, server.wizard()
    go(page, "Holodeck")
    page.get_by_role("button", name="Target Training Dummy").click()
    check(page, *FIGHTING, "#moves button")
    for opener, parts in (("#sheet-open", ".stat >> nth=0"), ("#moves-open", "#moves-filter")):
        page.click(opener)
        check(page, parts, "dialog[open] .top button")
        page.keyboard.press("Escape")

    wizard("@teleport *Ann=[loc(ruins)]")
    expect(page.locator("#room")).to_have_text("The Ruins")
    expect(page.locator("#occupants")).to_contain_text("you")
    check(page, *FIGHTING, "#moves button", "#tools button:visible")
    field = page.locator("#field").bounding_box()
    wizard("+gm/slow The Ruins=10")
    page.locator('#moves [data-command="dodge"]').click()
    page.click("#repeat")
    assert page.locator("#field").bounding_box() == field
    page.mouse.click(*point_of(page, tile_of(page, "Looter")))
    check(page, "#menu li >> nth=3", "#preview", "#menu-close")
    page.click("#menu-close")

    wizard("@teleport *Ann=[loc(depot)]")
    page.click("#mission-start")
    check(page, "#briefing .objectives", "#briefing-close")
    page.click("#briefing-close")
    check(page, "#end-turn", "#missions-open", "#exits button", "#gauges", "#moves button")
    assert page.locator("#log").evaluate(AT_THE_END)
    page.click("#missions-open")
    check(page, "#missions .actions button")


def test_a_keyboard_gives_the_log_the_room_and_the_log_goes_on_following(browser, server):
    size = {"width": 375, "height": 553}
    with browser.new_context(viewport=size, has_touch=True, is_mobile=True) as context:
        page = context.new_page()
        page.goto(f"http://127.0.0.1:{server.web_port}/")
        page.tap("#guest")
        page.fill("#command", "help commands")
        page.tap("#send")
        expect(page.locator("#log")).to_contain_text("+sheet")
        for height, shown in ((280, False), (553, True)):
            page.set_viewport_size({**size, "height": height})
            expect(page.locator("#exits")).to_be_visible(visible=shown)
            page.wait_for_function(f"() => ({AT_THE_END})(document.getElementById('log'))")
