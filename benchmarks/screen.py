"""Time to draw the overhead map in real Chromium: python benchmarks/screen.py"""

import json
import random
import shutil
from pathlib import Path

from playwright.sync_api import Browser, Page, Route, sync_playwright
from sight import rolling_ground

from mush.engine.inputs import Json
from mush.ground.picture import picture

WEB = Path(__file__).parent.parent / "data" / "web"
FIGHTERS = 40
FRAMES = 40
PAGE = '<body style="margin:0"><canvas style="width:100vw;height:100vh;display:block"></canvas>'

# Reading a pixel back makes the page's own thread rasterise the frame, so that it is counted.
SCENES = """async ([text, frames, whole]) => {
  const { set } = await import("/tactical/state.js");
  const { parseTile } = await import("/tactical/tiles.js");
  const { createView } = await import("/tactical/overhead.js");
  const canvas = document.querySelector("canvas"), view = createView(canvas);
  const picture = JSON.parse(text), { fighters } = picture;
  const frame = (now = 0) => {
    const more = view.draw(now);
    canvas.getContext("2d").getImageData(0, 0, 1, 1);
    return more;
  };
  const settle = () => { while (frame()); };
  const repeat = (step) => () => { for (let n = 0; n < frames; n++) step(n); };
  window.scenes = {
    first() {
      set({ picture });
      if (whole) view.fit();
      settle();
    },
    pan: repeat((n) => {
      view.pan(n < frames / 2 ? -12 : 12, n < frames / 2 ? -8 : 8);
      frame();
    }),
    change: repeat((n) => {
      const { tile } = fighters[n % fighters.length];
      picture.surfaces[tile] = "fire";
      picture.levels[0].seen[parseTile(tile).row] = "0".repeat(picture.width);
      set({ picture: { ...picture } });
      settle();
    }),
    action: repeat((n) => {
      const [who_id, target_id] = [n, n + 1].map((at) => fighters[at % fighters.length].id);
      if (n % 20 === 0) view.play({ type: "attack", who_id, target_id, outcome: "hit", damage: 5 });
      frame(n * 16);
    }),
  };
}"""


def battle(size: int) -> Json:
    """All of the map is known, which is the most there can be to draw, and one side's fog on it."""
    dice = random.Random(size)
    field = rolling_ground(size, dice)
    free = [cell for cell in range(size * size) if field.walkable(cell)]
    for number, cell in enumerate(dice.sample(free, FIGHTERS)):
        field.put(f"Fighter {number}", cell, "ab"[number % 2], 6)
    field.fog.update()
    drawn = picture(field, "a", whole=True)
    for level, fogged in zip(drawn["levels"], picture(field, "a")["levels"], strict=True):
        level["seen"] = fogged["seen"]
    names = [field.layout.name_of(cell) for cell in free]
    return drawn | {
        "you": "Fighter 0",
        "reach": dict.fromkeys(names[:150], "3 yards, move"),
        "threat": names[150:450],
        "surfaces": {name: dice.choice(["oil", "fire", "ice"]) for name in dice.sample(names, 80)},
    }


def serve(route: Route) -> None:
    path = route.request.url.split("/", 3)[3]
    if path:
        route.fulfill(path=WEB / path, content_type="text/javascript")
    else:
        route.fulfill(body=PAGE, content_type="text/html")


def blank_page(browser: Browser, ratio: int) -> Page:
    """Its requests are answered from the files, so no server is needed."""
    page = browser.new_page(viewport={"width": 1280, "height": 760}, device_scale_factor=ratio)
    page.route("**/*", serve)
    page.goto("http://localhost/")
    return page


def measure(page: Page, size: int, whole: bool) -> dict[str, float]:
    """Milliseconds of CPU time on the page's thread, for each scene."""
    page.evaluate(SCENES, [json.dumps(battle(size)), FRAMES, whole])
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable")

    def used() -> float:
        metrics = tools.send("Performance.getMetrics")["metrics"]
        return float(next(one["value"] for one in metrics if one["name"] == "ThreadTime")) * 1000

    took = {}
    for scene in ("first", "pan", "change", "action"):
        before = used()
        page.evaluate(f"scenes.{scene}()")
        took[scene] = (used() - before) / (1 if scene == "first" else FRAMES)
    return took


def main() -> None:
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    print("| Map | A frame | Panning | A new picture | First paint |")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        for size, whole, ratio in (64, True, 1), (64, False, 1), (256, True, 1), (64, True, 2):
            with blank_page(browser, ratio) as page:
                took = measure(page, size, whole)
            case = f"{size} x {size}, {'whole' if whole else 'close up'}, {ratio}x"
            figures = " | ".join(f"{took[scene]:.1f} ms" for scene in ("action", "pan", "change"))
            print(f"| {case} | {figures} | {took['first'] / 1000:.2f} s |", flush=True)
        browser.close()


if __name__ == "__main__":
    main()
