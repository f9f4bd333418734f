"""The ways in that the login page offers besides a password."""

from playwright.sync_api import expect

from tests.live import PASSWORD


def test_asking_for_a_character_and_looking_round_meanwhile(browser, server):
    (wizard := server.wizard())("@registration request")
    page = browser.new_page()
    page.goto(f"http://127.0.0.1:{server.web_port}/")
    page.fill("#name", "Ann")
    page.fill("#password", PASSWORD)
    page.click("#create")
    page.fill("#note", "A friend of Bo's.")
    page.click("#send-note")
    expect(page.locator("#login-message")).to_have_text("Staff will see your note.")
    assert "A friend of Bo's." in wizard("@register")
    page.click("#guest")
    expect(page.locator("body")).to_contain_text("You are a guest")
    assert "Guest1" in wizard("WHO")
    page.close()


def test_errors_on_any_page_are_noted(browser):
    with browser.new_page() as page, page.expect_event("pageerror"):
        page.evaluate("void Promise.reject(new Error('unhandled'))")
    assert "unhandled" in browser.errors.pop()
