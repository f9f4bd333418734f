// The header's menu, which folds away on a phone, and logging out.

import { confirmed } from "./dialogs.js";
import { part } from "./page.js";
import { abandonSession } from "./session.js";
import { send } from "./socket.js";

const toggle = part("actions-open");

addEventListener("click", ({ target }) => {
  toggle.ariaExpanded = `${target === toggle && toggle.ariaExpanded !== "true"}`;
});
addEventListener("keydown", ({ key }) => {
  if (key === "Escape") toggle.ariaExpanded = "false";
});

part("log-out").addEventListener("click", async () => {
  const fighting = document.body.classList.contains("fighting");
  if (fighting && !(await confirmed("Your character stays in the fight. Log out anyway?", "Log out"))) return;
  if (!send({ line: "QUIT" })) abandonSession();
});
