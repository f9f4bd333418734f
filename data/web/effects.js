// What a blow looks like. All of it repeats the log, so screen readers are spared it.

import { byId, element, replay } from "./dom.js";
import { on } from "./socket.js";

const POP_MS = 1800;
const BANNER_MS = 2200;
const NO_DAMAGE = { miss: "Miss", blocked: "Blocked", harmless: "No harm" };
const SETBACKS = { stunned: "Stunned", knockout: "Knocked out", died: "Dead" };
let me = null;
let myId = null;
let mySide = null;
let bannerTimer;

function panelOf(id) {
  if (id === myId) return byId("vitals");
  return [...byId("fighters").children].find((card) => card.dataset.key === id);
}

function pop(panel, text, tone) {
  const label = element("span", `pop ${tone}`, text);
  label.ariaHidden = "true";
  panel.querySelector(".pop")?.remove();
  panel.append(label);
  setTimeout(() => label.remove(), POP_MS);
}

function banner(text, tone) {
  byId("banner").textContent = text;
  byId("banner").className = tone;
  replay(byId("banner"), "shown");
  clearTimeout(bannerTimer);
  bannerTimer = setTimeout(() => (byId("banner").className = ""), BANNER_MS);
}

function damageOf(event) {
  const parts = [event.stun && `-${event.stun} STUN`, event.body && `-${event.body} BODY`];
  return parts.filter(Boolean).join("  ") || (event.damage > 0 && event.stun === undefined ? `-${event.damage}` : "Hit");
}

function attack(event) {
  const panel = panelOf(event.target_id);
  if (!panel) return;
  if (event.outcome in NO_DAMAGE) return pop(panel, NO_DAMAGE[event.outcome], "neutral");
  const taken = event.target_id === myId;
  pop(panel, damageOf(event), taken ? "bad" : "good");
  replay(panel, "jolted");
  if (taken) replay(byId("feed"), "flashed");
}

on("Char.Name", (data) => (me = data));
on("Combat.Status", ({ id }) => (myId = id));
on("Combat.Fighters", (fighters) => (mySide = fighters.find(({ you }) => you)?.side));
on("Combat.Event", (event) => {
  if (!me || document.body.classList.contains("replaying")) return;
  if (event.type === "attack") attack(event);
  else if (event.type === "fight_start") banner("Red alert", "bad");
  else if (event.type in SETBACKS && event.who_id === myId) banner(SETBACKS[event.type], "bad");
  else if (event.type === "fight_end") {
    const won = event.winner === (mySide ?? me.name);
    banner(won ? "Victory" : "Fight over", won ? "good" : "neutral");
  }
});
// Or the animation would play again whenever its panel comes back into view.
addEventListener("animationend", ({ target }) => target.classList.remove("jolted", "flashed"));
