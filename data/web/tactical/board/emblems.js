// An emblem for each kind of fighter, on a grid of 24 by 24. An inner outline cuts a hole.

const disc = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0Z`;
const EYES = "M7 11l4 2-3.4 1.2ZM17 11l-4 2 3.4 1.2Z";
const BOW = "M6 1Q27 12 6 23Q21 12 6 1ZM5.3 1h.9v22h-.9ZM1 11.2h17.5V9L24 12l-5.5 3v-2.2H1Z";

// The first word here that a kind's name holds chooses its colour and shape.
const EMBLEMS = {
  tank: ["#b9cdea", "M12 1l9 3v8q0 7-9 11-9-4-9-11V4ZM10.7 5v4.5H6.5V12h4.2v7h2.6v-7h4.2V9.5h-4.2V5Z"],
  warrior: ["#f0d9a8", "M12 0l2.5 4v11H19v2.4h-5.7V21l1.2 1.5L12 24l-2.5-1.5 1.2-1.5v-3.6H5V15h4.5V4Z"],
  rogue: ["#c9a8ff", "M22 2q0 8-9 13l2.5 2.5L14 19l-3.3-3.3L5 22l-3-3 6.3-5.7L5 10l1.5-1.5L9 11Q14 3 22 2Z"],
  pyromancer: ["#ff9a4d", "M12 0q1 5 5 8.5T20 16q-1 7-8 7T4 15q0-3 3-7 0 3 2 4-1-7 3-12ZM12 13q-4 4-3 6t3 2 3-2-3-6Z"],
  stormcaller: ["#ffe96b", "M15 0 4 14h6.5L8 24 20 9h-7Z"],
  healer: ["#7df0b2", "M9 2h6v7h7v6h-7v7H9v-7H2V9h7Z"],
  ranger: ["#a9e08a", BOW],
  archer: ["#ece6d2", BOW],
  shaman: ["#79dfc6", `M3 1l5 5 4-6 4 6 5-5-2 11q0 8-7 12-7-4-7-12Z${EYES}M10 17h4l-2 3.5Z`],
  rat: ["#cdb3a4", `M9 6.5h6a4.5 4.5 0 1 1 3.5 4.5L13.5 22h-3L5.5 11A4.5 4.5 0 1 1 9 6.5Z${EYES}${disc(4.8, 6.3, 2)}${disc(19.2, 6.3, 2)}`],
  goblin: ["#9ed65c", `M0 5l6 3q6-7 12 0l6-3-5 9q-1 7-7 8-6-1-7-8Z${EYES}M8.5 16.5h7L14 19l-2-1.2L10 19Z`],
  skeleton: ["#ece6d2", `M12 1q9 0 9 9 0 5-4 7v5h-2.5v-3h-1.2v3h-2.6v-3H9.5v3H7v-5q-4-2-4-7 0-9 9-9Z${disc(8.2, 11, 2.4)}${disc(15.8, 11, 2.4)}M12 13.5l1.5 3h-3Z`],
  ogre: ["#d6ab73", `M8 2h8l3 7 3 5-1 6-5 3H8l-5-3-1-6 3-5Z${EYES}M5.5 15l2.5 3h8l2.5-3-.5 5H6Z`],
  slime: ["#d3b955", `M12 3q5 0 7 7t4 9-4 3q-3-2-5 0t-5 0-5 0-3-3 4-9 7-7Z${disc(9, 12, 1.8)}${disc(15.5, 12.5, 1.4)}`],
  imp: ["#ff7f5c", `M4 0l4 7h8l4-7q3 6-1 11 0 7-7 12-7-5-7-12Q1 6 4 0Z${EYES}M8.5 16h7L12 19Z`],
  eel: ["#9fc4ff", `M22 5q-3-4-9-4-8 1-8 7 0 4 7 6 4 2 1 4T1 19q8 6 14 3t3-8q-2-3-7-5-2-3 3-2l6 1-3-2.5Z${disc(15, 3.7, 1)}`],
  wraith: ["#bdf0ff", `M12 1q8 1 8 11l2 11-5-4-2.5 4-2.5-4-2.5 4L7 19l-5 4 2-11q0-10 8-11Z${EYES}`],
  drake: ["#ff8a3d", "M23 1l-4 7 4 1-3 3q3 5 1 11H11q3-4 1-7l-7 3-2-2 6-3-7 .5L1 11l8-4 5-6v5ZM9.5 10l4-1.5-1 2.5Z"],
};

// A kind that a builder invents gets a star of its own, worked out from its name.
function sigil(kind) {
  const seed = [...kind].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 9973, 7);
  const corners = 2 * (3 + (seed % 5));
  const points = Array.from({ length: corners }, (_, index) => {
    const [radius, angle] = [index % 2 ? 4.5 + (seed % 3) : 12, (index / corners) * 2 * Math.PI];
    return `${12 + radius * Math.sin(angle)} ${12 - radius * Math.cos(angle)}`;
  });
  return [`hsl(${seed % 360} 75% 75%)`, `M${points.join("L")}Z${disc(12, 12, 2)}`];
}

const made = new Map();

function emblemOf(kind) {
  if (!made.has(kind)) {
    const words = kind.toLowerCase().split(/\W+/);
    const known = Object.keys(EMBLEMS).find((word) => words.includes(word));
    const [colour, outline] = EMBLEMS[known] ?? sigil(kind);
    made.set(kind, { colour, path: new Path2D(outline), rule: outline === BOW ? "nonzero" : "evenodd" });
  }
  return made.get(kind);
}

export function drawEmblem(pen, kind, x, y, size) {
  const { colour, path, rule } = emblemOf(kind ?? "");
  pen.save();
  pen.translate(x - size / 2, y - size / 2);
  pen.scale(size / 24, size / 24);
  pen.fillStyle = colour;
  pen.fill(path, rule);
  pen.restore();
}
