// Tab completion. It offers each match once and then lets Tab go, so focus is never trapped.

import { byId } from "./dom.js";
import { on } from "./socket.js";

const MOST_OFFERED = 8;
const known = { commands: [], exits: [], names: [] };
let round = null;

function begin(input) {
  const head = input.value.slice(0, input.selectionStart);
  const word = head.match(/[^\s=":;]*$/)[0].toLowerCase();
  const before = head.slice(0, head.length - word.length);
  const { commands, exits, names } = known;
  let words = before.trim() ? [...names, ...exits] : [...exits, ...commands];
  if (/^\+?help\s+$/i.test(before)) words = commands;
  const matches = [...new Set(words)].filter((each) => word && each.toLowerCase().startsWith(word));
  const left = matches.filter((each) => each.toLowerCase() !== word).slice(0, MOST_OFFERED);
  byId("completions").textContent = left.join("   ");
  return { before, after: input.value.slice(head.length), left };
}

export function stopCompleting() {
  round = null;
  byId("completions").textContent = "";
}

// Whether there was anything to complete.
export function complete(input) {
  round ??= begin(input);
  if (!round.left.length) return false;
  const head = round.before + round.left.shift();
  input.value = head + round.after;
  input.setSelectionRange(head.length, head.length);
  return true;
}

on("Char.Commands", (words) => (known.commands = words));
on("Room.Info", (room) => (known.exits = Object.keys(room.exits)));
on("Combat.Fighters", (fighters) => (known.names = fighters.map(({ name }) => name)));
