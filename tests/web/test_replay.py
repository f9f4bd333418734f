"""A replay in real Chromium, by keyboard alone, made by a real worker process."""

from playwright.sync_api import expect

from tests.web.conftest import enter


def test_a_fight_is_replayed_and_gives_way_to_a_live_one(page, server):
    bo, wizard = server.player("Bo"), server.wizard()
    bo("ruins")
    enter(page, "ruins")
    expect(page.locator("#tactical")).to_be_visible()
    enter(page, "strike/repeat Bo")
    bo.read_until(lambda: bo.events("fight_start"))
    wizard("+gm/damage Bo/Bo=40", "+gm/end Ann")
    expect(page.locator("#log")).to_contain_text("Fight 1: dice seed")
    enter(page, "out")
    expect(page.locator("#tactical")).to_be_hidden()

    enter(page, "+combat/replay")
    expect(page.locator("#replays-list button")).to_be_focused()
    page.keyboard.press("Enter")
    play, lines = page.locator("#replay-play"), page.locator("#replay-lines li")
    expect(play).to_be_focused()
    expect(page.locator("#map-view")).to_be_visible()
    expect(lines).to_have_count(0)
    page.keyboard.press("Space")
    expect(lines).not_to_have_count(0)
    page.keyboard.press("]")
    expect(play).not_to_have_text("Pause")
    assert "is knocked out" in page.locator("#replay-at").get_attribute("aria-valuetext")
    page.keyboard.press("Home")
    expect(lines).to_have_count(0)
    page.keyboard.press("Escape")
    expect(page.locator("#tactical")).to_be_hidden()
    expect(page.locator("#command")).to_be_focused()

    enter(page, "arena")
    enter(page, "+combat/replay last")
    expect(play).to_be_focused()
    wizard("arena", "strike Ann")
    expect(page.locator("#replay")).to_be_hidden()
    expect(page.locator("#log")).to_contain_text("your own fight needs you")
