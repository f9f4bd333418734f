// The maneuver buttons, and the queued and standing orders.

import { byId, element, setText, syncButtons } from "./dom.js";
import { draft, order } from "./input.js";
import { MODIFIER, MOVE_KEYS } from "./keys.js";
import { on } from "./socket.js";

const repeat = byId("repeat");
let moves = [];
let ordered = [];

function give(move) {
  if (move.aimed) return draft(`${move.command} `);
  const standing = repeat.ariaPressed === "true" && move.kind === "attack";
  order(standing ? move.command.replace(/^\S+/, "$&/repeat") : move.command);
}

function fillButton(button, move, index) {
  if (!button.firstChild) button.append(element("kbd"), element("b"), element("em"), element("small"));
  const [key, label, odds, cost] = button.children;
  const keyed = index < MOVE_KEYS;
  setText(key, keyed ? `${index + 1}` : "");
  setText(label, move.aimed ? `${move.label}…` : move.label);
  setText(odds, move.odds === null ? "" : `${Math.round(move.odds * 100)}%`);
  setText(cost, move.cost ?? "");
  button.dataset.kind = odds.dataset.kind = move.kind;
  button.style.setProperty("--share", move.odds ?? 0);
  button.classList.toggle("ordered", ordered.includes(move.command.toLowerCase().replace(/ on me$/, "")));
  const chance = odds.textContent && `${odds.textContent} to land`;
  button.ariaLabel = [move.label, chance, cost.textContent].filter(Boolean).join(", ");
  button.ariaKeyShortcuts = keyed ? `${MODIFIER}+${index + 1}` : null;
  // Still sent when it is not legal: the game's refusal says why.
  button.ariaDisabled = !move.legal;
  button.onclick = () => give(move);
}

function draw() {
  syncButtons(byId("moves"), moves, ({ command }) => command, fillButton);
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
  byId("cancel").ariaDisabled = !ordered.length;
  draw();
});
byId("cancel").addEventListener("click", () => order("cancel"));
repeat.addEventListener("click", () => (repeat.ariaPressed = repeat.ariaPressed !== "true"));
