// The STUN, BODY and END bars, and the character's condition.

import { byId, setText } from "./dom.js";
import { on } from "./socket.js";

const LOW = 0.25;
export const STATES = { ok: "Ready", stunned: "Stunned", out: "Knocked out", dead: "Dead" };

export const stanceOf = ({ maneuver, weapon, conditions }) =>
  [maneuver, weapon, ...conditions].filter(Boolean).join(", ");

on("Char.Vitals", (vitals) => {
  for (const name of ["stun", "body", "end"]) {
    const [value, most] = [vitals[name], vitals[`max${name}`]];
    const shown = Math.max(0, Math.min(value, most));
    const gauge = byId(name);
    gauge.style.setProperty("--share", most > 0 ? shown / most : 0);
    gauge.classList.toggle("low", value <= most * LOW);
    gauge.ariaValueMax = most;
    gauge.ariaValueNow = shown;
    gauge.ariaValueText = `${value} of ${most}`;
    setText(gauge.querySelector("b"), `${value}/${most}`);
  }
});
on("Char.Name", ({ name }) => setText(byId("character"), name));
on("Combat.Status", (status) => {
  const engaged = status.state === "ok" && status.fighting;
  byId("state").dataset.state = status.state;
  setText(byId("state"), engaged ? "Fighting" : STATES[status.state]);
  setText(byId("stance"), stanceOf(status));
  document.body.classList.toggle("fighting", status.fighting);
});
