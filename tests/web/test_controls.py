"""The mouse on the tactical screen, and what the screen says when things end."""

import re

from playwright.sync_api import expect

from tests.web.conftest import enter, picture_of, point_of, tile_of
from tests.web.test_tactical import press, take_the_map

SHOW = """async (changes) => {
  const { state, set } = await import("./tactical/state.js");
  set({ picture: { ...state.picture, ...changes } });
}"""


def open_menu(page, tile):
    page.mouse.click(*point_of(page, tile))
    expect(page.get_by_role("menuitem").first).to_be_visible()


def commands(page):
    return page.get_by_role("menuitem").evaluate_all("all => all.map(e => e.dataset.command)")


def start(page, room):
    enter(page, room)
    page.click("#mission-start")
    page.click("#briefing-close")
    expect(page.locator("#clock-words")).to_contain_text("Waiting for Ann")


def test_an_open_menu_stays_put_and_typing_after_a_click_is_text(page, server):
    bo = server.player("Bo")
    bo("ruins")
    enter(page, "ruins")
    expect(page.locator("#fighters")).to_contain_text("Bo")
    open_menu(page, there := tile_of(page, "Bo"))
    before = commands(page)
    assert before[0] == "strike Bo"
    bo("move K-15")
    expect(page.locator("#occupants")).not_to_contain_text("Bo")
    enter(page, "say was sad")
    bo.expect('Ann says, "was sad"')
    expect(page.get_by_role("menuitem").first).to_have_attribute("aria-disabled", "true")
    assert commands(page) == before
    expect(page.locator("#tile-name")).to_have_text(there)


def test_a_foe_on_another_level_is_what_a_click_means(page):
    take_the_map(page, "ruins")
    picture = picture_of(page)
    fighters = [
        {**one, "tile": "M-13^1"} if one["name"] == "Looter" else one for one in picture["fighters"]
    ]
    page.evaluate(SHOW, {"fighters": fighters, "levels": picture["levels"] * 2})
    page.mouse.click(*point_of(page, "M-13"))
    expect(page.locator("#tile-name")).to_have_text("M-13^1")


def test_a_camp_is_made_once_and_not_skipped_unasked_and_the_map_outlasts_the_mission(page, server):
    start(page, "crypt")
    wizard = server.wizard()
    wizard("crypt", "+gm/damage Ann=5")
    for foe in (one["id"] for one in picture_of(page)["fighters"] if not one["friend"]):
        wizard(f"+gm/damage {foe}=99")
    camp = page.locator("#pressing").get_by_role("button", name="Camp")
    expect(camp).to_be_visible()
    page.click("#end-turn")
    expect(page.locator("#confirm")).to_contain_text("Camp or Onward")
    press(page, "Escape")
    camp.dblclick()
    enter(page, "think done")
    expect(page.locator("#log > div").last).to_have_text("done")
    assert (picture_of(page)["supplies"], picture_of(page)["resting"]) == (2, True)

    page.emulate_media(reduced_motion="reduce")
    wizard("+gm/end")
    expect(page.locator("#banner")).to_have_css("opacity", "1")
    expect(page.locator("#map-over")).to_be_visible()
    page.click("#replays-open")
    page.click("#replays-list button")
    expect(page.locator("#replay")).to_be_visible()
    expect(page.locator("#banner")).not_to_have_class(re.compile("shown"))
    page.mouse.click(*point_of(page, "B-2"))
    press(page, "Escape")
    expect(page.locator("#replay")).to_be_hidden()
    expect(page.locator("#banner")).to_have_css("opacity", "0")
    page.click("#map-close")
    expect(page.locator("#tactical")).to_be_hidden()


def test_an_onlooker_sees_the_sides_apart(page):
    looks = page.evaluate(
        """async () => (await import("./tactical/sides.js")).withSides({ you: null, fighters: [
          { id: "a", side: "red" }, { id: "b", side: "blue" }, { id: "c", side: "red" },
          { id: "d" },
        ] }).fighters.map(({ friend, hue }) => `${friend} ${hue}`)"""
    )
    assert looks[0] == looks[2] and len(set(looks)) == 3


def test_a_posed_dial_names_whom_it_waits_for(page, server):
    bo = server.player("Bo")
    bo("salon")
    enter(page, "salon")
    enter(page, "strike Bo")
    expect(page.locator("#countdown-caption")).to_contain_text("Waiting for Bo")
