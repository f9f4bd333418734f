"""One Chromium for all the browser tests, and a page logged in to a real server."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.live import PASSWORD, PATIENCE, Server

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
# Playwright turns these off too, but our flag replaces its own.
UNWANTED = (
    "AimEnabled,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,MediaRouter,PaintHolding",
    "DestroyProfileOnBrowserClose,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch",
    "AvoidUnnecessaryBeforeUnloadCheckSync,TcpPortRandomizationWin,ThirdPartyStoragePartitioning",
)
IDLE_RENDERERS = (
    "InitialWebUI,PreloadTopChromeWebUI,SpareRendererForSitePerProcess,WebUIReloadButton",
    "WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIOmniboxPopup",
)
QUIET = [
    f"--disable-features={','.join(UNWANTED + IDLE_RENDERERS)}",
    "--disable-gpu-compositing",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
FLAGS = ("--bench", "--segment-seconds", "0.1", "--seed", "1")

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="package")
def chromium():
    """Not for the session: while Playwright runs, no other test can start an asyncio loop."""
    if not CHROMIUM:
        pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield browser
        browser.close()


class Watched:
    """A browser that notes each uncaught error and refused promise on the pages that it opens."""

    def __init__(self, browser):
        self._browser = browser
        self.errors = []

    def _watch(self, context):
        context.on("weberror", lambda web: self.errors.append(web.error.stack or web.error.message))
        return context

    def new_context(self, **options):
        return self._watch(self._browser.new_context(**options))

    def new_page(self, **options):
        page = self._browser.new_page(**options)
        self._watch(page.context)
        return page


@pytest.fixture
def browser(chromium):
    """Chromium. An error on any of its pages fails the test."""
    watched = Watched(chromium)
    yield watched
    assert watched.errors == []


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path, *FLAGS) as server:
        yield server


@pytest.fixture
def page(browser, server):
    """Ann, newly created. No test may raise an error, break the policy or leave the origin."""
    page, addresses, remarks = browser.new_page(), [], []
    page.on("request", lambda request: addresses.append(request.url))
    page.on("websocket", lambda socket: addresses.append(socket.url))
    page.on("console", lambda remark: remarks.append(remark.text))
    host = f"127.0.0.1:{server.web_port}"
    page.goto(f"http://{host}/")
    expect(page.locator("#name")).to_be_focused()
    page.keyboard.type("Ann")
    page.keyboard.press("Tab")
    page.keyboard.type(PASSWORD)
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#command")).to_be_focused()
    yield page
    page.close()
    assert [remark for remark in remarks if "Content Security Policy" in remark] == []
    assert {address.split("/")[2] for address in addresses} == {host}


def enter(page, line):
    page.keyboard.type(line)
    page.keyboard.press("Enter")


def picture_of(page):
    return page.evaluate("async () => (await import('./tactical/state.js')).state.picture")


def point_of(page, tile):
    """Where a tile is on the screen, once it has been brought into view."""
    return page.evaluate(
        """async (name) => {
          const { view } = await import("./tactical/screen.js");
          const tile = (await import("./tactical/tiles.js")).parseTile(name);
          while (!view()) await new Promise(requestAnimationFrame);
          view().reveal(tile);
          const point = view().screenPoint(tile);
          const field = document.getElementById("field").getBoundingClientRect();
          return [point.x + field.x, point.y + field.y];
        }""",
        tile,
    )


def tile_of(page, name):
    return next(one["tile"] for one in picture_of(page)["fighters"] if one["name"] == name)
