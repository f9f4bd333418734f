// The tactical screen's keys and buttons. Its keys work only while it has the focus.

import { confirmed } from "../dialogs.js";
import { byId, element } from "../dom.js";
import { on } from "../socket.js";
import { nextFighter, step } from "./cursor.js";
import { closeEyes, cycleEyes, isFull, turnEyes } from "./inset.js";
import { backOut, give, hover, isOpen, moveHighlight, select, skipKind, tap } from "./menu.js";
import { announce, announceTile } from "./panel.js";
import { followPointers } from "./pointer.js";
import { view, withView } from "./screen.js";
import { state, watch } from "./state.js";

const ZOOM_STEP = 1.25;
const TURN_RADIANS = Math.PI / 16;
const LONG_STEP = 5;
const WAYS = { ArrowUp: [0, -1], ArrowLeft: [-1, 0], ArrowDown: [0, 1], ArrowRight: [1, 0] };
// By position, so they keep their shape on any layout.
const WASD = { KeyW: "ArrowUp", KeyA: "ArrowLeft", KeyS: "ArrowDown", KeyD: "ArrowRight" };
const KEYS = {
  " ": "select", enter: "select", escape: "back", "/": "type",
  pageup: "up", ">": "up", pagedown: "down", "<": "down",
  "+": "closer", "=": "closer", "-": "farther", c: "fit",
  n: "friend", f: "foe", v: "eyes", "?": "key", e: "end", h: "hint",
};
const [field, key] = ["field", "map-key"].map(byId);

function zoom(factor) {
  withView((current) => {
    const { x, y } = current.screenPoint(state.cursor);
    current.zoom(factor, x, y);
  });
}

function back() {
  if (backOut()) announceTile();
  else if (!key.hidden) showKey(false);
  else if (isFull()) closeEyes();
  else byId("command").focus();
}

async function showKey(shown) {
  key.hidden = !shown;
  byId("key-open").ariaExpanded = shown;
  if (!shown) return key.contains(document.activeElement) && field.focus();
  const { keySamples } = await import("./overhead.js");
  const rows = keySamples().map(({ label, canvas }) => element("li", "", canvas, label));
  byId("map-marks").replaceChildren(...rows);
}

function press(id) {
  if (!byId(id).hidden && !state.replaying) give(byId(id).dataset.command);
}

// Ending passes up whatever the moment asks for, such as a camp.
async function end() {
  const passed = state.moves.filter(({ rank, legal }) => rank === "pressing" && legal).map(({ label }) => label);
  if (!passed.length || (await confirmed(`You could still choose ${passed.join(" or ")}. End anyway?`, "End"))) press("end-turn");
}

const ACTIONS = {
  select,
  back,
  type: () => byId("command").focus(),
  up: () => step(0, 0, 1),
  down: () => step(0, 0, -1),
  closer: () => zoom(ZOOM_STEP),
  farther: () => zoom(1 / ZOOM_STEP),
  fit: () => withView((current) => current.fit()),
  friend: () => nextFighter(true) || announce("No friend is in sight."),
  foe: () => nextFighter(false) || announce("No foe is in sight."),
  eyes: cycleEyes,
  key: () => showKey(key.hidden),
  end,
  hint: () => press("hint"),
};

function steer([cols, rows], far) {
  if (isOpen()) return rows ? moveHighlight(rows) : skipKind(cols);
  if (isFull()) return turnEyes(cols * TURN_RADIANS, -rows * TURN_RADIANS);
  const stride = far ? LONG_STEP : 1;
  step(cols * stride, rows * stride);
}

field.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.altKey || event.metaKey || event.target.closest("button")) return;
  const way = WAYS[WASD[event.code] ?? event.key];
  const action = KEYS[event.key.toLowerCase()];
  if (way && event.target === key) return; // The arrows scroll it.
  if (!way && !action) {
    // A stray letter must not carry the focus off to the command line.
    if (/^\D$/.test(event.key)) event.stopPropagation();
    return;
  }
  event.preventDefault();
  event.stopPropagation();
  if (way) steer(way, event.shiftKey);
  else if (!event.repeat || ["closer", "farther"].includes(action)) ACTIONS[action]();
});
field.addEventListener("focus", (event) => field.contains(event.relatedTarget) || announceTile());

for (const button of byId("tactical").querySelectorAll("[data-action]")) {
  button.addEventListener("click", (event) => {
    ACTIONS[button.dataset.action]();
    if (!event.detail && button.hidden) field.focus();
  });
}

// A pointer never takes the keys to the map, so what is typed next is text and not moves.
const hasKeyboard = matchMedia("(pointer: fine)");
byId("tactical").addEventListener("mousedown", (event) => {
  if (event.target.closest("#map-key, #briefing-text")) return;
  event.preventDefault();
  if (state.replaying) byId("replay-play").focus();
  else if (hasKeyboard.matches) byId("command").focus();
  else if (field.contains(document.activeElement)) document.activeElement.blur();
});

function atTile(action) {
  return (x, y) => {
    const tile = view()?.tileAt(x, y);
    if (tile) action(tile);
  };
}

for (const canvas of field.querySelectorAll(".view")) {
  followPointers(canvas, {
    drag: (dx, dy) => withView((current) => current.pan(dx, dy)),
    zoom: (factor, x, y) => withView((current) => current.zoom(factor, x, y)),
    tap: atTile(tap),
    hover: atTile(hover),
  });
}

// Only a mission's fighters say who commands them.
on("Combat.Fighters", (fighters) => {
  const seated = fighters.some(({ yours }) => yours);
  document.body.classList.toggle("mission", seated);
  byId("end-turn").hidden = byId("hint").hidden = !seated;
});
watch("picture", (picture) => {
  if (!picture && byId("tactical").contains(document.activeElement)) byId("command").focus();
});
