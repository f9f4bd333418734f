// Keeps an open list of moves from changing under the player.

/**
 * @typedef {object} Move
 * @property {string} command
 * @property {string} label
 * @property {string} kind
 * @property {boolean} legal
 * @property {number | null} odds
 * @property {string} [id]
 * @property {string} [key]
 */

/**
 * The moves on show, in the same places, with the latest odds. One that is gone stays, as not legal.
 * @param {Move[]} shown
 * @param {Move[]} fresh
 */
export function steady(shown, fresh) {
  const latest = new Map(fresh.map((move) => [move.command, move]));
  return shown.map((move) => latest.get(move.command) ?? { ...move, legal: false, odds: null });
}
