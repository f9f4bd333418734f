// The link to the game: JSON messages, reconnection and the resume token.

import { forTab } from "./storage.js";

const SUPPORTS = ["Char 1", "Char.Log 1", "Char.Login 1", "Char.Resume 1", "Room 1", "Combat 1", "Combat.Keys 1", "Combat.Replay 1"];
const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 15000;
const STEADY_MS = 5000; // A link that lasts this long resets the back-off.
const SILENCE_MS = 20000;
const WAKING_MS = 3000;

const listeners = new Map();
let socket = null;
let failures = 0;
let openedAt = null;
let timer;
let waiting = null;
let seenUpTo = () => 0;

// The log says how far it has got, so that the game sends only the lines that it lacks.
export const resumeFrom = (mark) => (seenUpTo = mark);

// Topics are GMCP packages, and: text, prompt, hide, connecting, open, closed.
export function on(topic, listener) {
  listeners.set(topic, [...(listeners.get(topic) ?? []), listener]);
}

function emit(topic, data) {
  for (const listener of listeners.get(topic) ?? []) listener(data);
}

function after(delay, action) {
  clearTimeout(timer);
  timer = setTimeout(action, delay);
}

export function send(message) {
  if (socket?.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify(message));
  return true;
}

// Only for logging in: an order must never arrive late.
export function sendOnceOpen(message) {
  if (send(message)) return;
  waiting = message;
  connect();
}

export const canResume = () => Boolean(forTab.get("token"));

export function connect() {
  if (socket) return;
  const address = new URL("ws", location.href);
  address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
  socket = new WebSocket(address);
  socket.onopen = opened;
  socket.onmessage = (event) => received(JSON.parse(event.data));
  socket.onclose = (event) => closed(event.wasClean);
  after(SILENCE_MS, () => closed(false));
  emit("connecting");
}

function opened() {
  openedAt = performance.now();
  emit("open");
  send({ gmcp: "Core.Supports.Set", data: SUPPORTS });
  if (canResume()) send({ gmcp: "Char.Resume.Login", data: { token: forTab.get("token"), seen: seenUpTo() } });
  else if (waiting) send(waiting);
  waiting = null;
  watchForSilence();
}

// A phone that changes network leaves a dead link that never closes.
function watchForSilence() {
  after(SILENCE_MS, () => {
    send({ gmcp: "Core.Ping" });
    after(SILENCE_MS, () => closed(false));
  });
}

function received(message) {
  watchForSilence();
  if ("gmcp" in message) emit(message.gmcp, message.data);
  for (const topic of ["text", "prompt", "hide"]) {
    if (topic in message) emit(topic, message[topic]);
  }
}

function closed(cleanly) {
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  if (openedAt !== null && performance.now() - openedAt > STEADY_MS) failures = 0;
  socket = waiting = openedAt = null;
  clearTimeout(timer);
  // After QUIT, or idling at the login screen, there is nothing to come back to.
  const retrying = canResume() || !cleanly;
  if (retrying) {
    const delay = Math.min(FIRST_RETRY_MS * 2 ** failures++, LONGEST_RETRY_MS);
    after(delay * (0.75 + Math.random() / 2), connect);
  }
  emit("closed", retrying);
}

on("Char.Resume.Token", (data) => forTab.set("token", data?.token ?? null));
on("Char.Login.Result", ({ success }) => {
  if (!success) forTab.set("token", null);
});
// After a sleep or a change of network, a link that looks open has a moment to prove it.
function wake() {
  if (send({ gmcp: "Core.Ping" })) after(WAKING_MS, () => closed(false));
  else connect();
}
addEventListener("online", wake);
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && canResume()) wake();
});
