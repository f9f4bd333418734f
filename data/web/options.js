// The options dialog. Its switches are remembered by the browser.

import { byId } from "./dom.js";
import { on, send } from "./socket.js";
import { forBrowser } from "./storage.js";

const reader = byId("screen-reader");

for (const box of [reader, byId("bare-keys"), byId("notify")]) {
  box.checked = forBrowser.get(box.id) ?? box.defaultChecked;
  box.addEventListener("change", () => forBrowser.set(box.id, box.checked));
}
reader.addEventListener("change", () => send({ screen_reader: reader.checked }));
on("open", () => reader.checked && send({ screen_reader: true }));
byId("options-open").addEventListener("click", () => byId("options").showModal());
