// A zoo as SVG: a circle for each animal, and nothing else that is a circle.
import type { Death } from "../engine/types.js";
import { ANIMAL_BORDER, ANIMAL_RADIUS, BORDERS, FLASH_COLOR, FLASH_MS } from "../player/look.js";
import type { Player } from "../player/player.js";

type Attributes = Record<string, string | number>;

export function assign(element: Element, attributes: Attributes): void {
  for (const [name, value] of Object.entries(attributes))
    if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, `${value}`);
}

function shape(parent: Element, tag: string, attributes: Attributes): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  assign(element, attributes);
  return parent.appendChild(element);
}

export class Picture {
  readonly root: SVGElement;
  readonly playButton: SVGElement;
  #svg: SVGSVGElement;
  #herd: SVGElement;
  #words: SVGElement;
  #circles = new Map<number, SVGElement>();

  constructor(svg: SVGSVGElement) {
    this.#svg = svg;
    this.root = shape(svg, "g", { fill: "currentColor" });
    this.#herd = shape(this.root, "g", { "stroke-width": ANIMAL_BORDER });
    this.#words = shape(this.root, "text", { "text-anchor": "middle", "font-family": "sans-serif" });
    this.playButton = shape(this.root, "path", {
      d: "M4 24a20 20 0 1 1 0 .1zM18 14l16 10-16 10z",
      "fill-opacity": 0.12,
      stroke: "currentColor",
      "stroke-width": 2,
      cursor: "pointer",
      role: "button",
      "aria-label": "Play",
      display: "none",
    });
  }

  clear(): void {
    this.#herd.replaceChildren();
    this.#circles.clear();
  }

  draw(player: Player): void {
    assign(this.#svg, { viewBox: `0 0 ${player.get("width")} ${player.get("height")}` });
    const [x, y, r, g, b, mood] = ["x", "y", "r", "g", "b", "mood"].map((name) => player.column(name));
    const gone = this.#circles;
    this.#circles = new Map();
    player.column("id").forEach((id, row) => {
      const circle =
        gone.get(id) ??
        shape(this.#herd, "circle", { r: ANIMAL_RADIUS, fill: `rgb(${r?.[row]}, ${g?.[row]}, ${b?.[row]})` });
      const [stroke = "", dashes] = BORDERS[mood?.[row] ?? 0] ?? [];
      const [cx = "", cy = ""] = [x, y].map((axis) => axis?.[row]?.toFixed(2));
      assign(circle, { cx, cy, stroke, "stroke-dasharray": `${dashes}` || "none" });
      gone.delete(id);
      this.#circles.set(id, circle);
    });
    for (const circle of gone.values()) circle.remove();
    assign(this.playButton, { display: player.playing ? "none" : "inline" });
    this.say(player.count ? "" : "Click or tap to add an animal");
  }

  flash({ x, y }: Death): void {
    const ring = shape(this.root, "ellipse", { cx: x, cy: y, rx: 20, ry: 20, fill: FLASH_COLOR, opacity: 0 });
    ring.animate({ opacity: [0.9, 0] }, FLASH_MS).onfinish = () => ring.remove();
  }

  /** Writes across the middle, in lines short enough for a phone. */
  say(text: string): void {
    if (this.#words.textContent === text) return;
    const lines = text.match(/.{1,36}(\s|$)|\S+\s?/g) ?? [];
    const scale = this.#svg.viewBox.baseVal?.width / this.#svg.clientWidth;
    assign(this.#words, { y: "50%", "font-size": 16 * (scale > 0 && scale < 1e6 ? scale : 1) });
    this.#words.replaceChildren();
    lines.forEach((line, at) => {
      shape(this.#words, "tspan", { x: "50%", dy: `${at ? 1.3 : 1 - 0.65 * lines.length}em` }).textContent = line;
    });
  }
}
