// The command line.

import { coloured } from "./ansi.js";
import { noteOrder } from "./clicks.js";
import { complete, stopCompleting } from "./completion.js";
import { byId } from "./dom.js";
import { recall, remember, rewind } from "./history.js";
import { echo, notice, showLatest, turnPage } from "./log.js";
import { asLines, describeLines } from "./paragraphs.js";
import { canResume, on, send, sendOnceOpen } from "./socket.js";
import { forTab } from "./storage.js";

const TAKE_PASSWORDS = ["connect", "create", "@password", "@newpassword", "@pcreate"];
const MODIFIERS = ["Shift", "Control", "Alt", "Meta"];

const input = byId("command");
const masked = byId("masked");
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
  if (hidden !== masked.hidden) return;
  masked.value = "";
  [masked.hidden, input.hidden] = [!hidden, hidden];
  (hidden ? masked : input).focus();
}

function fit() {
  input.style.height = "";
  const edges = input.offsetHeight - input.clientHeight;
  if (input.value && input.scrollHeight > input.clientHeight) input.style.height = `${input.scrollHeight + edges}px`;
}

function changed() {
  fit();
  input.spellcheck = input.value.includes("\n") || Boolean(input.style.height);
  byId("completions").textContent = describeLines(input.value);
  forTab.set("draft", canResume() && input.value && !input.value.split("\n").some(mayHoldPassword) ? input.value : null);
}

function put(text) {
  input.value = text;
  changed();
}

// Sends a line for a button or a key. Returns whether it went.
export function order(line) {
  const sent = loggedIn && send({ line });
  if (!sent) notice("Not connected, so that was not sent.");
  noteOrder();
  return sent;
}

// Begins a line for the player to finish, such as an order that still needs a tile.
export function draft(line) {
  if (input.value.trim() && !mayHoldPassword(input.value)) remember(input.value);
  put(line);
  input.focus();
}

function submit(text, hidden) {
  for (const line of hidden ? [text] : asLines(text)) {
    if (!loggedIn && !canResume()) sendOnceOpen({ line });
    else if (!order(line)) return false;
  }
  if (loggedIn && !hidden && text.trim() && !text.split("\n").some(mayHoldPassword)) {
    remember(text);
    echo(text);
  }
  return true;
}

byId("entry").addEventListener("submit", (event) => {
  event.preventDefault();
  if (submit(masked.hidden ? input.value : masked.value, !masked.hidden)) {
    mask(false);
    put("");
    rewind();
    byId("prompt").replaceChildren();
  }
  showLatest();
  input.focus();
});

byId("new-line").addEventListener("click", () => {
  input.setRangeText("\n", input.selectionStart, input.selectionEnd, "end");
  changed();
  input.focus();
});

// In a text of several rows the arrows move the caret, until it is at that end.
function recalls(step) {
  if (input.style.height && input.selectionEnd !== (step < 0 ? 0 : input.value.length)) return false;
  put(recall(step, input.value));
  return true;
}

input.addEventListener("keydown", (event) => {
  if (event.isComposing || MODIFIERS.includes(event.key)) return;
  if (event.key !== "Tab") stopCompleting();
  if (event.shiftKey || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "Enter") byId("entry").requestSubmit();
  else if (event.key === "PageUp") turnPage(-1);
  else if (event.key === "PageDown") turnPage(1);
  else if (["ArrowUp", "ArrowDown"].includes(event.key)) {
    if (!recalls(event.key === "ArrowUp" ? -1 : 1)) return;
  } else if (event.key !== "Tab" || !complete(input)) return;
  event.preventDefault();
});
for (const type of ["input", "blur", "click"]) input.addEventListener(type, stopCompleting);
input.addEventListener("input", changed);
addEventListener("resize", fit);
input.value = forTab.get("draft") ?? "";

on("prompt", (text) => byId("prompt").replaceChildren(...coloured(text)));
on("hide", mask);
on("Char.Name", () => {
  loggedIn = true;
  requestAnimationFrame(fit);
});
on("closed", () => {
  loggedIn = false;
  mask(false);
  byId("prompt").replaceChildren();
});
