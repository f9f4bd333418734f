// A tab for pages and one for each channel, with unread marks and notifications.

import { element, setText, syncButtons } from "./dom.js";
import { draft } from "./input.js";
import { notice, shownChannel, showOnly } from "./log.js";
import { part, typed } from "./page.js";
import { on } from "./socket.js";
import { forBrowser, forTab } from "./storage.js";
import { channelNames, linesOf, onLines } from "./transcript.js";

const PAGES = "page";
const notify = typed("notify", HTMLInputElement);
/** @type {Map<string, number>} */
const unread = new Map(forTab.get("unread"));
let me = "";

/** @param {string} channel */
const labelOf = (channel) => (channel === PAGES ? "Pages" : channel || "Game");

/**
 * @param {HTMLButtonElement} tab
 * @param {string} channel
 */
function fillTab(tab, channel) {
  if (!tab.firstChild) tab.append(element("span"), element("b"));
  const count = unread.get(channel) ?? 0;
  setText(tab.firstChild, labelOf(channel));
  setText(tab.lastChild, count ? `${channel ? count : "•"}` : "");
  tab.ariaLabel = `${labelOf(channel)}${count ? `, ${count} unread` : ""}`;
  tab.ariaPressed = `${channel === shownChannel()}`;
  tab.onclick = () => open(channel);
}

function draw() {
  syncButtons(part("tabs"), [...new Set(["", PAGES, ...channelNames()])], String, fillTab);
  part("reply").hidden = !shownChannel();
  const waiting = [...unread].filter(([channel]) => channel);
  const total = waiting.reduce((sum, [, count]) => sum + count, 0);
  document.title = `${total ? `(${total}) ` : ""}${document.title.replace(/^\(\d+\) /, "")}`;
  if (me) forTab.set("unread", total ? waiting : null);
}

/** @param {string} channel */
function open(channel) {
  unread.delete(channel);
  showOnly({ channel });
  draw();
}

/** @param {import("./transcript.js").Line} line */
function announce({ channel = "", text }) {
  if (!(document.hidden && notify.checked && globalThis.Notification?.permission === "granted")) return;
  try {
    new Notification(labelOf(channel), { body: text, tag: channel }).onclick = () => {
      focus();
      open(channel);
    };
  } catch {
    // Phones show them only through a service worker. The count in the title still says so.
  }
}

onLines((lines, fresh) => {
  const news = lines.filter((line) => fresh && !line.kind && line.talker !== me);
  const unseen = news.filter(({ channel = "" }) => channel !== shownChannel() || (channel && document.hidden));
  for (const { channel = "" } of unseen) unread.set(channel, (unread.get(channel) ?? 0) + 1);
  for (const line of news.filter(({ channel }) => channel).slice(-1)) announce(line);
  if (unseen.length || lines.some(({ channel }) => channel)) draw();
});
on("Char.Name", (/** @type {{name: string}} */ { name }) => {
  me = name;
  queueMicrotask(draw); // Once the title is the character's.
});
document.addEventListener("visibilitychange", () => !document.hidden && unread.delete(shownChannel()) && draw());

part("reply").addEventListener("click", () => {
  const last = linesOf(PAGES).findLast(({ talker }) => talker !== me);
  draft(shownChannel() === PAGES ? `page ${last ? `${last.talker}=` : ""}` : `@chat ${shownChannel()}=`);
});
notify.addEventListener("change", async () => {
  if (!notify.checked || (await globalThis.Notification?.requestPermission()) === "granted") return;
  notify.checked = false;
  forBrowser.set(notify.id, false);
  notice("This browser does not allow notifications from the game.");
});
