// The command line.

import { coloured } from "./ansi.js";
import { complete, stopCompleting } from "./completion.js";
import { byId } from "./dom.js";
import { recall, remember, rewind } from "./history.js";
import { echo, notice, showLatest, turnPage } from "./log.js";
import { canResume, on, send, sendOnceOpen } from "./socket.js";

const TAKE_PASSWORDS = ["connect", "create", "@password", "@newpassword", "@pcreate"];
const MODIFIERS = ["Shift", "Control", "Alt", "Meta"];

const input = byId("command");
let loggedIn = false;

// Commands can be shortened, and one can be wrapped in another.
function mayHoldPassword(line) {
  const words = line.toLowerCase().match(/@?[a-z]+/g) ?? [];
  return words.some((word, index) => {
    const isCommand = word.startsWith("@") ? word.length > 2 : index === 0 && word.length > 1;
    return isCommand && TAKE_PASSWORDS.some((command) => command.startsWith(word));
  });
}

function mask(hidden) {
  if (hidden === (input.type === "password")) return;
  input.value = "";
  input.type = hidden ? "password" : "text";
  input.ariaLabel = hidden ? "Password" : "Command";
}

// Sends a line for a button or a key. Returns whether it went.
export function order(line) {
  const sent = loggedIn && send({ line });
  if (!sent) notice("Not connected, so that was not sent.");
  return sent;
}

// Begins a line for the player to finish, such as an order that still needs a tile.
export function draft(line) {
  input.value = line;
  input.focus();
}

function submit(line) {
  if (!loggedIn && !canResume()) sendOnceOpen({ line });
  else if (!order(line)) return false;
  if (loggedIn && input.type !== "password" && line.trim() && !mayHoldPassword(line)) {
    remember(line);
    echo(line);
  }
  return true;
}

byId("entry").addEventListener("submit", (event) => {
  event.preventDefault();
  if (submit(input.value)) {
    input.value = "";
    mask(false);
    rewind();
    byId("prompt").replaceChildren();
  }
  showLatest();
  input.focus();
});

input.addEventListener("keydown", (event) => {
  if (event.isComposing || MODIFIERS.includes(event.key)) return;
  if (event.key !== "Tab") stopCompleting();
  if (event.shiftKey || event.altKey || event.ctrlKey || event.metaKey) return;
  if (input.type === "password") return;
  if (event.key === "ArrowUp") input.value = recall(-1, input.value);
  else if (event.key === "ArrowDown") input.value = recall(1, input.value);
  else if (event.key === "PageUp") turnPage(-1);
  else if (event.key === "PageDown") turnPage(1);
  else if (event.key !== "Tab" || !complete(input)) return;
  event.preventDefault();
});
for (const type of ["input", "blur", "click"]) input.addEventListener(type, stopCompleting);

on("prompt", (text) => byId("prompt").replaceChildren(...coloured(text)));
on("hide", mask);
on("Char.Name", () => (loggedIn = true));
on("closed", () => {
  loggedIn = false;
  mask(false);
  byId("prompt").replaceChildren();
});
