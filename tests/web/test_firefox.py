"""A smoke test in the system's Firefox, which Playwright cannot drive."""

import os
import shutil
import socket

import pytest

from tests.live import PASSWORD, PATIENCE

# It does not load on Python 3.13 and later.
marionette = pytest.importorskip("marionette_driver", exc_type=ImportError)
Keys = marionette.keys.Keys
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
NOTE_ERRORS = """const page = window.wrappedJSObject.document.body.dataset;
const note = () => (page.error = 1);
for (const type of ["error", "unhandledrejection"]) window.addEventListener(type, note);"""


@pytest.fixture
def firefox(tmp_path):
    if not (FIREFOX or os.environ.get("CI")):
        pytest.skip("needs Firefox")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    log = str(tmp_path / "firefox.log")
    driver = marionette.marionette.Marionette(port=port, bin=FIREFOX, headless=True, gecko_log=log)
    driver.start_session()
    driver.set_window_rect(width=1280, height=900)
    yield driver
    driver.cleanup()


def test_a_pose_a_reload_the_sheet_and_a_blow_on_a_map(firefox, server):
    def find(selector):
        return firefox.find_element("css selector", selector)

    def shown(selector, words=""):
        wait = marionette.Wait(firefox, PATIENCE, ignored_exceptions=Exception)
        wait.until(
            lambda _: find(selector).is_displayed() and words in find(selector).text, message=words
        )
        return find(selector)

    firefox.navigate(f"http://127.0.0.1:{server.web_port}/")
    shown("#name").send_keys("Ann")
    find("#password").send_keys(PASSWORD)
    find("#create").click()
    shown("#room", "The Lobby")
    for keys in (":waves.", Keys.SHIFT + Keys.ENTER, "Twice." + Keys.ENTER):
        find("#command").send_keys(keys)
    shown("#log", "Ann waves.\nTwice.")
    firefox.refresh()
    firefox.execute_script(NOTE_ERRORS)
    shown("#log", "Ann waves.\nTwice.")
    shown("#room", "The Lobby")
    find("#sheet-open").click()
    shown("#sheet-page", "STUN")
    find("#sheet .top button").click()
    find("#command").send_keys("ruins", Keys.ENTER)
    shown("#fighters", "Looter")
    shown("#map-view")
    find("#field").send_keys("f", " ")
    shown("#menu li", "Strike").click()
    shown("#log", "You start a fight.")
    assert find("body").get_attribute("data-error") is None
