"""The character dialog in real Chromium."""

from playwright.sync_api import expect

from tests.designer.files import hdc, power, tag


def press(page, name):
    page.locator("dialog[open]").last.get_by_role("button", name=name, exact=True).click()


def test_a_character_is_built_with_running_costs(page):
    page.click("#sheet-open")
    press(page, "Build")
    expect(page.locator("#budget")).to_contain_text("Spent 32 of 75")
    page.get_by_label("More STR").dblclick()
    expect(page.locator("#budget")).to_contain_text("Spent 34 of 75")
    page.select_option("#add-what", label="Stealth (3)")
    page.locator("#add-form button").click()
    expect(page.locator("#budget")).to_contain_text("Spent 37 of 75")
    page.select_option("#power-effect", "Flight")
    page.fill("#power-size", "5")
    press(page, "Begin")
    expect(page.locator("#power-lines")).to_contain_text("It would cost 10 points")
    press(page, "Finish")
    page.click("#confirm-yes")
    expect(page.locator("#budget")).to_contain_text("You have 38 points of experience.")
    press(page, "Sheet")
    page.get_by_label("Roll Stealth").click()
    expect(page.locator("#sheet .said")).to_contain_text('needing 12). Ann rolls "Stealth"')


def test_a_file_with_25_attacks_is_applied_with_and_played(page, server, tmp_path):
    attacks = [
        power("ENERGYBLAST", 4, NAME=f"Zap{letter}") for letter in "ABCDEFGHIJKLMNOPQRSTUVWXY"
    ]
    body = tag("POWERS", *attacks, power("FLIGHT", 5, NAME="Wings"))
    (file := tmp_path / "ann.hdc").write_text(hdc(body=body) + " " * 150_000, "utf-16")
    dodge = page.locator('#moves [data-command="dodge"]')
    expect(dodge).to_be_visible()
    place = dodge.bounding_box()
    page.click("#sheet-open")
    press(page, "Apply with a file")
    page.set_input_files("#apply-file", file)
    expect(page.locator("#apply-status")).to_contain_text("It is submitted.")
    assert "Approved" in server.wizard()("@chargen/approve Ann")
    press(page, "Sheet")
    wings = page.get_by_role("switch", name="Wings")
    was = wings.is_checked()
    wings.click()
    expect(wings).to_be_checked(checked=not was)
    press(page, "Close")
    assert dodge.bounding_box() == place

    page.get_by_role("button", name="Holodeck").click()
    page.get_by_role("button", name="Target Training Dummy").click()
    page.click("#moves-open")
    page.fill("#moves-filter", "zapy")
    page.get_by_label("Key for ZapY").select_option("y")
    expect(page.locator("#moves-list .move:visible")).to_have_attribute(
        "aria-keyshortcuts", "Alt+y"
    )
    press(page, "Close")
    page.keyboard.press("Alt+y")
    expect(page.locator("#log")).to_contain_text("Your ZapY")
