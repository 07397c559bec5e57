// Live plots: a small chart for each measure, with a line for each run.
import type { History } from "../engine/history.js";
import type { Field } from "../engine/types.js";
import { brief, freshPen, make, setText, spaced } from "./dom.js";

const LINE_COLORS = ["#12a594", "#e5633f"];
const PAD = 3;

export class Plots {
  readonly root = make("div", { className: "plots" });
  #charts: { field: Field; canvas: HTMLCanvasElement; values: HTMLElement[] }[] = [];
  #histories: History[] = [];
  #drawn: unknown[] = [];

  show(fields: Field[], histories: History[]): void {
    this.#histories = histories;
    this.#drawn = [];
    this.#charts = fields.map((field) => ({ field, canvas: make("canvas"), values: histories.map(() => make("b")) }));
    const figures = this.#charts.map(({ field, canvas, values }) => {
      const caption = make("figcaption", {}, make("span", {}, spaced(field.name)), ...values);
      return make("figure", { title: field.help }, caption, canvas);
    });
    this.root.replaceChildren(...figures);
    this.draw();
  }

  /** Does nothing unless there is a new row, or a new size. */
  draw(): void {
    const state = [this.root.clientWidth, ...this.#histories.map(({ rows }) => rows.at(-1))];
    if (state.every((part, at) => part === this.#drawn[at])) return;
    this.#drawn = state;
    for (const { field, values } of this.#charts)
      this.#histories.forEach(({ rows }, at) => {
        setText(values[at] as Node, brief(rows.at(-1)?.[field.name] ?? Number.NaN));
      });
    for (const { field, canvas } of this.#charts) this.#chart(field, canvas);
  }

  #chart({ name, min, max }: Field, canvas: HTMLCanvasElement): void {
    const pen = freshPen(canvas);
    const { clientWidth: width, clientHeight: height } = canvas;
    const lines = this.#histories.map(({ rows }) =>
      rows.map((row) => [row.step, row[name] ?? Number.NaN] as const).filter(([, value]) => Number.isFinite(value)),
    );
    const values = lines.flat().map(([, value]) => value);
    const low = Math.min(0, ...values);
    const high = min === 0 && max === 1 ? 1 : 1.1 * Math.max(1e-9, ...values);
    const last = Math.max(100, ...lines.map((line) => line.at(-1)?.[0] ?? 0));
    lines.forEach((line, at) => {
      const xs = line.map(([step]) => (step / last) * width);
      pen.strokeStyle = pen.fillStyle = LINE_COLORS[at] ?? "";
      pen.lineWidth = 1.5;
      pen.globalAlpha = 1;
      pen.beginPath();
      line.forEach(([, value], row) => {
        pen.lineTo(xs[row] ?? 0, PAD + ((high - value) / (high - low)) * (height - 2 * PAD));
      });
      pen.stroke();
      pen.lineTo(xs.at(-1) ?? 0, height);
      pen.lineTo(xs[0] ?? 0, height);
      pen.globalAlpha = 0.1;
      pen.fill();
    });
  }
}
