// Everything that lives on the graphics card. After a lost context a new one is made.

import { buildFigure } from "./figures.js";
import { FLOATS, Mesh } from "./mesh.js";
import { CHUNK, buildChunk, likeness, tilesOf } from "./scenery.js";
import { SKY, SPRITE, SURFACE } from "./shaders.js";

const NEAR_TILES = 16;
const FAR_TILES = 72;
const ATTRIBUTES = [["aPlace", 3], ["aNormal", 3], ["aTint", 3], ["aStuff", 4]];
const LYING_LENGTH = 5.5;

export class Renderer {
  #chunks = new Map();

  constructor(gl) {
    this.gl = gl;
    [this.sky, this.surface, this.sprite] = [SKY, SURFACE, SPRITE].map((sources) => link(gl, sources));
    this.backdrop = this.#upload(new Mesh().paint(0, 0).face([-1, -1, 0], [3, -1, 0], [-1, 3, 0]));
    [this.foe, this.friend] = [false, true].map((friend) => this.#upload(buildFigure(friend)));
    ATTRIBUTES.forEach((_, slot) => gl.enableVertexAttribArray(slot));
    for (const unit of [gl.TEXTURE0, gl.TEXTURE1]) {
      gl.activeTexture(unit);
      gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
      for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, axis, gl.CLAMP_TO_EDGE);
      for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) {
        gl.texParameteri(gl.TEXTURE_2D, filter, unit === gl.TEXTURE0 ? gl.LINEAR : gl.NEAREST);
      }
    }
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
    for (const feature of [gl.DEPTH_TEST, gl.CULL_FACE, gl.BLEND, gl.STENCIL_TEST]) gl.enable(feature);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  /** Whether anything in view moves by itself, as fire does. */
  draw(world, camera, figures, seconds) {
    const { gl } = this;
    if (world !== this.world) this.#learn(world);
    const chunks = this.#inView(camera);
    const use = (program) => this.#use(program, camera, seconds);
    const drawAll = (part) => chunks.forEach((chunk) => this.#draw(chunk[part]));
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT);
    gl.stencilFunc(gl.ALWAYS, 1, 1);
    use(this.surface);
    drawAll("solid");

    gl.stencilOp(gl.KEEP, gl.KEEP, gl.REPLACE);
    for (const { fighter, place, heading, stride, lying } of figures) {
      gl.uniform4f(this.surface.at("stand"), ...place, lying ? LYING_LENGTH : fighter.feet);
      gl.uniform3f(this.surface.at("pose"), heading, Number(lying), stride);
      this.#draw(fighter.friend ? this.friend : this.foe);
    }
    gl.stencilOp(gl.KEEP, gl.KEEP, gl.KEEP);

    // Fences, brush and wisps of smoke stop no ray, so they thin out in front of a fighter.
    const veil = (program, part, thinned) => {
      use(program);
      for (const overFigure of figures.length ? [0, 1] : [0]) {
        gl.stencilFunc(gl.EQUAL, overFigure, 1);
        gl.uniform1f(program.at("opacity"), overFigure ? thinned : 1);
        drawAll(part);
      }
      gl.stencilFunc(gl.ALWAYS, 1, 1);
    };
    veil(this.surface, "trim", 0.55);
    gl.depthMask(false);
    use(this.sky);
    this.#draw(this.backdrop);
    chunks.reverse();
    veil(this.sprite, "air", 0.12);
    return chunks.some((chunk) => chunk.air.count);
  }

  #learn(world) {
    const { gl } = this;
    const { width, height, levels } = world;
    const shape = JSON.stringify([width, height, world.size, world.lowest, world.picture.optics]);
    if (shape !== this.shape) {
      this.#chunks.forEach((chunk) => this.#free(chunk));
      this.#chunks.clear();
    }
    Object.assign(this, { world, shape });
    const sight = new Uint8Array(width * height * levels * 4);
    const relief = new Uint8Array(width * height * 2);
    for (let index = 0; index < width * height * levels; index++) {
      const tile = world.at(index % width, Math.floor(index / width) % height, Math.floor(index / (width * height)));
      if (!tile) {
        // Open air must not dim the edge of the gantry beside it.
        if (index >= width * height) sight[index * 4] = 90;
        continue;
      }
      sight.set([tile.seen * 255, 255, Math.min(255, (tile.top - tile.floor) * 50)], index * 4);
      if (tile.surface === "fire" && tile.seen) sight[index * 4 + 3] = 255;
      const top = Math.max(0, Math.min(65535, Math.floor((tile.top + 2048) * 16)));
      if (!tile.level) relief.set([top >> 8, top & 255], index * 2);
    }
    gl.activeTexture(gl.TEXTURE0);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height * levels, 0, gl.RGBA, gl.UNSIGNED_BYTE, sight);
    gl.activeTexture(gl.TEXTURE1);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.LUMINANCE_ALPHA, width, height, 0, gl.LUMINANCE_ALPHA, gl.UNSIGNED_BYTE, relief);
  }

  /** The meshes of the squares ahead, nearest first. */
  #inView({ eye, forward, pitch }) {
    const { width, height, size } = this.world;
    const found = [];
    for (let row = 0; row * CHUNK < height; row++) {
      for (let col = 0; col * CHUNK < width; col++) {
        const [east, south] = [(col + 0.5) * CHUNK - eye[0] / size, (row + 0.5) * CHUNK - eye[2] / size];
        const tiles = Math.hypot(east, south);
        const behind = Math.abs(pitch) < 0.5 && east * forward[0] + south * forward[2] < -CHUNK;
        if (tiles < FAR_TILES && !behind) found.push([tiles, this.#meshes(col, row, tiles < NEAR_TILES)]);
      }
    }
    return found.sort((a, b) => a[0] - b[0]).map(([, meshes]) => meshes);
  }

  /** A square is built again only when a new picture differs within it. */
  #meshes(col, row, near) {
    const { world } = this;
    const key = `${col},${row}`;
    let chunk = this.#chunks.get(key);
    if (chunk?.world !== world) {
      const tiles = tilesOf(world, col, row);
      const print = tiles.map((tile) => tile.col + ":" + likeness(tile)).join();
      if (chunk?.print !== print) {
        if (chunk) this.#free(chunk);
        this.#chunks.set(key, (chunk = { print, tiles, details: [] }));
      }
      chunk.world = world;
    }
    return (chunk.details[Number(near)] ??= Object.fromEntries(
      Object.entries(buildChunk(world, chunk.tiles, near)).map(([part, mesh]) => [part, this.#upload(mesh)]),
    ));
  }

  #free(chunk) {
    chunk.details.forEach((meshes) => Object.values(meshes).forEach(({ buffer }) => this.gl.deleteBuffer(buffer)));
  }

  #upload({ data }) {
    const { gl } = this;
    if (!data.length) return { buffer: null, count: 0 };
    const buffer = gl.createBuffer();
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(data), gl.STATIC_DRAW);
    return { buffer, count: data.length / FLOATS };
  }

  #use({ program, at }, camera, seconds) {
    const { gl, world } = this;
    gl.useProgram(program);
    for (const name of ["eye", "right", "up", "forward"]) gl.uniform3fv(at(name), camera[name]);
    gl.uniform2fv(at("lens"), camera.lens);
    gl.uniform4f(at("map"), world.width, world.height, world.levels, world.size);
    gl.uniform4f(at("stand"), 0, 0, 0, 0);
    gl.uniform1f(at("time"), seconds % 600);
    gl.uniform1f(at("smother"), Number(camera.inSmoke));
    gl.uniform1f(at("opacity"), 1);
    gl.uniform1i(at("relief"), 1);
  }

  #draw({ buffer, count }) {
    const { gl } = this;
    if (!count) return;
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    ATTRIBUTES.forEach(([, floats], slot) => gl.vertexAttribPointer(slot, floats, gl.FLOAT, false, FLOATS * 4, slot * 12));
    gl.drawArrays(gl.TRIANGLES, 0, count);
  }
}

function link(gl, sources) {
  const program = gl.createProgram();
  const shaders = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].map((type, i) => {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, sources[i]);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return shader;
  });
  ATTRIBUTES.forEach(([name], slot) => gl.bindAttribLocation(program, slot, name));
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
    throw new Error([gl.getProgramInfoLog(program), ...shaders.map((shader) => gl.getShaderInfoLog(shader))].join("\n"));
  }
  const places = {};
  return { program, at: (name) => (name in places ? places[name] : (places[name] = gl.getUniformLocation(program, name))) };
}
