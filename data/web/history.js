// Earlier commands. They live only as long as the session.

import { forTab } from "./storage.js";

const KEPT = 200;
const lines = forTab.get("history") ?? [];
let position = lines.length;
let draft = "";

export function remember(line) {
  if (line.trim() && line !== lines.at(-1)) lines.push(line);
  if (lines.length > KEPT) lines.shift();
  forTab.set("history", lines);
  rewind();
}

export function rewind() {
  position = lines.length;
  draft = "";
}

// The line one step older (-1) or newer (1). What was being typed waits at the newer end.
export function recall(step, current) {
  if (position === lines.length) draft = current;
  position = Math.max(0, Math.min(lines.length, position + step));
  return lines[position] ?? draft;
}
