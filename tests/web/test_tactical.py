"""The tactical screen in real Chromium, by keyboard alone."""

import re

from playwright.sync_api import expect

from tests.web.conftest import enter

NO_WEBGL = """
const getContext = HTMLCanvasElement.prototype.getContext;
HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
  return kind.includes("webgl") ? null : getContext.call(this, kind, ...rest);
};
"""


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def take_the_map(page, *lines):
    for line in lines:
        enter(page, line)
    expect(page.locator("#occupants")).to_contain_text("you")
    press(page, "Escape")
    expect(page.locator("#field")).to_be_focused()


def highlight(page, command):
    """Open the cursor's menu, and go down to the entry that begins so."""
    press(page, "Space")
    expect(page.get_by_role("menu")).to_be_focused()
    offered = page.get_by_role("menuitem").evaluate_all("all => all.map(e => e.dataset.command)")
    wanted = next(each for each in offered if each.startswith(command))
    press(page, *["s"] * offered.index(wanted))
    expect(page.locator("#menu .lit")).to_have_attribute("data-command", wanted)
    return wanted


def give(page, command):
    wanted = highlight(page, command)
    expect(page.locator("#preview-order")).to_have_text(wanted)
    press(page, "Space")
    expect(page.locator("#log .echo").last).to_have_text(wanted)


def find_foe(page, name):
    for _ in range(8):
        press(page, "f")
        if name in page.locator("#occupants b").all_text_contents():
            return
    raise AssertionError(f"the cursor never came to {name}")


def test_a_turn_of_hero_and_back_to_an_open_room(page):
    take_the_map(page, "ruins")
    press(page, "w")
    expect(page.locator("#tactical-words")).to_contain_text(re.compile(r"K-13\..*TN \d"))
    expect(page.locator("#steps")).to_contain_text("yd")
    give(page, "move K-13")
    expect(page.locator("#occupants")).to_contain_text("Ann")
    find_foe(page, "Looter")
    highlight(page, "strike")
    expect(page.locator("#preview-chance")).to_have_text(re.compile(r"\d+%"))
    press(page, "Escape", "Escape")
    expect(page.locator("#command")).to_be_focused()
    enter(page, "say wasd")
    expect(page.locator("#log")).to_contain_text('You say, "wasd"')
    enter(page, "out")
    expect(page.locator("#tactical")).to_be_hidden()


def test_a_posed_round_on_a_map(page, server):
    bo = server.player("Bo")
    wizard = server.wizard()
    wizard("salon", "@map/load ruins", "out")
    bo("salon")
    take_the_map(page, "salon")
    bo("strike Ann")
    expect(page.locator("#clock-words")).to_contain_text("Waiting for Ann")
    find_foe(page, "Bo")
    give(page, "strike Bo")
    bo.read_until(lambda: any(event["who"] == "Ann" for event in bo.events("attack")))


def test_a_turn_of_magnum(page):
    take_the_map(page, "depot", "+mission/start")
    expect(page.locator("#orders")).to_be_hidden()
    expect(page.locator("#repeat")).to_be_hidden()
    press(page, "n")
    mate = highlight(page, "select").removeprefix("select ")
    press(page, "Space")
    expect(page.locator("#character")).to_have_text(mate)
    expect(page.locator("#occupants")).to_contain_text("you")
    highlight(page, "move")
    press(page, "Space")
    expect(page.locator("#aiming")).to_be_visible()
    press(page, "ArrowLeft")
    expect(page.locator("#preview-notes")).to_contain_text("AP")
    press(page, "Space")
    expect(page.locator("#occupants")).to_contain_text(mate)
    press(page, "e")
    expect(page.locator("#clock-words")).to_contain_text("Round 2")


def test_a_turn_on_the_board(page):
    take_the_map(page, "crypt", "+mission/start")
    expect(page.locator("#clock-words")).to_contain_text("Waiting for Ann")
    actor = page.locator("#character").text_content()
    press(page, "f")
    give(page, "strike")
    expect(page.locator("#character")).not_to_have_text(actor)


def test_hidden_movement_offers_a_look_only_with_webgl(page):
    spot = """async () => (await import("./tactical/state.js"))
        .emit("event", {type: "spotted", outcome: "movement", tile: "K-10"})"""
    take_the_map(page, "depot", "+mission/start")
    expect(page.locator("#eyes")).to_be_visible()
    page.evaluate(spot)
    expect(page.locator("#eyes-offer")).to_contain_text("K-10")
    press(page, "v")
    expect(page.locator("#eyes-view")).to_be_visible()

    page.add_init_script(NO_WEBGL)
    page.reload()
    expect(page.locator("#command")).to_be_focused()
    take_the_map(page)
    give(page, "crouch")
    page.evaluate(spot)
    press(page, "v")
    for absent in ("#eyes", "#eyes-offer", "#eyes-view"):
        expect(page.locator(absent)).to_be_hidden()


def test_a_name_with_markup_stays_text(page, server):
    name = "<img/onerror>"
    server.wizard()("ruins", f"@name Looter={name}", "out")
    take_the_map(page, "ruins")
    find_foe(page, name)
    highlight(page, "strike #")
    for part in ("#menu-title", "#occupants", "#tactical-words"):
        expect(page.locator(part)).to_contain_text(name)
    assert page.locator("[onerror]").count() == 0
