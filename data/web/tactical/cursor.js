// Where the cursor may go, and whom it follows.

import { byId } from "../dom.js";
import { withView } from "./screen.js";
import { set, state, watch } from "./state.js";
import { parseTile, tileName } from "./tiles.js";

let followed = { ground: null, id: null, tile: null };

const within = (number, count) => Math.max(0, Math.min(number, count - 1));

export const cursorName = () => tileName(state.cursor);
export const levelCount = () => state.picture?.levels?.length ?? 1;
export const me = () => state.picture?.fighters.find(({ id }) => id === state.picture.you);

// Someone in sight comes before a memory, and the standing before the fallen.
export function fightersAt(name) {
  const rank = (fighter) => 2 * Boolean(fighter.stale) + (fighter.state !== "ok");
  return state.picture.fighters.filter(({ tile }) => tile === name).sort((a, b) => rank(a) - rank(b));
}

export function moveTo({ col, row, level }) {
  const { width, height } = state.picture;
  const cursor = { col: within(col, width), row: within(row, height), level: within(level, levelCount()) };
  if (tileName(cursor) !== cursorName()) set({ cursor });
  withView((view) => view.reveal(cursor));
}

export function step(cols, rows, levels = 0) {
  const { col, row, level } = state.cursor;
  const next = { col: col + cols, row: row + rows, level: level + levels };
  const { slots } = state.picture;
  if (!slots || slots.includes(tileName(next))) return moveTo(next);
  // A board has gaps: take the nearest slot that lies that way.
  const ahead = slots.map(parseTile).filter((slot) => (slot.col - col) * cols + (slot.row - row) * rows > 0);
  const distance = (slot) => Math.hypot(slot.col - next.col, slot.row - next.row);
  if (ahead.length) moveTo(ahead.reduce((best, slot) => (distance(slot) < distance(best) ? slot : best)));
}

// Returns whether there was one to go to.
export function nextFighter(friends) {
  const ours = (fighter) => Boolean(fighter.friend) || fighter.id === state.picture.you;
  const wanted = state.picture.fighters.filter((fighter) => ours(fighter) === friends && fighter.state !== "dead");
  const tiles = [...new Set(wanted.map(({ tile }) => tile))].filter(parseTile);
  if (tiles.length) moveTo(parseTile(tiles[(tiles.indexOf(cursorName()) + 1) % tiles.length]));
  return tiles.length > 0;
}

// The cursor goes to a newly chosen fighter, and keeps up with one that it was resting on.
watch("picture", (picture) => {
  const before = followed;
  const { id = null, tile = null } = me() ?? {};
  followed = { ground: picture && [picture.name, picture.width, picture.height, picture.resting].join(), id, tile };
  if (!picture) return;
  const arrived = followed.ground !== before.ground;
  const carried = tile !== before.tile && before.tile === cursorName() && byId("menu").hidden;
  if (parseTile(tile) && (arrived || carried || id !== before.id)) moveTo(parseTile(tile));
  else if (arrived) moveTo(parseTile(picture.fighters[0]?.tile ?? picture.slots?.[0]) ?? { col: 0, row: 0, level: 0 });
});
