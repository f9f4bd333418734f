"""The board's picture: how it tells several turns, and what it reads from a preview."""

from playwright.sync_api import expect

from tests.web.conftest import enter

TELL = """async () => {
    const { createStory } = await import("./tactical/board/story.js");
    const one = (id, tile, health) => ({ id, tile, health, maxhealth: 10 });
    const fighters = [one("Ann", "A-1", 10), one("Rat", "D-1", 5)];
    const before = { fighters, order: ["Ann", "Rat"], surfaces: { "D-1": "oil" } };
    const after = { fighters: fighters.slice(0, 1), order: [], surfaces: {} };
    const [said, seen] = [[], new Set()];
    const story = createStory((slot, { text }) => said.push(`${slot} ${text}`));
    story.at(0, before);
    story.add({ type: "attack", who_id: "Ann", target_id: "Rat", hit: true, damage: 3 });
    story.add({ type: "reaction", outcome: "laid", now: "fire", tiles: "D-1" });
    story.add({ type: "afflicted", who_id: "Rat", outcome: "surface", amount: 4 });
    story.add({ type: "died", who_id: "Rat" });
    for (let now = 0; now < 5000; now += 20) {
        const { scene } = story.at(now, after);
        seen.add(`${scene.fighters[1]?.health ?? "gone"} ${scene.surfaces["D-1"] ?? "bare"}`);
    }
    return [said, [...seen]];
}"""
CHAIN = """async () => {
    const { state } = await import("./tactical/state.js");
    const { on, send } = await import("./socket.js");
    const { chainOf } = await import("./tactical/board/preview.js");
    const answer = new Promise((resolve) => on("Combat.Preview", resolve));
    send({ gmcp: "Combat.Try", data: { command: "fireball at E-3" } });
    return chainOf(await answer, state.picture).map(({ slots }) => slots.sort());
}"""


def test_events_are_told_in_order_before_the_newest_picture(page):
    said, seen = page.evaluate(TELL)
    assert said == ["D-1 -3", "D-1 -4"]
    assert seen == ["5 oil", "2 oil", "2 fire", "0 fire", "gone fire", "gone bare"]


def test_the_chain_is_read_from_the_games_own_preview(page):
    enter(page, "crypt")
    enter(page, "+mission/start")
    expect(page.locator("#character")).to_have_text("Ember")
    assert page.evaluate(CHAIN) == [["E-3"], ["E-2", "F-2", "F-3", "F-4"]]
