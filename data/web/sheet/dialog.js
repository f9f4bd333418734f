// The character dialog: which page it shows, and keeping that page current.

import { part, typed } from "../page.js";
import { on, send } from "../socket.js";
import "./applying.js";
import "./builder.js";
import "./sheet.js";

const SETTLE_MS = 120;
const dialog = typed("sheet", HTMLDialogElement);
const tabs = [...part("sheet-tabs").querySelectorAll("button")];
let due = false;

function ask() {
  due = false;
  if (dialog.open) send({ gmcp: part("sheet-page").hidden ? "Char.Builder" : "Char.Sheet" });
}

for (const tab of tabs) {
  tab.addEventListener("click", () => {
    for (const each of tabs) {
      each.ariaPressed = `${each === tab}`;
      part(each.dataset.page ?? "").hidden = each !== tab;
    }
    ask();
  });
}
part("sheet-open").addEventListener("click", () => {
  dialog.showModal();
  ask();
});
// Whatever changes a sheet says so, or moves a gauge.
for (const topic of ["text", "Char.Vitals"]) {
  on(topic, () => {
    if (!dialog.open || due) return;
    due = true;
    setTimeout(ask, SETTLE_MS);
  });
}
