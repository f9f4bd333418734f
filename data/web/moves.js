// The maneuver buttons, and the queued and standing orders.

import { byId, element, setText, syncButtons } from "./dom.js";
import { draft, order } from "./input.js";
import { on } from "./socket.js";
import { startAiming } from "./tactical/menu.js";

// On Apple keyboards Option and a number types a character, such as #.
export const MODIFIER = /Mac|iPhone|iPad/.test(navigator.platform) ? "Control" : "Alt";
const BAR = [..."123456789"];

const repeat = byId("repeat");
let moves = [];
let ordered = [];

export const offered = () => moves;

export function give(move, byKeyboard = false) {
  if (move.aimed) return startAiming(move, byKeyboard) || draft(`${move.command} `);
  const standing = repeat.ariaPressed === "true" && move.kind === "attack";
  order(standing ? move.command.replace(/^\S+/, "$&/repeat") : move.command);
}

const showList = (id) => byId("moves-open").dispatchEvent(new CustomEvent("choose", { detail: id }));

// A move with several targets asks which. Returns whether the key has a move.
export function useKey(key, byKeyboard = true) {
  const found = moves.filter((move) => move.key === key);
  if (found.length > 1) showList(found[0].id);
  else if (found.length) give(found[0], byKeyboard);
  return found.length > 0;
}

export function fillButton(button, move, name = move.aimed ? `${move.label}…` : move.label) {
  if (!button.firstChild) button.append(element("kbd"), element("b"), element("em"), element("small"));
  const [key, label, odds, cost] = button.children;
  setText(key, move.key?.toUpperCase() ?? "");
  setText(label, name);
  setText(odds, move.odds === null ? "" : `${Math.round(move.odds * 100)}%`);
  setText(cost, move.cost ?? "");
  button.dataset.kind = odds.dataset.kind = move.kind;
  button.dataset.command = move.command;
  button.style.setProperty("--share", move.odds ?? 0);
  button.classList.toggle("ordered", ordered.includes(move.command.toLowerCase().replace(/ on me$/, "")));
  const chance = odds.textContent && `${odds.textContent} to land`;
  button.ariaLabel = [name, chance, cost.textContent].filter(Boolean).join(", ");
  button.title = name;
  button.ariaKeyShortcuts = move.key ? `${MODIFIER}+${move.key}` : null;
  // Still sent when it is not legal: the game's refusal says why.
  button.ariaDisabled = !move.legal;
}

// Each key has its own place on the bar, whether or not its move is on offer just now.
function fillSlot(button, key) {
  const found = moves.filter((move) => move.key === key).sort((a, b) => b.legal - a.legal || b.odds - a.odds);
  const free = { key, label: "", command: "", kind: "free", odds: null, legal: true };
  fillButton(button, found[0] ?? free, found.length > 1 ? `${found[0].id}…` : undefined);
  if (!found.length) button.ariaLabel = `Choose a move for key ${key}`;
  button.onclick = (event) => useKey(key, !event.detail) || showList(null);
}

function draw() {
  syncButtons(byId("moves"), BAR, String, fillSlot);
  const pressing = moves.filter(({ rank, legal }) => rank === "pressing" && legal);
  syncButtons(byId("pressing"), pressing, ({ command }) => command, (button, move) => {
    setText(button, move.label);
    button.onclick = () => give(move);
  });
  setText(byId("moves-count"), `${moves.length}`);
}

on("Combat.Moves", (data) => {
  moves = data;
  draw();
});
on("Combat.Status", (status) => {
  for (const name of ["queued", "standing"]) {
    setText(byId(name), status[name]?.replace(/^\S+ (.*)/, (_, key) => key.replaceAll("_", " ")) ?? "none");
    byId(name).classList.toggle("set", Boolean(status[name]));
  }
  ordered = [status.queued, status.standing].filter(Boolean).map((name) => name.toLowerCase());
  setText(byId("cancel-what"), status.queued || status.standing ? byId(status.queued ? "queued" : "standing").textContent : "");
  byId("cancel").ariaDisabled = !ordered.length;
  draw();
});
byId("cancel").addEventListener("click", () => order("cancel"));
repeat.addEventListener("click", () => (repeat.ariaPressed = repeat.ariaPressed !== "true"));
