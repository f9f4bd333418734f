// A browser may refuse storage. Values then last as long as the page.

function shelf(open) {
  const copies = new Map();
  return {
    get(key) {
      try {
        return copies.has(key) ? copies.get(key) : JSON.parse(open().getItem(`segment.${key}`));
      } catch {
        return null;
      }
    },
    set(key, value) {
      copies.set(key, value);
      try {
        if (value === null) open().removeItem(`segment.${key}`);
        else open().setItem(`segment.${key}`, JSON.stringify(value));
      } catch {
        // The copy serves.
      }
    },
  };
}

export const forTab = shelf(() => sessionStorage);
export const forBrowser = shelf(() => localStorage);
