// The dialog that lists the fights which the player may watch.

import { byId, element, setText } from "../dom.js";
import { send } from "../socket.js";

const [dialog, list, status] = ["replays", "replays-list", "replays-status"].map(byId);

export const isListing = () => dialog.open;
export const closeList = () => dialog.close();
export const tellList = (text) => setText(status, text);

export function showList(fights, open) {
  list.replaceChildren(
    ...fights.map(({ fight, began, room, result, fighters }) => {
      const title = element("b", "", `Fight ${fight}: ${room}`);
      const button = element("button", "", title, element("em", "", result), element("span", "", fighters), element("small", "", `${began} UTC`));
      button.addEventListener("click", () => open(fight));
      return element("li", "", button);
    }),
  );
  tellList(fights.length ? "" : "You have no finished fights yet. Each one will be listed here.");
  if (!dialog.open) dialog.showModal();
  list.querySelector("button")?.focus();
}

byId("replays-open").addEventListener("click", () => send({ line: "+combat/replay" }));
// The page's other keys must not act from behind it.
dialog.addEventListener("keydown", (event) => event.stopPropagation());
