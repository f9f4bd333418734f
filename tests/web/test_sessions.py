"""However a session ends, the page keeps nothing of its player. A dropped link loses nothing."""

import pytest
from playwright.sync_api import expect

from tests.live import PASSWORD, Server
from tests.web.conftest import FLAGS, enter

HERS = ("secret", "Ann", "Holodeck", "Sparring")
# Hidden text too, and what is in the fields and in storage.
EVERYTHING = """() => JSON.stringify([
  document.documentElement.outerHTML,
  [...document.querySelectorAll("input, textarea")].map(({ value }) => value),
  { ...sessionStorage }, { ...localStorage },
])"""
DROP_THE_LINK = """async () => {
  const link = await import("./socket.js"), send = WebSocket.prototype.send;
  link.on("Char.Name", () => (window.back = true));
  WebSocket.prototype.send = function () { this.close(); };
  link.send({});
  WebSocket.prototype.send = send;
}"""
LOSE_THE_TOKEN = "async () => (await import('./storage.js')).forTab.set('token', null)"


@pytest.fixture
def wizard(page, server):
    """Ann has been paged, has typed, and is typing."""
    wizard = server.wizard()
    enter(page, "holodeck")
    enter(page, "think secret thought")
    wizard("page Ann=secret page")
    expect(page.locator("#log")).to_contain_text("secret page")
    expect(page.locator("#fighters")).to_contain_text("Sparring")
    page.keyboard.type("secret draft")
    return wizard


def assert_forgotten(page, farewell):
    expect(page.locator("#login-message")).to_have_text(farewell)
    expect(page.locator("#name")).to_be_focused()
    kept = page.evaluate(EVERYTHING)
    assert [word for word in HERS if word in kept] == []
    page.locator("#name").fill("Bo")
    page.locator("#password").fill(PASSWORD)
    page.locator("#create").click()
    expect(page.locator("#command")).to_be_focused()
    page.keyboard.press("ArrowUp")
    expect(page.locator("#command")).to_have_value("")


def test_quit(page, wizard):
    page.locator("#command").fill("")
    enter(page, "QUIT")
    assert_forgotten(page, "You are logged out.")


def test_the_log_out_button_forgets_what_a_reload_kept(page, wizard):
    page.reload()
    expect(page.locator("#link")).to_have_text("Connected")
    page.click("#log-out")
    assert_forgotten(page, "You are logged out.")
    assert "Ann" not in wizard("WHO")


def test_a_boot_with_a_dialog_open(page, wizard):
    page.locator("#replays-open").click()
    wizard("@boot Ann")
    assert_forgotten(page, "Wizard disconnects you.")


def test_a_refused_token(page, wizard):
    wizard("@newpassword Ann=another-plum-7")
    page.evaluate(DROP_THE_LINK)
    assert_forgotten(page, "Your session has ended. Log in again.")


def test_with_no_token_and_the_game_down_the_page_is_blank_until_it_is_back(
    page, wizard, server, tmp_path
):
    page.evaluate(LOSE_THE_TOKEN)
    server.process.kill()
    expect(page.locator("#ended")).to_be_visible()
    shown = page.locator("body").inner_text() + page.title()
    assert [word for word in HERS if word.lower() in shown.lower()] == []
    server.wait()
    with Server(tmp_path, *FLAGS, "--web-port", str(server.web_port)):
        assert_forgotten(page, "The link was lost. Log in again.")


def test_a_dropped_link_loses_nothing(page, wizard):
    page.evaluate(DROP_THE_LINK)
    page.wait_for_function("() => window.back")
    expect(page.locator("#log")).to_contain_text("secret page")
    expect(page.locator("#command")).to_have_value("secret draft")
    page.keyboard.press("ArrowUp")
    expect(page.locator("#command")).to_have_value("think secret thought")


def test_the_login_screen_fits_a_phone(page):
    page.set_viewport_size({"width": 375, "height": 720})
    enter(page, "QUIT")
    expect(page.locator("#gate")).to_be_visible()
    expect(page.locator("#link")).to_have_text("Connected")
    expect(page.locator("#options-open")).to_be_in_viewport(ratio=1)
