// Agents as flat shapes in CSS pixels, for either painter. The columns decide the look, never the model's name:
// agents with a color and a mood are animals, and all others are darts.
import type { Run } from "../engine/run.js";
import { ANIMAL_RADIUS } from "../player/look.js";
import { type Box, type Camera, vector } from "./camera.js";

/** The floats of a sprite: center x, y; forward x, y; sideways x, y; color as four bytes; mood, or -1 for a dart. */
export const SPRITE = 8;

const NONE = new Float64Array(0);
const UP = ["up_x", "up_y", "up_z"];

/** How the members of a group look. The color is red + 256 green + 65536 blue. */
export interface Livery {
  color?: number;
  size: number;
}

/** Round a wheel from teal by violet to coral, all of a lightness that shows on white and on black. */
function headingColor(x: number, y: number): number {
  return (140 + 100 * x + 30 * y) | ((142 - 42 * x + 32 * y) << 8) | ((182 - 22 * x - 68 * y) << 16);
}

export class Sprites {
  count = 0;
  floats = new Float32Array(0);
  #words = new Uint32Array(0);
  #columns = new Map<string, Float64Array>();
  #names: string[] = [];

  get areAnimals(): boolean {
    return ["r", "g", "b", "mood"].every((name) => this.#names.includes(name));
  }

  /** The latest copy of a column, which may be longer than `count`; empty if there is none. */
  column(name: string): Float64Array {
    return this.#columns.get(name) ?? NONE;
  }

  read(run: Run): void {
    this.count = run.count;
    if (this.count * SPRITE > this.floats.length) {
      this.floats = new Float32Array(Math.ceil(1.5 * this.count) * SPRITE);
      this.#words = new Uint32Array(this.floats.buffer);
      this.#columns.clear();
    }
    for (const name of this.#names)
      this.#columns.set(
        name,
        run.column(name, this.#columns.get(name) ?? new Float64Array(this.floats.length / SPRITE)),
      );
  }

  /** Call this whenever the columns in use may have changed. */
  survey(run: Run): void {
    const drawn = ["x", "y", "z", "vx", "vy", "vz", "r", "g", "b", "mood", "group", ...UP];
    this.#names = run.fields("column").flatMap(({ name }) => (drawn.includes(name) ? name : []));
    for (const name of this.#columns.keys()) if (!this.#names.includes(name)) this.#columns.delete(name);
  }

  /** A box about the agents' mean that holds nearly all of them, and is no smaller than `least` a side. */
  extent(least: number): Box {
    const mean = (values: Float64Array) => values.reduce((sum, value) => sum + value, 0) / (this.count || 1);
    const axes = ["x", "y", "z"].map((name) => this.column(name).subarray(0, this.count));
    const center = vector((a) => mean(axes[a] ?? NONE));
    const spreads = axes.map((axis, a) => mean(axis.map((value) => Math.abs(value - (center[a] ?? 0)))));
    const half = Math.max(least / 2, 2.8 * Math.max(...spreads));
    return { low: vector((a) => center[a] - half), high: vector((a) => center[a] + half) };
  }

  place(camera: Camera, liveries: Livery[], room: number): void {
    for (let row = 0, [x, y, z] = this.#triple("x", "y", "z"); row < this.count; row++) {
      camera.project(x[row] as number, y[row] as number, row < z.length ? (z[row] as number) : 0);
      this.floats[row * SPRITE] = camera.x;
      this.floats[row * SPRITE + 1] = camera.y;
      this.floats[row * SPRITE + 2] = camera.zoom; // until it is shaped
    }
    if (this.areAnimals) this.#shapeAnimals(camera);
    else this.#shapeDarts(camera, liveries, Math.max(1.3, Math.min(0.25 * Math.sqrt(room / this.count), 9)));
  }

  #triple(x: string, y: string, z: string): [Float64Array, Float64Array, Float64Array] {
    return [this.column(x), this.column(y), this.column(z)];
  }

  /** Gives an agent's own color, in a model with r, g and b. */
  #colors(): (row: number) => number | undefined {
    const [r, g, b] = this.#triple("r", "g", "b");
    const byte = (value = 0) => Math.max(0, Math.min(value, 255));
    const colored = r.length && g.length && b.length;
    return (row) => (colored ? byte(r[row]) | (byte(g[row]) << 8) | (byte(b[row]) << 16) : undefined);
  }

  #shapeAnimals(camera: Camera): void {
    const colorOf = this.#colors();
    const [vx, vy, mood] = this.#triple("vx", "vy", "mood");
    const radius = Math.max(ANIMAL_RADIUS * camera.scale, 1.5);
    for (let row = 0; row < this.count; row++) {
      const angle = Math.atan2(vy[row] ?? 0, vx[row] ?? 0);
      const [x, y] = [radius * Math.cos(angle), radius * Math.sin(angle)];
      this.floats.set([x, y, -y, x, 0, mood[row] ?? 0], row * SPRITE + 2);
      this.#words[row * SPRITE + 6] = (colorOf(row) ?? 0) | (255 << 24);
    }
  }

  #shapeDarts(camera: Camera, liveries: Livery[], size: number): void {
    const { floats } = this;
    const [vx, vy, vz] = this.#triple("vx", "vy", "vz");
    const [ux, uy, uz] = this.#triple(...(UP as [string, string, string]));
    const groups = this.column("group");
    const colorOf = this.#colors();
    for (let row = 0, at = 0; row < this.count; row++, at += SPRITE) {
      let x = vx[row] as number;
      let y = vy[row] as number;
      let z = vz.length ? (vz[row] as number) : 0;
      const speed = Math.sqrt(x * x + y * y + z * z);
      x = speed ? x / speed : 1;
      y /= speed || 1;
      z /= speed || 1;
      let forwardX = camera.across(x, y);
      let forwardY = camera.below(x, y, z);
      // Neither the body nor the wings are ever foreshortened to nothing.
      const seen = Math.sqrt(forwardX * forwardX + forwardY * forwardY) || 1;
      let span = 1;
      if (camera.deep) {
        // The wings lie along heading × up, so they tilt as a boid banks.
        const upX = ux.length ? (ux[row] as number) : 0;
        const upY = ux.length ? (uy[row] as number) : 0;
        const upZ = ux.length ? (uz[row] as number) : 1;
        const wingX = y * upZ - z * upY;
        const wingY = z * upX - x * upZ;
        const wing = camera.below(wingX, wingY, x * upY - y * upX) * forwardX - camera.across(wingX, wingY) * forwardY;
        span = 0.45 + Math.min(Math.abs(wing) / seen, 1) * 0.75;
      }
      const livery = groups.length ? liveries[groups[row] as number] : undefined;
      const zoom = floats[at + 2] as number;
      const length = (size * zoom * (livery?.size ?? 1)) / seen;
      forwardX *= length;
      forwardY *= length;
      floats[at + 2] = forwardX * Math.max(seen, 0.5);
      floats[at + 3] = forwardY * Math.max(seen, 0.5);
      floats[at + 4] = -forwardY * span;
      floats[at + 5] = forwardX * span;
      floats[at + 7] = -1;
      const opacity = Math.max(70, Math.min(255 * zoom ** 3, 255));
      this.#words[at + 6] = (livery?.color ?? colorOf(row) ?? headingColor(x, y)) | (opacity << 24);
    }
  }
}
