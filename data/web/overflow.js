// Marks each list that has more than it shows, so that its edge can fade.

const SLACK_PX = 2;

/** @param {Element} list */
function mark(list) {
  const right = getComputedStyle(list).overflowX !== "hidden" && list.scrollWidth - list.scrollLeft - list.clientWidth > SLACK_PX;
  const below = list.scrollHeight - list.scrollTop - list.clientHeight > SLACK_PX;
  list.setAttribute("data-more", right ? "right" : below ? "below" : "");
}

for (const list of document.querySelectorAll(".scrolls")) {
  new ResizeObserver(() => mark(list)).observe(list);
  new MutationObserver(() => requestAnimationFrame(() => mark(list))).observe(list, { childList: true, subtree: true });
  list.addEventListener("scroll", () => mark(list));
}
