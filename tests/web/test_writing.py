"""Writing, reading back and coming back, in real Chromium."""

from playwright.sync_api import expect

from tests.live import PASSWORD
from tests.web.conftest import enter

NOTIFICATIONS = """() => {
  window.told = [];
  window.Notification = class {
    static permission = "granted";
    static requestPermission = async () => "granted";
    constructor(title, { body }) { told.push(`${title}: ${body}`); }
  };
  Object.defineProperty(document, "hidden", { value: true });
}"""


def test_paragraphs_are_one_pose_and_softcode_is_a_command_a_line(page, server):
    bo, box = server.player("Bo"), page.locator("#command")
    low = box.bounding_box()["height"]
    page.keyboard.type(":reads http://example.org/a")
    for key in ("Shift+Enter", "Shift+Enter"):
        page.keyboard.press(key)
    page.keyboard.insert_text("It is 100%\nand [so] on.")
    assert box.bounding_box()["height"] > 2 * low
    page.keyboard.press("Enter")
    bo.expect("Ann reads http://example.org/a \n\nIt is 100% \nand [so] on.\n")
    assert box.bounding_box()["height"] == low
    link = page.locator("#log a").last
    expect(link).to_have_attribute("href", "http://example.org/a")

    box.fill("&one me=1\n\n@emit got [v(one)]")
    expect(page.locator("#completions")).to_have_text("This will be sent as 2 commands.")
    page.keyboard.press("Enter")
    bo.expect("got 1")


def test_a_reload_keeps_the_log_the_draft_and_a_changed_password(page, server):
    bo = server.player("Bo")
    bo("page Ann=before the reload")
    enter(page, f"@password {PASSWORD}=another-plum-7")
    expect(page.locator("#log")).to_contain_text("You have changed your password.")
    page.locator("#command").fill(":begins\na long pose")
    page.reload()
    bo("page Ann=after the reload")
    expect(page.locator("#log")).to_contain_text("after the reload")
    expect(page.locator("#command")).to_have_value(":begins\na long pose")
    assert page.locator("#log").text_content().count("before the reload") == 1
    assert "plum" not in page.evaluate("JSON.stringify({ ...sessionStorage })")
    assert "disconnected" not in bo.text

    page.click("#search-open")
    page.keyboard.type("THE RELOAD")
    expect(page.locator("#log > div")).to_have_count(2)
    with page.expect_download() as saving:
        page.click("#log-save")
    assert "Bo pages: before the reload\n" in saving.value.path().read_text()


def test_pages_and_channels_have_tabs_with_unread_marks(page, server):
    wizard = server.wizard()
    wizard("@channel/add Chat", "@channel/on Chat", "@channel/on Chat=Ann")
    wizard("page Ann=one", "page Ann=two", "@chat Chat=three")
    expect(page).to_have_title("(3) Ann - Segment")
    page.get_by_role("button", name="Pages, 2 unread").click()
    expect(page.locator("#log > div")).to_have_text(["Wizard pages: one", "Wizard pages: two"])
    expect(page).to_have_title("(1) Ann - Segment")
    page.click("#reply")
    enter(page, "four")
    wizard.expect("Ann pages: four")

    page.evaluate(NOTIFICATIONS)
    page.click("#options-open")
    page.check("#notify")
    wizard("page Ann=five")
    page.wait_for_function("() => told.length")
    assert page.evaluate("told") == ["Pages: Wizard pages: five"]


def test_a_password_that_is_asked_for_is_masked(browser, server):
    with browser.new_page() as page:
        page.goto(f"http://127.0.0.1:{server.web_port}/")
        page.fill("#command", "connect Wizard")
        page.keyboard.press("Enter")
        expect(page.locator("#masked")).to_be_focused()
        enter(page, PASSWORD)
        expect(page).to_have_title("Wizard - Segment")
        assert PASSWORD not in page.content()
