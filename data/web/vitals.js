// A bar for each gauge, and the character's condition.

import { byId, element, setText } from "./dom.js";
import { on } from "./socket.js";

const LOW = 0.25;
export const STATES = { ok: "Ready", stunned: "Stunned", out: "Knocked out", dead: "Dead" };

export const stanceOf = ({ maneuver, weapon, conditions }) =>
  [maneuver, weapon, ...conditions].filter(Boolean).join(", ");

function makeGauge(name) {
  const gauge = element("div", "gauge", element("span", "", name.toUpperCase()), element("b"), element("i"));
  return Object.assign(gauge, { id: name, role: "meter", ariaLabel: name.toUpperCase(), ariaValueMin: 0 });
}

on("Char.Vitals", (vitals) => {
  const [bars, names] = [byId("gauges"), vitals.gauges];
  if ([...bars.children].map(({ id }) => id).join() !== names.join()) bars.replaceChildren(...names.map(makeGauge));
  for (const [index, name] of names.entries()) {
    const [value, most] = [vitals[name], vitals[`max${name}`]];
    const shown = Math.max(0, Math.min(value, most));
    const gauge = bars.children[index];
    gauge.style.setProperty("--share", most > 0 ? shown / most : 0);
    gauge.classList.toggle("low", value <= most * LOW);
    gauge.ariaValueMax = most;
    gauge.ariaValueNow = shown;
    gauge.ariaValueText = `${value} of ${most}`;
    setText(gauge.querySelector("b"), `${value}/${most}`);
  }
});
on("Char.Name", ({ name }) => setText(byId("character"), name));
on("Combat.Fighters", ([chosen]) => chosen?.you && setText(byId("character"), chosen.name));
on("Combat.Status", (status) => {
  const engaged = status.state === "ok" && status.fighting;
  byId("state").dataset.state = status.state;
  setText(byId("state"), engaged ? "Fighting" : STATES[status.state]);
  setText(byId("stance"), stanceOf(status));
  document.body.classList.toggle("fighting", status.fighting);
});
