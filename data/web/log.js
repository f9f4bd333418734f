// The scrolling log. It follows new text only while the reader is at its end.

import { coloured, plain } from "./ansi.js";
import { byId, element } from "./dom.js";
import { add as record, linesOf, onLines } from "./transcript.js";

const KEPT_LINES = 2000;
const KEPT_WHILE_READING = 5000;
const NEAR_END_PX = 8;
const STATUS_LINE = /^\[(Seg|Rnd) +\w+\] <.*>$/;

const log = byId("log");
const latest = byId("latest");
const shown = { channel: "", query: "" };
let following = true;
let lastTop = 0;
let lastSize = "";

// A change of size moves the text too, and is not the reader's doing.
function noticeScrolling() {
  const size = [log.clientWidth, log.clientHeight, log.scrollHeight].join();
  if (following && size !== lastSize) log.scrollTop = log.scrollHeight;
  if (log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_END_PX) following = true;
  else if (log.scrollTop < lastTop) following = false;
  [lastTop, lastSize] = [log.scrollTop, size];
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

function drawn(lines) {
  const wanted = lines.filter(({ text }) => !shown.query || plain(text).toLowerCase().includes(shown.query));
  return wanted.map(({ kind, text }) => {
    const line = element("div", kind ?? (STATUS_LINE.test(plain(text)) ? "status" : ""), ...coloured(text));
    if (kind === "echo") line.ariaHidden = "true"; // A screen reader spoke it as it was typed.
    return line;
  });
}

// Shows one channel, or with "" the game, and only the lines that hold the query. Returns how many.
export function showOnly(changes) {
  Object.assign(shown, changes);
  log.replaceChildren(...drawn(linesOf(shown.channel)));
  showLatest();
  return log.childElementCount;
}

export const shownChannel = () => shown.channel;
export const notice = (text) => record([{ kind: "notice", text }]);
export const echo = (text) => record([{ kind: "echo", text }]);

onLines((lines) => {
  const fresh = drawn(lines.filter(({ channel = "" }) => channel === shown.channel));
  if (fresh.length) add(fresh);
});
showOnly({});
log.addEventListener("scroll", noticeScrolling);
latest.addEventListener("click", () => {
  showLatest();
  log.focus();
});
new ResizeObserver(noticeScrolling).observe(log);
