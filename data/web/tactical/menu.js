// The list menu of a tile, and aiming an order at another. The entries are the game's.

import { byId, element, setText } from "../dom.js";
import { order } from "../input.js";
import { echo } from "../log.js";
import { on } from "../socket.js";
import { steady } from "../steady.js";
import { cursorName, fightersAt, me, moveTo } from "./cursor.js";
import { tryOrder } from "./live.js";
import { announce, announceTile, ask, percent } from "./panel.js";
import { alsoPaint, redraw, view } from "./screen.js";
import { set, state, watch } from "./state.js";
import { parseTile, tileName } from "./tiles.js";

const GAP_PX = 90; // Leaves room for the cost that a view writes over the cursor.
const EDGE_PX = 6;
const [field, box, list] = ["field", "menu", "menu-entries"].map(byId);
let opened = null; // The tile whose menu is wanted. Its entries come a moment later.
let entries = [];
let index = 0;
let aiming = null;
let tried = null;
let openedFor = null; // The fighter whose orders they are.

export const isOpen = () => opened !== null;

export function give(command) {
  if (order(command)) echo(command);
}

function preview(command) {
  if (command !== tried && state.preview) set({ preview: null });
  tried = command;
  tryOrder(command && { command });
}

function previewChoice() {
  const entry = entries[index];
  if (aiming) preview(`${aiming.command} ${cursorName()}`);
  // Without its tile, an aimed order may still show how far it reaches.
  else preview(entry && !entry.plain ? entry.command.replace(/ at$/, "") : null);
}

function highlight(wanted) {
  if (!entries.length) return;
  index = (wanted + entries.length) % entries.length;
  [...list.children].forEach((item, place) => item.classList.toggle("lit", place === index));
  list.setAttribute("aria-activedescendant", list.children[index].id);
  list.children[index].scrollIntoView({ block: "nearest" });
  previewChoice();
}

export const moveHighlight = (by) => highlight(index + by);

// To the first entry of the next or the previous kind.
export function skipKind(by) {
  const starts = entries.flatMap((entry, place) => (entry.kind === entries[place - 1]?.kind ? [] : [place]));
  highlight(starts.at((starts.findLastIndex((start) => start <= index) + by) % starts.length));
}

function itemOf(entry, place) {
  const odds = entry.odds === null ? "" : percent(entry.odds);
  const label = element("b", "", entry.aimed ? `${entry.label}…` : entry.label);
  const item = element("li", "", label, element("small", "", entry.cost ?? ""), element("em", "", odds));
  Object.assign(item, { id: `menu-entry-${place}`, role: "menuitem", ariaDisabled: !entry.legal });
  item.ariaLabel = [entry.label, entry.aimed && "asks for a tile", odds, entry.cost].filter(Boolean).join(", ");
  Object.assign(item.dataset, { kind: entry.kind, command: entry.command });
  // A finger cannot hover, so its first tap shows the preview and its second gives the order.
  item.onpointermove = (event) => event.pointerType === "mouse" && place !== index && highlight(place);
  item.onclick = () => (place === index ? select() : highlight(place));
  return item;
}

// Once it is open, each entry keeps its place and its order, whatever happens on the map.
function fill(fresh) {
  const moves = box.hidden ? fresh : steady(entries, fresh);
  if (box.hidden || JSON.stringify(moves) !== JSON.stringify(entries)) list.replaceChildren(...moves.map(itemOf));
  entries = moves;
  if (box.hidden) {
    setText(byId("menu-title"), [fightersAt(opened)[0]?.name, opened].filter(Boolean).join(" · "));
    [box.hidden, list.hidden, index] = [false, !moves.length, 0];
    if (field.contains(document.activeElement)) list.focus({ preventScroll: true });
  }
  placeBox();
  highlight(index);
  countUnseen();
  redraw();
}

function countUnseen() {
  const foot = list.getBoundingClientRect().bottom;
  const below = [...list.children].filter((item) => item.getBoundingClientRect().bottom > foot + 1).length;
  setText(byId("menu-more"), entries.length ? (below ? `▾ ${below} more` : "") : "No orders here.");
}

// Beside the cursor, and away from one's own fighter if there is room, so the path stays in view.
function placeBox() {
  if ((box.hidden && !aiming) || !view()) return;
  // On a phone, the menu and the preview take the room under the map.
  document.body.style.setProperty("--under-map", `${byId("tactical").getBoundingClientRect().bottom}px`);
  const { x, y } = view().screenPoint(state.cursor);
  const [width, height] = [box.offsetWidth, box.offsetHeight];
  const mine = parseTile(me()?.tile);
  const fitsLeft = x - GAP_PX - width >= 0;
  const fitsRight = x + GAP_PX + width <= field.clientWidth;
  const left = fitsLeft && (!fitsRight || mine?.col > state.cursor.col);
  const beside = [left ? x - GAP_PX - width : x + GAP_PX, y - height / 3];
  const clear = [x - width / 2, y > field.clientHeight / 2 ? 0 : field.clientHeight];
  const [wantedX, wantedY] = view().menuCorner?.(height) ?? (fitsLeft || fitsRight ? beside : clear);
  const inside = (wanted, room) => `${Math.max(EDGE_PX, Math.min(wanted, room - EDGE_PX))}px`;
  box.style.left = inside(wantedX, field.clientWidth - width);
  box.style.top = inside(wantedY, field.clientHeight - height);
}

function aim(entry) {
  aiming = entry;
  byId("aiming").hidden = !entry;
  if (!entry) return;
  const question = `${entry.label.replace(/ at$/, "")} where?`;
  setText(byId("aiming-words"), question);
  announce(`${question} Move the cursor there, then press Space.`);
}

// For a button whose order needs a tile. Returns whether there is a map to aim on.
export function startAiming(entry, byKeyboard) {
  if (!state.picture || state.picture.over || state.replaying) return false;
  backOut();
  aim(entry);
  previewChoice();
  redraw();
  if (byKeyboard) field.focus();
  return true;
}

// Closes the menu, or gives up aiming. Returns whether there was either.
export function backOut() {
  const busy = isOpen() || aiming !== null;
  if (box.contains(document.activeElement)) field.focus();
  opened = null;
  entries = [];
  box.hidden = true;
  aim(null);
  preview(null);
  return busy;
}

export function select() {
  if (state.replaying || state.picture.over) return;
  if (!box.hidden && !entries.length) return backOut();
  const entry = aiming ? { command: `${aiming.command} ${cursorName()}` } : entries[index];
  if (!entry) {
    [opened, openedFor] = [cursorName(), state.picture.you];
    return ask(true);
  }
  backOut();
  // One that is not legal is still sent: the game's refusal says why.
  if (!entry.aimed) return give(entry.command);
  aim(entry);
  previewChoice();
}

// Someone who is drawn on this spot is meant, on whatever level they stand.
function meantBy(tile) {
  if (aiming?.kind === "move" || fightersAt(tileName(tile)).length) return tile;
  const there = state.picture.fighters.map((fighter) => parseTile(fighter.tile));
  return there.find((other) => other?.col === tile.col && other.row === tile.row) ?? tile;
}

export function tap(spot) {
  const tile = meantBy(spot);
  const again = tileName(tile) === cursorName();
  const dismissing = isOpen() && again;
  if (isOpen()) backOut();
  moveTo(tile);
  if (!dismissing && (again || !aiming)) select();
}

export const hover = (spot) => aiming && tileName(meantBy(spot)) !== cursorName() && set({ cursor: meantBy(spot) });

on("Combat.Tile", ({ tile, moves }) => {
  if (tile !== opened) return;
  fill(moves);
  if (!entries.length) announce(`No orders for ${tile}.`);
});
on("Combat.Preview", (answer) => {
  if (answer.command !== tried || (entries[index]?.aimed && !answer.reach.length)) return;
  set({ preview: answer });
  const chance = answer.chance !== null && percent(answer.chance);
  const words = [aiming && answer.command, answer.problem, aiming && chance, aiming && answer.cost].filter(Boolean);
  if (words.length) announce(words.join(". "));
});
on("closed", backOut);
watch("cursor", () => (aiming ? previewChoice() : isOpen() && backOut()));
watch("picture", (picture) => {
  if (!picture || picture.over || (isOpen() && picture.you !== openedFor)) backOut();
  else if (aiming) previewChoice();
});
watch("moves", () => isOpen() && ask());
watch("replaying", backOut);
alsoPaint(placeBox);
list.addEventListener("scroll", countUnseen);
byId("aiming-give").addEventListener("click", select);
for (const id of ["aiming-cancel", "menu-close"]) {
  byId(id).addEventListener("click", (event) => {
    backOut();
    if (!event.detail) field.focus();
    announceTile();
  });
}
