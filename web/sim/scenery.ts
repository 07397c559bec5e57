// What a world has besides agents, as its parameters tell it: a box, obstacles, a goal and the colors of groups.
import type { Run } from "../engine/run.js";
import type { Values } from "../engine/types.js";
import { type Box, type Camera, type Vector, vector } from "./camera.js";
import type { Pen } from "./dom.js";
import type { Livery } from "./sprites.js";

export const AXES = ["x", "y", "z"] as const;
const SIDES = ["width", "height", "depth"] as const;

const ROUND = Array.from({ length: 64 }, (_, at) => [Math.cos((at * Math.PI) / 32), Math.sin((at * Math.PI) / 32)]);
const SQUARE = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

/** The entries under a name such as "obstacles", each with its own values. */
function entriesOf(values: Values, kind: string): Map<string, Values> {
  const entries = new Map<string, Values>();
  for (const [key, value] of Object.entries(values)) {
    const [first, name = "", ...rest] = key.split(".");
    if (first === kind && rest.length) entries.set(name, { ...entries.get(name), [rest.join(".")]: value });
  }
  return entries;
}

function liveryOf(group: Values, largest: number): Livery {
  const { color, count } = group;
  const hex = Number.parseInt(`${color}`.slice(1), 16);
  const size = Number(count) * 25 < largest ? 2.5 : 1; // the few stand out from the many
  return hex >= 0 ? { color: (hex >> 16) | (hex & 0xff00) | ((hex & 255) << 16), size } : { size };
}

export class Scenery {
  readonly values: Values;
  readonly deep: boolean;
  readonly open: boolean;
  readonly box: Box;
  readonly obstacles: Map<string, Values>;
  readonly groups: Map<string, Values>;
  /** By the value of the column `group`. */
  readonly liveries: Livery[];

  constructor(run: Run) {
    const values = Object.fromEntries(run.fields("parameter").map(({ name }) => [name, run.get(name)]));
    this.values = values;
    this.deep = values.dims === 3;
    this.open = values.edges === "open";
    this.box = { low: [0, 0, 0], high: this.#vector(values, SIDES) };
    this.obstacles = entriesOf(values, "obstacles");
    this.groups = entriesOf(values, "groups");
    const groups = [...this.groups.values()];
    const largest = Math.max(...groups.map(({ count }) => Number(count) || 0));
    this.liveries = groups.map((group) => liveryOf(group, largest));
  }

  draw(pen: Pen, camera: Camera, run: Run): void {
    const half = vector((a) => this.box.high[a] / 2);
    pen.globalAlpha = 0.16;
    if (this.deep && !this.open) pen.stroke(prism(camera, half, half, SQUARE).edges);
    for (const obstacle of this.obstacles.values()) this.#drawObstacle(pen, camera, obstacle);
    if (!this.values["migration.weight"] || this.values["migration.toward"] === "direction") return;
    const [id] = run.column("id");
    const goal = id === undefined ? id : run.explain(id)["migration.goal"];
    if (!goal) return;
    const [x, y] = camera.point(vector((a) => goal[a] ?? 0));
    pen.globalAlpha = 0.6;
    pen.stroke(disc(x, y, 8));
    pen.fill(disc(x, y, 2.5));
  }

  #vector(values: Values, keys: readonly [string, string, string]): Vector {
    return vector((a) => (a < 2 || this.deep ? Number(values[keys[a]] ?? 0) : 0));
  }

  #drawObstacle(pen: Pen, camera: Camera, obstacle: Values): void {
    const { shape, container } = obstacle;
    const center = this.#vector(obstacle, AXES);
    const sides = this.#vector(obstacle, SIDES);
    const radius = Number(obstacle.radius);
    if (shape === "none") return;
    if (shape === "box" || shape === "cylinder") {
      // One without end is cut off at the floor and the roof.
      const [low, high] = [Math.max(center[2] - sides[2] / 2, 0), Math.min(center[2] + sides[2] / 2, this.box.high[2])];
      [center[2], sides[2]] = [(low + high) / 2, Math.max(high - low, 0)];
    }
    let outline: { body: Path2D; edges: Path2D };
    if (shape === "box")
      outline = prism(
        camera,
        center,
        vector((a) => sides[a] / 2),
        SQUARE,
      );
    else if (shape === "cylinder" && this.deep) outline = prism(camera, center, [radius, radius, sides[2] / 2], ROUND);
    else {
      const ball = disc(...camera.point(center), radius * camera.scale * camera.zoom);
      outline = { body: ball, edges: ball };
    }
    pen.globalAlpha = container === "true" ? 0.025 : 0.13;
    pen.fill(outline.body);
    pen.globalAlpha = 0.35;
    pen.stroke(outline.edges);
  }
}

export function disc(x: number, y: number, radius: number): Path2D {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

/** An upright prism over a polygon of unit size. */
function prism(camera: Camera, [x, y, z]: Vector, half: Vector, polygon: number[][]) {
  const [floor = [], roof = []] = [-1, 1].map((level) =>
    polygon.map(([u = 0, v = 0]) => camera.point([x + u * half[0], y + v * half[1], z + level * half[2]])),
  );
  const [body, edges] = [new Path2D(), new Path2D()];
  for (const face of half[2] ? [floor, roof] : [floor]) for (const path of [body, edges]) trace(path, face);
  floor.forEach((foot, at) => {
    const next = (at + 1) % floor.length;
    const [head = foot, nextHead = foot, nextFoot = foot] = [roof[at], roof[next], floor[next]];
    if (half[2]) trace(body, [foot, head, nextHead, nextFoot]);
    if (half[2] && polygon === SQUARE) trace(edges, [foot, head]);
  });
  return { body, edges };
}

/** Always winds the same way, so that faces which overlap fill as one. */
function trace(path: Path2D, corners: [number, number][]): void {
  const area = corners.reduce((sum, [x, y], at) => {
    const [nextX, nextY] = corners[(at + 1) % corners.length] ?? [x, y];
    return sum + x * nextY - nextX * y;
  }, 0);
  (area < 0 ? [...corners].reverse() : corners).forEach(([x, y], at) => {
    path[at ? "lineTo" : "moveTo"](x, y);
  });
  path.closePath();
}
