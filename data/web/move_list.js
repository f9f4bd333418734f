// Every move on offer, with a filter, and the key of each.

import { element } from "./dom.js";
import { fillButton, give, offered } from "./moves.js";
import { part, typed } from "./page.js";
import { on, send } from "./socket.js";
import { steady } from "./steady.js";

/** @typedef {import("./steady.js").Move} Move */

const KINDS = { attack: "Attacks", defence: "Defences", move: "Movement", other: "Other" };
const KEYS = [..."123456789abcdefghijklmnopqrstuvwxyz"];
const dialog = typed("all-moves", HTMLDialogElement);
const filter = typed("moves-filter", HTMLInputElement);

/** @type {{move: Move, row: HTMLElement, button: HTMLButtonElement, keys: HTMLSelectElement}[]} */
let rows = [];

/** @param {Move} move */
function rowOf(move) {
  const [button, keys] = [element("button", "move"), element("select")];
  keys.append(new Option("No key", ""), ...KEYS.map((key) => new Option(key.toUpperCase(), key)));
  keys.ariaLabel = `Key for ${move.label}`;
  keys.addEventListener("change", () => send({ gmcp: "Combat.Keys.Set", data: { id: move.id, key: keys.value } }));
  button.addEventListener("click", (/** @type {MouseEvent} */ event) => {
    dialog.close();
    give(move, !event.detail);
  });
  return { move, row: element("div", "", button, keys), button, keys };
}

function refresh() {
  const query = filter.value.trim().toLowerCase();
  steady(rows.map(({ move }) => move), offered()).forEach((move, at) => {
    fillButton(rows[at].button, move);
    rows[at].keys.value = move.key ?? "";
    rows[at].row.hidden = !move.label.toLowerCase().includes(query);
  });
}

/** @param {string | null} id One move, to choose among its targets; or null for all. */
function open(id) {
  rows = offered().filter((/** @type {Move} */ move) => id === null || move.id === id).map(rowOf);
  const groups = Object.entries(KINDS).map(([kind, title]) => {
    const own = rows.filter(({ move }) => move.kind === kind).map(({ row }) => row);
    return element("section", "", element("h3", "", title), ...own);
  });
  part("moves-list").replaceChildren(...groups);
  filter.value = "";
  refresh();
  dialog.showModal();
  (id === null && matchMedia("(pointer: fine)").matches ? filter : rows[0]?.button)?.focus();
}

part("moves-open").addEventListener("click", () => open(null));
part("moves-open").addEventListener("choose", (event) => open(/** @type {CustomEvent} */ (event).detail));
filter.addEventListener("input", refresh);
filter.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  rows.find(({ row }) => !row.hidden)?.button.click();
});
on("Combat.Moves", () => dialog.open && refresh());
