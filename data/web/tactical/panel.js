// The tile panel: what is under the cursor, or what the highlighted order would come to.

import { byId, element, setText } from "../dom.js";
import { on } from "../socket.js";
import { cursorName, fightersAt, levelCount } from "./cursor.js";
import { askAboutTile } from "./live.js";
import { state, watch } from "./state.js";
import { parseTile } from "./tiles.js";

const COMPASS = ["NW", "N", "NE", "W", "", "E", "SW", "S", "SE"];
let survey = null;

// Rounding never makes a certainty.
export function percent(chance) {
  const rounded = Math.round(chance * 100);
  return `${chance > 0 && chance < 1 ? Math.max(1, Math.min(rounded, 99)) : rounded}%`;
}

// Says something to a screen reader.
export const announce = (words) => setText(byId("tactical-words"), words);

function fillRows(list, rows) {
  const known = rows.filter(([, value]) => value || value === 0);
  list.replaceChildren(...known.map(([label, value]) => element("div", "", element("dt", "", label), element("dd", "", value))));
  return known;
}

// A list of tiles by name, or names by tile.
function namesAt(table, name) {
  return Object.entries(table ?? {}).flatMap(([key, value]) => {
    if (Array.isArray(value)) return value.includes(name) ? [key] : [];
    return key === name ? [value] : [];
  });
}

function groundAt(picture, name, details) {
  const surfaces = namesAt(picture.surfaces, name);
  const reach = ["Reach", picture.reach?.[name]];
  if (!picture.levels) {
    const closed = picture.closed?.includes(name) && "by a shield";
    const effect = picture.legend[surfaces[0]]?.effect;
    return { title: surfaces[0] ?? "bare slot", rows: [["Effect", effect], ["Closed", closed], reach] };
  }
  const { col, row, level } = state.cursor;
  const layer = picture.levels[level];
  const terrain = picture.legend[layer?.tiles[row]?.[col]];
  if (!terrain) return { title: level ? "open air, or unknown" : "unknown", rows: [] };
  const floor = layer.floors[row][col];
  const rows = [
    ["TN", terrain.walk ? (details.tn ?? terrain.tn) : "no way through"],
    ["Height", floor !== null && `${floor} ft${terrain.feet ? `, stands ${terrain.feet} ft` : ""}`],
    ["Slope", details.slope !== "flat" && details.slope],
    ["Surface", [...surfaces, ...(picture.smoke?.includes(name) ? ["smoke"] : [])].join(", ")],
    ["In the blast", (picture.charges ?? []).filter(({ blast }) => blast.includes(name)).map(({ text }) => text).join("; ")],
    ["Zone", namesAt(picture.zones, name).join(", ")],
    ["Sight", [layer.seen[row][col] !== "1" && "not in view", !terrain.sight && "blocks it"].filter(Boolean).join(", ")],
    reach,
  ];
  return { title: terrain.name, rows };
}

function describe(fighter, picture) {
  const nameOf = (id) => picture.fighters.find((other) => other.id === id)?.name;
  const role = fighter.id === picture.you ? "you" : !picture.you ? fighter.side : fighter.friend ? "friend" : "foe";
  const facts = [
    fighter.stale ? "last seen here" : !["ok", "unknown"].includes(fighter.state) && fighter.state,
    fighter.kind,
    fighter.maxhealth && `health ${fighter.health}/${fighter.maxhealth}`,
    fighter.maxheat && `heat ${fighter.heat}/${fighter.maxheat}`,
    ...(fighter.conditions ?? []),
    fighter.resolved ? "resolved" : fighter.declared && "declared",
    fighter.attack && `${fighter.attack} attack`,
    fighter.bout?.length && `in a bout with ${fighter.bout.map(nameOf).join(", ")}`,
  ];
  const card = element("p", `occupant ${fighter.friend || role === "you" ? "friend" : "foe"}`);
  card.append(element("b", "", fighter.name), " ", element("span", "tag", role ?? ""), " ");
  card.append(element("small", "", facts.filter(Boolean).join(", ")));
  return card;
}

// The steps out, laid round the tile as they lie on the map. Stairs come after them.
function fillSteps(steps = {}) {
  const cells = COMPASS.map((point) => element("span", point ? "barred" : "here", point ? "" : cursorName()));
  for (const [name, cost] of Object.entries(steps)) {
    const to = parseTile(name);
    const place = 4 + 3 * Math.sign(to.row - state.cursor.row) + Math.sign(to.col - state.cursor.col);
    const level = to.level === state.cursor.level;
    const cell = element("span", level ? "" : "stair", element("b", "", level ? COMPASS[place] : name), " ", cost);
    if (level) cells[place] = cell;
    else cells.push(cell);
  }
  byId("steps").replaceChildren(...cells);
  byId("steps").hidden = !Object.keys(steps).length;
}

function drawTile() {
  const { picture } = state;
  if (!picture) return "";
  const name = cursorName();
  const details = survey?.tile === name && !state.replaying ? survey : {};
  const { title, rows } = groundAt(picture, name, details);
  const cards = fightersAt(name).map((fighter) => describe(fighter, picture));
  setText(byId("tile-name"), name);
  setText(byId("tile-terrain"), title);
  setText(byId("level-number"), `${state.cursor.level}`);
  byId("levels").hidden = levelCount() < 2;
  byId("occupants").replaceChildren(...cards);
  fillSteps(details.steps);
  const facts = fillRows(byId("tile-facts"), rows).map((row) => row.join(" "));
  return [name, ...cards.map((card) => card.textContent.trim()), title, ...facts].join(". ");
}

function drawPreview(preview) {
  byId("preview").hidden = !preview;
  if (!preview) return;
  setText(byId("preview-order"), preview.command);
  setText(byId("preview-chance"), preview.chance === null ? "" : percent(preview.chance));
  setText(byId("preview-problem"), preview.problem ?? "");
  fillRows(byId("preview-notes"), [["Cost", preview.cost], ...preview.notes]);
}

export function ask(atOnce = false) {
  askAboutTile(state.picture && { tile: cursorName() }, atOnce);
}

export const announceTile = () => announce(drawTile());

watch("cursor", () => {
  announceTile();
  ask();
});
watch("picture", () => {
  drawTile();
  ask();
});
watch("preview", drawPreview);
on("Combat.Tile", (answer) => {
  survey = answer;
  drawTile();
});
