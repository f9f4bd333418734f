// Whatever the server says reaches the page as text, never as markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// Starts a CSS animation again, even if it is running.
export function replay(node, className) {
  node.classList.remove(className);
  node.getBoundingClientRect();
  node.classList.add(className);
}

// One button for each item. Buttons outlive updates, so focus and a click in progress do too.
export function syncButtons(parent, items, keyOf, fill) {
  const keys = items.map((item) => String(keyOf(item)));
  const kept = new Map();
  for (const button of [...parent.children]) {
    if (keys.includes(button.dataset.key) && !kept.has(button.dataset.key)) {
      kept.set(button.dataset.key, button);
      continue;
    }
    if (button === document.activeElement) {
      parent.tabIndex = -1;
      parent.focus();
    }
    button.remove();
  }
  items.forEach((item, index) => {
    const button = kept.get(keys[index]) ?? element("button");
    button.dataset.key = keys[index];
    fill(button, item, index);
    if (parent.children[index] !== button) parent.insertBefore(button, parent.children[index] ?? null);
  });
}
