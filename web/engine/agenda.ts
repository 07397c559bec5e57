// Which entries of a timeline come next.
import type { Cue } from "./types.js";

export class Agenda {
  readonly #cues: Cue[];
  /** The indices of the cues that are next due at each step. */
  readonly #due = new Map<number, number[]>();

  constructor(cues: Cue[]) {
    this.#cues = cues;
    for (const [index, { every = 0, step = every }] of cues.entries()) this.#book(index, step);
  }

  /** The first step after `clock` at which a cue is due, but no later than `last`. */
  next(clock: number, last: number): number {
    // Trying each step costs no more than taking it. Only across a long gap is it cheaper to go through all.
    for (let step = clock + 1; step <= clock + this.#due.size; step++)
      if (step === last || this.#due.has(step)) return step;
    return [...this.#due.keys()].reduce((first, step) => Math.min(first, step), last);
  }

  /** The cues of a step, in the timeline's order. */
  take(step: number): Cue[] {
    const indices = this.#due.get(step)?.sort((a, b) => a - b) ?? [];
    this.#due.delete(step);
    return indices.map((index) => {
      const cue = this.#cues[index] as Cue;
      if (cue.every && step + cue.every <= (cue.until ?? Number.POSITIVE_INFINITY)) this.#book(index, step + cue.every);
      return cue;
    });
  }

  #book(index: number, step: number): void {
    if (!this.#due.get(step)?.push(index)) this.#due.set(step, [index]);
  }
}
