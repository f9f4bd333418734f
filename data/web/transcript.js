// The session's lines, by channel. The tab keeps them over a reload, and the game fills any gap.

import { canResume, on, resumeFrom } from "./socket.js";
import { forTab } from "./storage.js";

/**
 * @typedef {object} Line
 * @property {string} text With its colour codes.
 * @property {string} [kind] "echo" or "notice", if it is not the game's.
 * @property {string} [channel] For a page or a channel's line, which the game's own text repeats.
 * @property {string} [talker]
 * @property {boolean} [secret] It may hold a password, so it is neither stored nor saved.
 * @typedef {{channel: string, talker: string, text: string}} Chat
 */

const KEPT = 2000;
const STORED_CHARACTERS = 200000; // Of each channel.
const COLOUR = /\p{Cc}\[([\d;]*)m/gu;

/** @type {{seen: number, channels: [string, Line[]][]} | null} */
const stored = canResume() ? forTab.get("log") : null;
const channels = new Map(stored?.channels);
/** @type {((lines: Line[], fresh: boolean) => void)[]} */
const listeners = [];
let seen = stored?.seen ?? 0;
let mark = { at: seen, secret: false };
let resuming = false;

/** @param {string} channel "" for the game's text. */
export const linesOf = (channel) => channels.get(channel) ?? [];
export const channelNames = () => [...channels.keys()].filter(Boolean);

/** @param {(lines: Line[], fresh: boolean) => void} listener `fresh` is false for lines from before a login. */
export const onLines = (listener) => listeners.push(listener);

/** @param {Line[]} lines */
export function add(lines, fresh = true) {
  for (const line of lines) {
    const kept = linesOf(line.channel ?? "");
    channels.set(line.channel ?? "", kept);
    if (kept.push(line) > KEPT * 1.1) kept.splice(0, kept.length - KEPT);
  }
  for (const listener of listeners) listener(lines, fresh);
}

/**
 * Each line starts with the colour that the last one left on, so that it can be shown alone.
 * @param {string} text
 * @returns {Line[]}
 */
function split(text, secret = false) {
  let pen = "";
  return text.replace(/\r?\n$/, "").split(/\r?\n/).map((own) => {
    const line = { text: pen + own, ...(secret && { secret }) };
    for (const [code, numbers] of own.matchAll(COLOUR)) pen = /^0*$/.test(numbers) ? "" : pen.replace(code, "") + code;
    return line;
  });
}

/** @param {Chat} chat */
const chatLines = (chat) => (chat.channel === "say" ? [] : [chat]);

/** @param {Line[]} lines */
function latest(lines) {
  let room = STORED_CHARACTERS;
  const tooOld = lines.findLastIndex(({ text }) => {
    room -= text.length;
    return room < 0;
  });
  return lines.slice(tooOld + 1).filter(({ secret }) => !secret);
}

function store() {
  if (canResume()) forTab.set("log", { seen, channels: [...channels].map(([name, lines]) => [name, latest(lines)]) });
}

resumeFrom(() => seen);
// A link that resumes is greeted like any other, and that is no news.
on("open", () => {
  resuming = canResume();
});
on("Char.Login.Result", () => {
  resuming = false;
});
on("Char.Log.Mark", (/** @type {typeof mark} */ next) => {
  mark = next;
});
on("text", (/** @type {string} */ text) => {
  if (!resuming) add(split(text, mark.secret));
  seen = Math.max(seen, mark.at);
  mark = { at: seen, secret: false };
});
on("Comm.Channel.Text", (/** @type {Chat} */ chat) => add(chatLines(chat)));
on("Char.Log", (/** @type {{at: number, text?: string, chat?: Chat}[]} */ missed) => {
  const lines = missed.flatMap(({ text = "", chat }) => (chat ? chatLines(chat) : split(text)));
  if (seen || !lines.length) add(lines);
  else add([{ kind: "notice", text: "Your latest lines:" }, ...lines, { kind: "notice", text: "Now:" }], false);
  seen = missed.at(-1)?.at ?? seen;
});
addEventListener("pagehide", store);
document.addEventListener("visibilitychange", () => document.hidden && store());
