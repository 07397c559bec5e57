// A world of the core, for reading. Changes go through Run, which records them.
import { type Core, list } from "./core.js";
import type { Command, Facts, Field, Value, Values } from "./types.js";

/** NaN unless the value is a number or spells one. */
const numeric = (value: Value): number => (`${value}`.trim() ? +value : Number.NaN);
const choiceIndex = (field: Field, value: Value): number =>
  field.choices.findIndex((choice) => choice.toLowerCase() === `${value}`.toLowerCase());
const isWordy = (field: Field): boolean => field.type === "choice" || field.type === "text";

function cellOf(field: Field, value: Value): number {
  const cell = isWordy(field) ? choiceIndex(field, value) : numeric(value);
  if (isWordy(field) ? cell >= 0 : Number.isFinite(cell)) return cell;
  throw new Error(`${field.name} is '${value}'; it must be ${field.choices.join(" or ") || "a finite number"}`);
}

export const MOST_AGENTS = 4e6; // more would only hang the page

/** JavaScript would silently wrap anything else on its way into C. */
export function whole(name: string, value: unknown, max = 2e9): number {
  if (Number.isInteger(value) && (value as number) >= 0 && (value as number) <= max) return value as number;
  throw new Error(`${name} must be a whole number from 0 to ${max}, not '${value}'`);
}

export class World {
  /** @internal */
  core!: Core;
  /** @internal */
  handle = 0;

  /** @internal Calls into the core, with borrowed memory freed afterwards. */
  call<T>(work: (core: Core, world: number) => T): T {
    if (!this.handle) throw new Error("the simulation is not ready, or has been destroyed");
    return this.core.scoped(() => work(this.core, this.handle));
  }

  /** The steps taken. */
  get clock(): number {
    return this.call(({ c }, world) => Number(c.drove_world_clock(world)));
  }

  /** The number of agents. */
  get count(): number {
    return this.call(({ c }, world) => c.drove_agents_count(world));
  }

  /** Of the clock and every agent, as `drove run` prints it. */
  hash(): string {
    const hash = this.call(({ c }, world) => c.drove_world_hash(world));
    return BigInt.asUintN(64, hash).toString(16).padStart(16, "0");
  }

  /** Describes the model's parameters, columns or measures. */
  fields(kind: "parameter" | "column" | "measure"): Field[] {
    return this.call((core, world) => list((index) => core.c[`drove_${kind}_at`](world, index), core.field.bind(core)));
  }

  /** A parameter's value. */
  get(key: string): Value {
    return this.call((core, world) => {
      const name = core.putText(key);
      return isWordy(this.#find("parameter", name))
        ? core.text(core.c.drove_parameter_get_text(world, name))
        : core.c.drove_parameter_get(world, name);
    });
  }

  /** Copies a column in id order, to the start of `into` if that is given. A choice is its index. */
  column(name: string, into: Float64Array = new Float64Array(this.count)): Float64Array {
    return this.call((core, world) => {
      const count = this.count;
      const out = core.borrow(8 * count);
      core.check(core.c.drove_column_read(world, core.putText(name), 0, count, out, 8, core.error));
      into.set(core.doubles(out, count));
      return into;
    });
  }

  /** Every agent in id order, with choices as words. */
  agents(): Values[] {
    const rows = Array.from({ length: this.count }, (): Values => ({}));
    for (const { name, choices } of this.fields("column"))
      this.column(name).forEach((cell, row) => {
        (rows[row] as Values)[name] = choices[cell] ?? cell;
      });
    return rows;
  }

  /** Takes the named measures, or all. An undefined one is NaN. */
  measures(names: string | string[] = this.fields("measure").map(({ name }) => name)): Record<string, number> {
    return this.call((core, world) => {
      const out = core.borrow(8);
      const take = (name: string) => {
        core.check(core.c.drove_measure_take(world, core.putText(name), out, core.error));
        return [name, core.doubles(out, 1)[0]];
      };
      return Object.fromEntries([names].flat().map(take));
    });
  }

  /** How the agent would decide if its turn came now. */
  explain(id: number): Facts {
    return this.call((core, world) => {
      core.check(core.c.explain(world, whole("an id", id), core.error));
      return Object.fromEntries(core.facts.splice(0));
    });
  }

  /** Frees the world's memory. */
  destroy(): void {
    if (this.handle) this.core.c.drove_world_destroy(this.handle);
    this.handle = 0;
  }

  /** @internal */
  apply({ set, add, remove, population }: Command): void {
    this.call((core, world) => {
      const { c, error } = core;
      if (set) this.#set(set);
      else if (Array.isArray(add)) this.#addRows(add);
      else if (remove) {
        const ids = Uint32Array.from(remove, (id) => whole("an id", id));
        core.check(c.drove_agents_remove(world, core.put(ids), ids.length, error));
      } else if (population !== undefined)
        core.check(c.drove_population_set(world, whole("population", population, MOST_AGENTS), error));
      else {
        const room = Math.max(MOST_AGENTS - this.count, 0);
        core.check(c.drove_agents_add(world, whole("the number of agents", add, room), 0, 0, 0, error));
      }
    });
  }

  #find(kind: "parameter" | "column", name: number): Field {
    const { core } = this;
    return core.field(core.c[`drove_${kind}_find`](this.handle, name, core.error));
  }

  #set(values: Values): void {
    const { core, handle: world } = this;
    const { c, error } = core;
    core.check(c.drove_parameters_begin(world, error));
    try {
      for (const [key, value] of Object.entries(values)) {
        const name = core.putText(key);
        const field = this.#find("parameter", name);
        const text = field.choices[choiceIndex(field, value)] ?? `${value}`;
        core.check(
          isWordy(field) || Number.isNaN(numeric(value))
            ? c.drove_parameter_set_text(world, name, core.putText(text), error)
            : c.drove_parameter_set(world, name, +value, error),
        );
      }
      core.check(c.drove_parameters_commit(world, error));
    } finally {
      c.drove_parameters_cancel(world);
    }
  }

  /** As on the command line, rows that follow each other with the same keys form one table. */
  #addRows(rows: Values[]): void {
    const { core } = this;
    const shapes = rows.map((row) => Object.keys(row).sort().join());
    for (let first = 0, end = 0; first < rows.length; first = end) {
      while (shapes[end] === shapes[first]) end++;
      const keys = Object.keys(rows[first] as Values);
      const names = Uint32Array.from(keys, (key) => core.putText(key));
      const fields = [...names].map((name) => this.#find("column", name));
      const cells = rows
        .slice(first, end)
        .flatMap((row) => keys.map((key, at) => cellOf(fields[at] as Field, row[key] as Value)));
      const table = [end - first, core.put(names), keys.length, core.put(new Float64Array(cells))];
      core.check(core.c.drove_agents_add(this.handle, ...table, core.error));
    }
  }
}
