// A fighter one foot tall, facing south. Foes have horned helmets and spiked shoulders, friends round ones.

import { MATERIAL as M, Mesh } from "./mesh.js";

const SUIT = 0x2c323e;

export function buildFigure(friend) {
  const [plate, light] = friend ? [0x3d8fc4, 0xa8f0ff] : [0xc4363a, 0xffd070];
  const mesh = new Mesh();
  // For a figure, `base` is how far a limb swings with the stride, and `top` the height of its joint.
  const paint = (colour, swing = 0, joint = 0) => mesh.paint(M.ARMOUR, colour, 0, swing, joint);
  for (const side of [-1, 1]) {
    const [leg, arm] = [side * 0.052, side * 0.145];
    paint(SUIT, side, 0.5).lathe(leg, 0, [[0.05, 0.03], [0.27, 0.038], [0.5, 0.056]]);
    mesh.box(leg - 0.034, -0.04, leg + 0.034, 0.085, 0, 0.05);
    paint(plate, side, 0.5).lathe(leg, 0.008, [[0.06, 0.035], [0.22, 0.046], [0.3, 0.044], [0.32, 0]]);
    paint(SUIT, -side, 0.8).lathe(arm, 0, [[0.42, 0], [0.44, 0.027], [0.6, 0.028], [0.78, 0.036]]);
    paint(plate, -side, 0.8).lathe(arm, 0, [[0.49, 0.03], [0.61, 0.038], [0.62, 0]]);
    const shoulder = friend ? [[0.8, 0.052], [0.83, 0.03], [0.835, 0]] : [[0.8, 0.06], [0.82, 0.025], [0.9, 0]];
    paint(plate).lathe(arm * 0.95, 0, [[0.73, 0], [0.74, 0.055], ...shoulder]);
    if (!friend) paint(0xe8dcc4).lathe(side * 0.064, 0, [[0.91, 0], [0.935, 0.02], [1, 0]], { sides: 4 });
  }
  paint(SUIT).lathe(0, 0, [[0.44, 0], [0.47, 0.108], [0.56, 0.088], [0.66, 0.1], [0.82, 0.05], [0.88, 0.04]], { depth: 0.68 });
  paint(0xb8a070).lathe(0, 0, [[0.52, 0.106], [0.55, 0.102], [0.55, 0]], { depth: 0.7 });
  paint(plate).lathe(0, 0, [[0.59, 0.092], [0.72, 0.13], [0.8, 0.125], [0.835, 0.04]], { depth: 0.68 });
  mesh.lathe(0, 0, [[0.85, 0], [0.865, 0.048], [0.92, 0.064], [0.97, 0.056], [0.995, 0.03], [1, 0]]);
  paint(SUIT).box(-0.07, -0.125, 0.07, -0.06, 0.6, 0.79);
  mesh.paint(M.GLOW, light).box(-0.042, 0.03, 0.042, 0.064, 0.922, 0.944);
  mesh.lathe(0, 0.08, [[0.69, 0], [0.73, 0.026], [0.77, 0]], { sides: 4, depth: 0.4 });
  return mesh.paint(M.SHADOW, 0).lid(-0.3, -0.3, 0.3, 0.3, 0.008);
}
