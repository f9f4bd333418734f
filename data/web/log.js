// The scrolling log. It follows new text only while the reader is at its end.

import { coloured } from "./ansi.js";
import { byId, element } from "./dom.js";
import { on } from "./socket.js";

const KEPT_LINES = 2000;
const KEPT_WHILE_READING = 5000;
const NEAR_END_PX = 8;

const log = byId("log");
const latest = byId("latest");
let following = true;
let lastTop = 0;

function noticeScrolling() {
  if (log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_END_PX) following = true;
  else if (log.scrollTop < lastTop) following = false;
  lastTop = log.scrollTop;
  if (following) latest.hidden = true;
}

export function showLatest() {
  log.scrollTop = log.scrollHeight;
  noticeScrolling();
}

export function turnPage(direction) {
  log.scrollTop += direction * log.clientHeight * 0.85;
}

function trim(most) {
  if (log.childElementCount <= most) return;
  const [top, height] = [log.scrollTop, log.scrollHeight];
  for (let extra = log.childElementCount - most; extra > 0; extra--) log.firstChild.remove();
  log.scrollTop = top - (height - log.scrollHeight);
}

function add(lines) {
  noticeScrolling();
  log.append(...lines.slice(-KEPT_WHILE_READING));
  trim(following ? KEPT_LINES : KEPT_WHILE_READING);
  if (following) showLatest();
  else latest.hidden = false;
}

export function notice(text) {
  add([element("div", "notice", text)]);
}

export function echo(text) {
  const line = element("div", "echo", text);
  line.ariaHidden = "true"; // A screen reader spoke it as it was typed.
  add([line]);
}

on("text", (text) => {
  const pen = {};
  const lines = text.replace(/\r?\n$/, "").split(/\r?\n/);
  add(lines.map((line) => element("div", "", ...coloured(line, pen))));
});
log.addEventListener("scroll", noticeScrolling);
latest.addEventListener("click", () => {
  showLatest();
  log.focus();
});
new ResizeObserver(() => following && showLatest()).observe(log);
