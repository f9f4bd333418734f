// The sky, surfaces and sprites. Every texture is computed, and fades to a flat colour with distance.

import { MATERIAL } from "./mesh.js";

const COMMON = `
precision highp float;
${Object.entries(MATERIAL).map(([name, number]) => `#define ${name} ${number}`).join("\n")}
uniform vec3 eye, right, up, forward;
uniform vec2 lens;
uniform vec4 map; // Columns, rows, levels, and a tile's feet.
uniform float time, smother, opacity;
varying vec3 place, normal, tint;
varying vec4 stuff;
const vec3 SUN = vec3(-0.66, 0.56, 0.5);
const vec3 MIST = vec3(0.075, 0.105, 0.165);
const vec3 SMOKE = vec3(0.5, 0.51, 0.54);
`;

const VERTEX = `${COMMON}
attribute vec3 aPlace, aNormal, aTint;
attribute vec4 aStuff;
vec4 project(vec3 point) {
  vec3 to = point - eye;
  float depth = dot(to, forward);
  return vec4(dot(to, right) * lens.x, dot(to, up) * lens.y, depth * 1.0001 - 0.4, depth);
}
`;

const FRAGMENT = `${COMMON}
uniform sampler2D sight, relief;
float hash(vec2 p) {
  vec3 q = fract(p.xyx * 0.1031);
  q += dot(q, q.yzx + 33.33);
  return fract((q.x + q.y) * q.z);
}
float noise(vec2 p) {
  vec2 i = floor(p), f = smoothstep(0.0, 1.0, fract(p));
  return mix(mix(hash(i), hash(i + vec2(1, 0)), f.x), mix(hash(i + vec2(0, 1)), hash(i + 1.0), f.x), f.y);
}
float billow(vec2 p) { return noise(p) * 0.55 + noise(p * 2.1) * 0.3 + noise(p * 4.7) * 0.15; }
vec3 air(vec3 ray) {
  float sunward = pow(max(dot(ray, SUN), 0.0), 3.0);
  vec3 horizon = mix(vec3(0.42, 0.46, 0.58), vec3(1.25, 0.8, 0.5), sunward);
  vec3 above = mix(horizon, vec3(0.09, 0.19, 0.4), sqrt(clamp(ray.y * 1.3, 0.0, 1.0)));
  return mix(MIST, above, smoothstep(-0.1, 0.03, ray.y));
}
// In view, known, walled in, and lit by fire.
vec4 sightAt(vec2 feet, float level) {
  vec2 tile = clamp(feet / map.w, vec2(0.5), map.xy - 0.5);
  return texture2D(sight, vec2(tile.x / map.x, (tile.y / map.y + level) / map.z));
}
`;

export const SKY = [
  `${VERTEX}
void main() {
  place = forward + right * aPlace.x / lens.x + up * aPlace.y / lens.y;
  gl_Position = vec4(aPlace.xy, 0.999999, 1);
}`,
  `${FRAGMENT}
void main() {
  vec3 ray = normalize(place), colour = air(ray);
  float cloud = billow(ray.xz / (abs(ray.y) + 0.12) * vec2(1.1, 1.9) + 40.0), sun = max(dot(ray, normalize(SUN)), 0.0);
  if (ray.y > 0.0) {
    colour += vec3(1, 0.85, 0.6) * (smoothstep(0.9988, 0.9993, sun) + 0.35 * pow(sun, 60.0));
    vec3 lit = mix(vec3(0.62, 0.58, 0.66), vec3(1, 0.82, 0.62), sun * sun);
    colour = mix(colour, lit, smoothstep(0.48, 0.85, cloud) * smoothstep(0.0, 0.16, ray.y) * 0.8);
  } else colour += (cloud - 0.4) * vec3(0.1, 0.12, 0.16) * smoothstep(0.0, 0.1, -ray.y);
  gl_FragColor = vec4(mix(colour, SMOKE, smother), 1);
}`,
];

export const SURFACE = [
  `${VERTEX}
uniform vec4 stand; // Where, and how tall.
uniform vec3 pose; // Heading, whether lying, and stride.
vec3 posed(vec3 p) {
  p = mix(p, vec3(p.x, p.z, -p.y), pose.y);
  float s = sin(pose.x), c = cos(pose.x);
  return vec3(-p.x * c + p.z * s, p.y, -p.x * s - p.z * c);
}
void main() {
  place = aPlace, normal = normalize(aNormal), tint = aTint, stuff = aStuff;
  if (stand.w > 0.0) {
    place.z += aStuff.z * pose.z * (aStuff.w - place.y);
    place = stand.xyz + posed(place + pose.y * vec3(0, -0.5, 0.1)) * stand.w;
    normal = posed(normal);
    if (int(aStuff.x + 0.5) == SHADOW) tint = vec3(aPlace.xz / 0.3, 1.0 - pose.y);
  }
  gl_Position = project(place);
}`,
  `${FRAGMENT}
float sunlight(vec3 from) {
  vec2 p = from.xz / map.w, cell = floor(p), way = sign(SUN.xz);
  vec2 next = (cell + max(way, 0.0) - p) / SUN.xz;
  float light = 1.0;
  for (int i = 0; i < 4; i++) {
    float run = min(next.x, next.y) * map.w;
    vec2 move = next.x < next.y ? vec2(1, 0) : vec2(0, 1);
    cell += move * way, next += move / abs(SUN.xz);
    vec2 packed_top = texture2D(relief, (cell + 0.5) / map.xy).ra;
    float top = dot(packed_top, vec2(65280, 255)) / 16.0 - 2048.0;
    light = min(light, smoothstep(-0.1 - run * 0.05, 0.0, from.y + run * SUN.y - top));
  }
  return light;
}
// 0 in the joints of a grid of blocks, and 1 on their faces.
float joints(vec2 p, vec2 size, float width) {
  vec2 edge = (0.5 - abs(fract(p / size) - 0.5)) * size;
  return smoothstep(width * 0.4, width * 1.4, min(edge.x, edge.y));
}
vec3 pattern(int kind, vec2 p, bool level_face, float blur) {
  float grain = mix(billow(p * 2.5), 0.5, min(blur * 5.0, 1.0)), stain = noise(p * 0.23);
  float height = stuff.w - stuff.z, along = abs(fract(p.x / map.w) - 0.5) * map.w;
  if (kind == PAVING || kind == BRICK) {
    vec2 size = level_face ? vec2(map.w / 3.0) : vec2(map.w / 4.0, 1.0);
    if (!level_face) p.x += floor(p.y) * size.x * 0.5;
    float block = hash(floor(p / size));
    vec3 stone = tint * (0.62 + 0.26 * block + 0.3 * grain) * mix(vec3(0.84, 0.9, 0.84), vec3(1.06, 1, 0.96), stain);
    if (!level_face && height - p.y < 0.4) return tint * (1.0 + 0.25 * grain);
    return stone * mix(0.55 + min(blur * 2.0, 0.35), 1.0, joints(p, size, 0.04 + blur * 0.5));
  }
  if (kind == GRASS) return tint * mix(vec3(0.75, 0.85, 0.8), vec3(1.25, 1.1, 0.8), stain) * (0.7 + 0.6 * grain);
  if (kind == SOIL) return tint * (0.62 + 0.5 * grain + 0.25 * stain);
  if (kind == ROCK) return tint * (0.45 + 0.3 * grain + 0.7 * billow(p * vec2(0.35, 1.3)));
  if (kind == LEAF) return tint * (0.3 + 1.1 * grain + 0.35 * (place.y - stuff.z) / height);
  if (kind == GRATING) return tint * mix(1.15, 0.6, joints(p, vec2(0.75), 0.08 + blur)) * (0.8 + 0.4 * stain);
  if (kind == WOOD || kind == CRATE || kind == DOOR) {
    vec3 wood = tint * (0.62 + 0.3 * noise(p * vec2(9, 0.6)) + 0.22 * hash(vec2(floor(p.x / 0.75), 1)));
    vec3 planks = wood * mix(0.55, 1.0, joints(vec2(p.x, 1), vec2(0.75, 2), 0.03 + blur * 0.4));
    if (kind == CRATE) {
      vec2 size = vec2(map.w / 2.0, level_face ? map.w / 2.0 : height), cell = fract(p / size);
      float inside = joints(p, size, 0.36) * smoothstep(0.06, 0.09, abs(cell.x - cell.y));
      return mix(tint * (0.9 + 0.3 * grain), planks * 0.78, smoothstep(0.7, 0.9, inside)) * mix(0.3, 1.0, joints(p, size, 0.05));
    }
    if (kind == WOOD || level_face) return planks;
    if (along > map.w * 0.42 || p.y > height - 0.8) return vec3(0.3, 0.28, 0.27) * (0.7 + 0.6 * grain);
    if (abs(length(vec2(along - 0.6, p.y - 4.0)) - 0.3) < 0.06) return vec3(0.95, 0.78, 0.35);
    return along < 0.05 || abs(abs(p.y / height - 0.46) - 0.26) < 0.022 ? vec3(0.14) : planks * 0.85;
  }
  if (kind == TANK) {
    if (!level_face && abs(p.y / height - 0.6) < 0.11) return fract((p.x + p.y) * 0.6) < 0.5 ? vec3(0.95, 0.75, 0.15) : vec3(0.1);
    return tint * (0.8 + 0.35 * grain) * mix(0.55, 1.0, joints(p, vec2(map.w / 3.0, height), 0.08));
  }
  if (kind == WATER) return tint * (0.6 + 0.4 * stain) + 0.13 * (1.0 - smoothstep(0.0, 0.06, abs(billow(p * vec2(0.7, 1.3) + time * 0.2) - 0.5)));
  if (kind == ICE) return tint * (0.85 + 0.3 * (1.0 - smoothstep(0.0, 0.03, abs(billow(p * 0.4) - 0.5))));
  if (kind == OIL) return tint + 0.06 * (1.0 + sin(billow(p * 0.4) * 22.0 + vec3(0, 2, 4)));
  return tint;
}
void main() {
  int kind = int(stuff.x + 0.5);
  vec3 n = normalize(normal), ray = place - eye;
  float far = length(ray);
  ray /= far;
  float sun = max(dot(n, SUN), 0.0);
  if (kind == SHADOW) {
    float dark = tint.z * (1.0 - smoothstep(0.2, 1.0, length(tint.xy)));
    if (dark < 0.02) discard;
    gl_FragColor = vec4(0, 0, 0, 0.55 * dark);
    return;
  }
  if (kind == ARMOUR || kind == GLOW) {
    float rim = pow(1.0 - abs(dot(n, ray)), 2.0), shine = pow(max(dot(reflect(ray, n), SUN), 0.0), 12.0);
    vec3 lit = tint * (0.55 + 0.3 * abs(dot(n, ray)) + 0.15 * n.y + 0.6 * sun) + 0.16 * rim + 0.25 * shine;
    gl_FragColor = vec4(kind == GLOW ? tint : lit, 1);
    return;
  }
  bool level_face = abs(n.y) > 0.9;
  vec2 p = level_face ? place.xz : vec2(abs(n.x) > abs(n.z) ? place.z : place.x, place.y - stuff.z);
  float detail = 1.0 - smoothstep(12.0, 20.0, far / map.w), level = floor(stuff.y + 0.5);
  vec3 colour = tint * 0.88;
  if (detail > 0.0) colour = mix(colour, pattern(kind, p, level_face, far * (level_face ? 0.0022 : 0.0012)), detail);
  vec4 here = sightAt(place.xz - n.xz * map.w * 0.45, level);
  if (sun > 0.0 && detail > 0.0) sun *= mix(1.0, sunlight(place + n * 0.05), detail);
  float shade = level_face ? (place.y > stuff.z + 0.6 && stuff.w > stuff.z ? 1.0 : 1.0 - 0.7 * here.b) : 0.7 + 0.3 * smoothstep(0.0, 3.0, abs(p.y));
  vec3 sky = vec3(0.5, 0.55, 0.68) * (0.95 + 0.15 * n.y + 0.1 * n.x) * shade;
  float flicker = 0.9 + 0.1 * sin(time * 9.0 + place.x * 0.2);
  colour *= sky + vec3(1.0, 0.8, 0.54) * sun + vec3(1.3, 0.55, 0.12) * here.a * flicker;
  if (kind == WATER || kind == OIL || kind == ICE || kind == SPARKS) {
    vec2 wave = vec2(noise(p * 1.1 + time * 0.5), noise(p.yx * 1.3 - time * 0.4)) - 0.5;
    vec3 bounce = reflect(ray, normalize(n + vec3(wave.x, 0, wave.y) * (kind == WATER ? 0.16 : 0.03)));
    bounce.y = abs(bounce.y);
    colour = mix(colour, air(bounce) * 1.15, 0.1 + 0.6 * pow(1.0 - abs(ray.y), 5.0)) + pow(max(dot(bounce, SUN), 0.0), 90.0) * 0.6;
  }
  if (kind == EMBERS) colour += vec3(1, 0.36, 0.05) * smoothstep(0.45, 0.8, billow(p * 1.2 + time * 0.1)) * flicker;
  if (kind == SPARKS) colour += vec3(0.6, 0.85, 1) * (1.0 - smoothstep(0.0, 0.025, abs(billow(p * 0.5 + floor(time * 3.0) * 7.0) - 0.5)));
  vec3 remembered = dot(colour, vec3(0.3, 0.55, 0.15)) * vec3(0.34, 0.42, 0.58) + MIST * 0.4;
  colour = mix(remembered, colour, smoothstep(0.15, 0.75, here.r));
  if (level == 0.0 && level_face) colour = mix(MIST, colour, smoothstep(0.45, 0.95, here.g));
  colour = mix(colour, air(vec3(ray.x, 0.02, ray.z)) * 0.85, 1.0 - exp(-pow(far / map.w / 38.0, 1.5)));
  gl_FragColor = vec4(mix(colour, SMOKE, smother * smoothstep(0.0, 2.0, far / map.w)), 1) * opacity;
}`,
];

export const SPRITE = [
  `${VERTEX}
void main() {
  place = aPlace + right * aNormal.x * aStuff.z + vec3(0, aNormal.y * aStuff.w, 0);
  normal = aNormal, tint = aTint, stuff = vec4(aStuff.xy, aPlace.xz);
  gl_Position = project(place);
}`,
  `${FRAGMENT}
void main() {
  vec2 p = normal.xy;
  float seed = normal.z * 50.0, seen = 0.45 + 0.55 * sightAt(stuff.zw, floor(stuff.y + 0.5)).r;
  if (int(stuff.x + 0.5) == FLAME) {
    float lick = billow(vec2(p.x * 2.2 + seed, p.y * 1.6 - time * 2.4));
    float heat = (1.0 - length(vec2(p.x * (1.5 + p.y * 0.7), (p.y + 0.45) * 0.72)) - lick * (0.62 + 0.3 * p.y)) * smoothstep(-1.0, -0.8, p.y);
    float cover = smoothstep(0.0, 0.2, heat) * seen;
    gl_FragColor = vec4(mix(tint * vec3(1, 0.6, 0.5), vec3(1, 0.86, 0.4), smoothstep(0.1, 0.6, heat)), 0.7) * cover * opacity;
  } else {
    float curl = billow(p * 1.8 + seed + vec2(0, -time * 0.15));
    float cover = (1.0 - smoothstep(0.5, 1.0, length(p) + curl * 0.3)) * smoothstep(1.0, 7.0, distance(place, eye));
    gl_FragColor = vec4(tint * (0.62 + 0.4 * curl + 0.16 * p.y) * (0.4 + 0.6 * seen), 1) * cover * opacity;
  }
}`,
];
