// Starting, joining, resuming and leaving missions, and their briefings.

import { confirmed } from "./dialogs.js";
import { element, setText } from "./dom.js";
import { draft, order } from "./input.js";
import { button, part, redraw, typed } from "./page.js";
import { on } from "./socket.js";
import { forTab } from "./storage.js";

/**
 * @typedef {object} Mission
 * @property {number} number
 * @property {string} name
 * @property {string} title
 * @property {string} difficulty
 * @property {string} room
 * @property {string[]} party
 * @property {"playing" | "left" | "invited" | "welcome"} you
 * @property {Record<string, string>} actions
 * @property {string} [briefing]
 * @property {string[]} [objectives]
 * @typedef {{name: string, command: string}} Offer
 */

const STANDINGS = { playing: "Playing", left: "Unfinished", invited: "You are invited", welcome: "Open to all" };
const LABELS = {
  join: "Join",
  resume: "Resume",
  invite: "Invite…",
  open: "Open to all",
  close: "Make private",
  leave: "Leave for now",
  abandon: "Abandon",
};
const dialog = typed("missions", HTMLDialogElement);
const briefing = part("briefing");

/** @param {Mission} mission */
function briefingOf({ briefing = "", objectives = [] }) {
  const goals = objectives.map((label) => element("li", "", label));
  const paragraphs = briefing.split(/\n\s*\n/).map((text) => element("p", "", text));
  return [...(goals.length ? [element("ul", "objectives", ...goals)] : []), ...paragraphs];
}

/**
 * @param {string} action
 * @param {string} line
 * @param {string} title
 */
async function act(action, line, title) {
  const sure = `Abandon ${title}? You cannot come back to it.`;
  if (action === "abandon" && !(await confirmed(sure, "Abandon"))) return;
  if (!["open", "close"].includes(action)) dialog.close();
  if (action === "invite") draft(`${line} `);
  else order(action === "abandon" ? `${line} confirm` : line);
}

/** @param {Mission} mission */
function missionCard(mission) {
  const { number, title, difficulty, room, party, you, actions } = mission;
  const buttons = Object.entries(LABELS).flatMap(([action, label]) =>
    actions[action] ? [button(label, () => act(action, actions[action], title), `${action} ${number}`)] : [],
  );
  const about = [STANDINGS[you], difficulty, room, party.join(", ")].filter(Boolean).join(" · ");
  const head = [element("h3", "", title), element("p", "quiet", about), element("div", "actions", ...buttons)];
  return element("section", "card", ...head, ...(you === "playing" ? briefingOf(mission) : []));
}

/**
 * @param {Offer} offer
 * @param {boolean} unfinished
 */
function offerCard({ name, command }, unfinished) {
  const line = unfinished ? `${command} new` : command;
  const start = button(unfinished ? "Start another" : "Start", () => act("start", line, name), command);
  const read = button("Briefing", () => order(`+mission ${name}`), `read ${name}`);
  return element("section", "card", element("h3", "", name), element("div", "actions", start, read));
}

// The big button takes up an unfinished mission or an invitation, and otherwise starts a new one.
/**
 * @param {Offer | undefined} first
 * @param {Mission[]} missions
 */
function showStart(first, missions) {
  const waiting = missions.find(({ you, actions }) => actions.resume || (you === "invited" && actions.join));
  const line = waiting ? (waiting.actions.resume ?? waiting.actions.join) : first?.command;
  const start = part("mission-start");
  start.hidden = !line;
  start.onclick = () => order(line);
  setText(start.firstChild, `${waiting ? (waiting.actions.resume ? "Resume" : "Join") : "Start"} mission `);
  setText(part("mission-name"), (waiting ?? first)?.name ?? "");
}

/** @param {Mission | undefined} playing */
function brief(playing) {
  if (!playing) briefing.hidden = true;
  if (!playing || forTab.get("briefed") === playing.number) return;
  forTab.set("briefed", playing.number);
  setText(part("briefing-title"), playing.title);
  part("briefing-text").replaceChildren(...briefingOf(playing));
  briefing.hidden = false;
}

on("Mission.List", (/** @type {{offered: Offer[], missions: Mission[]}} */ { offered, missions }) => {
  const playing = missions.find(({ you }) => you === "playing");
  showStart(offered[0], missions);
  part("missions-open").hidden = !offered.length && !missions.length;
  setText(part("missions-open"), playing ? "Objectives, leave…" : "Missions");
  redraw(part("missions-list"), [offered, missions], () => [
    ...missions.map(missionCard),
    ...offered.map((offer) => offerCard(offer, missions.some(({ name, you }) => name === offer.name && you === "left"))),
  ]);
  brief(playing);
});

function putAway() {
  briefing.hidden = true;
}

part("missions-open").addEventListener("click", () => dialog.showModal());
for (const id of ["briefing-close", "tools", "maneuvers"]) part(id).addEventListener("click", putAway);
part("entry").addEventListener("submit", putAway);
addEventListener("keydown", ({ key }) => key === "Escape" && putAway(), { capture: true });
