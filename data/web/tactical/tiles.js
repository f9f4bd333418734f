// Tile names: "P-13" is column P, row 13, and "P-13^1" is one level up. Numbers count from 0.

const NAME = /^([A-Z]+)-?(\d+)(?:\^(\d+))?$/i;
const LETTERS = 26;
const A = "A".charCodeAt(0);

export function parseTile(name) {
  const [, letters, row, level = 0] = NAME.exec(name ?? "") ?? [];
  if (!letters) return null;
  const count = (sum, letter) => sum * LETTERS + letter.charCodeAt(0) - A + 1;
  return { col: [...letters.toUpperCase()].reduce(count, 0) - 1, row: row - 1, level: Number(level) };
}

export function columnName(col) {
  const before = col < LETTERS ? "" : columnName(Math.floor(col / LETTERS) - 1);
  return before + String.fromCharCode(A + (col % LETTERS));
}

export const tileName = ({ col, row, level }) => `${columnName(col)}-${row + 1}${level ? `^${level}` : ""}`;

export const chargeLabel = ({ name, radius, round, rounds_left: left }) => `${name}: ${left ? `round ${round}` : "this round"}, radius ${radius}`;
