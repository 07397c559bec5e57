// The picture of a run: agents on one canvas, and scenery and marks on another above it.
import type { Death } from "../engine/types.js";
import { FLASH_COLOR, FLASH_MS } from "../player/look.js";
import type { Player } from "../player/player.js";
import { Camera } from "./camera.js";
import { freshPen, make, type Pen } from "./dom.js";
import { bestPainter, flatPainter, type Painter } from "./painters.js";
import { disc, Scenery } from "./scenery.js";
import { Sprites } from "./sprites.js";

const MOST_FLASHES = 200;

export class Stage {
  readonly camera = new Camera();
  readonly sprites = new Sprites();
  /** Each draws over the picture. */
  readonly marks = new Set<(pen: Pen) => void>();
  #overlay = make("canvas");
  #painter: Painter;
  #scenery?: Scenery;
  #flashes: [Death, number][] = [];
  #framedAt = Number.NaN; // the clock when the camera last moved

  constructor(
    readonly root: HTMLElement,
    readonly player: Player,
    flat: boolean,
  ) {
    this.#painter = flat ? flatPainter() : bestPainter();
    root.prepend(this.#painter.canvas, this.#overlay);
    player.on("load", () => {
      this.#scenery = undefined;
      this.#flashes = [];
      this.#framedAt = Number.NaN;
    });
    player.on("change", ({ set, population }) => {
      if (set || population) this.#scenery = undefined;
    });
    player.on("death", (death) => {
      if (player.playing && this.#flashes.length < MOST_FLASHES) this.#flashes.push([death, performance.now()]);
    });
    player.on("draw", () => this.#draw());
    this.#watchScreen();
  }

  get scenery(): Scenery {
    if (!this.#scenery) {
      this.#scenery = new Scenery(this.player);
      this.sprites.survey(this.player);
    }
    return this.#scenery;
  }

  #watchScreen(): void {
    const { player } = this;
    const { signal } = player;
    const redraw = () => player.redraw();
    const observer = new ResizeObserver(redraw);
    observer.observe(this.root);
    addEventListener("resize", redraw, { signal }); // also when the pixel ratio changes
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw, { signal });
    this.#painter.canvas.addEventListener("webglcontextlost", redraw, { signal });
    signal.addEventListener("abort", () => {
      observer.disconnect();
      this.#painter.release();
      this.#overlay.remove();
    });
  }

  #draw(): void {
    const { camera, sprites, scenery, player } = this;
    sprites.read(player);
    this.#aim(scenery);
    const [width, height] = scenery.box.high.map((side) => side * camera.scale);
    const room = scenery.deep || scenery.open ? 0.3 * camera.width * camera.height : (width ?? 0) * (height ?? 0);
    sprites.place(camera, scenery.liveries, room);
    while (!this.#painter.paint(sprites)) {
      this.#painter.release();
      this.#painter = flatPainter();
      this.root.prepend(this.#painter.canvas);
    }
    const pen = freshPen(this.#overlay);
    scenery.draw(pen, camera, player);
    for (const mark of [...this.marks, () => this.#drawFlashes(pen)]) {
      pen.save();
      pen.globalAlpha = 1;
      mark(pen);
      pen.restore();
    }
  }

  /** In an open world the camera follows the agents, unless there are obstacles to keep in view. */
  #aim({ deep, open, box, obstacles }: Scenery): void {
    const { camera, root } = this;
    const { clock } = this.player;
    const follows = open && !obstacles.size && this.sprites.count > 0;
    Object.assign(camera, { deep, width: root.clientWidth || 1, height: root.clientHeight || 1 });
    camera.frame(follows ? this.sprites.extent(Math.max(...box.high)) : box, follows && clock - this.#framedAt < 10);
    this.#framedAt = clock;
  }

  #drawFlashes(pen: Pen): void {
    const now = performance.now();
    this.#flashes = this.#flashes.filter(([, time]) => now - time < FLASH_MS);
    pen.fillStyle = FLASH_COLOR;
    for (const [{ x, y, z }, time] of this.#flashes) {
      const age = (now - time) / FLASH_MS;
      pen.globalAlpha = 0.85 * (1 - age);
      pen.fill(disc(...this.camera.point([x, y, z]), 8 + 18 * Math.sqrt(age)));
    }
    if (this.#flashes.length) this.player.redraw();
  }
}
