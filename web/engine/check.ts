// Holds JSON from outside against the shape of a scenario. Names and ranges are for the core to judge.
import { dotted, isMap } from "./dotted.js";
import type { Cue, Scenario, Values } from "./types.js";
import { MOST_AGENTS, whole } from "./world.js";

export const SCENARIO_FORMAT = 1;
export const MAX_STEP = 1e15;

const ACTIONS = ["set", "add", "remove", "population"];

type Readers<T> = { [K in keyof T]-?: (value: unknown, name: string) => T[K] };

const step = (value: unknown, name: string) => whole(name, value, MAX_STEP);
const count = (value: unknown, name: string) => whole(name, value, MOST_AGENTS);

function listOf<T>(read: (item: unknown, name: string) => T) {
  return (value: unknown, name: string): T[] => {
    if (!Array.isArray(value)) throw new Error(`${name} must be a list`);
    return value.map((item) => read(item, `an item of ${name}`));
  };
}

function map(value: unknown, name: string): object {
  if (!isMap(value)) throw new Error(`${name} must be a map`);
  return value;
}

function pick<T>(value: unknown, name: string, readers: Readers<T>): T {
  const read = ([key, item]: [string, unknown]) => {
    if (!Object.hasOwn(readers, key))
      throw new Error(`${name} has no key '${key}'; it may have ${Object.keys(readers).join(", ")}`);
    return [key, readers[key as keyof T](item, key)];
  };
  const given = Object.entries(map(value, name)).filter(([, item]) => item !== undefined);
  return Object.fromEntries(given.map(read));
}

const values = (value: unknown, name: string): Values => dotted(map(value, name));

function cue(value: unknown, name: string): Cue {
  const entry = pick<Cue>(value, name, {
    step,
    every: step,
    until: step,
    set: values,
    add: (item) => (Array.isArray(item) ? listOf(values) : count)(item, "add"),
    remove: listOf((id) => whole("an id", id)),
    population: count,
  });
  if (entry.step === undefined && !entry.every) throw new Error(`${name} needs step or every`);
  if (entry.until !== undefined && !(entry.every && entry.until >= (entry.step ?? entry.every)))
    throw new Error(`${name} with until needs every, and must not end before it starts`);
  if (ACTIONS.filter((action) => action in entry).length !== 1)
    throw new Error(`${name} needs exactly one of ${ACTIONS.join(", ")}`);
  return entry;
}

export function checkScenario(value: unknown): Scenario {
  const format = isMap(value) && "format" in value ? step(value.format ?? 1, "format") : 1;
  if (format > SCENARIO_FORMAT) throw new Error(`format ${format} needs a newer Drove`);
  const scenario = pick<Scenario>(value, "a scenario", {
    format: step,
    rules: step,
    model: (item) => `${item}`.toLowerCase(),
    seed: (item) => (typeof item === "number" ? item : `${item}`),
    agents: count,
    steps: step,
    init: listOf(values),
    parameters: values,
    timeline: listOf(cue),
  });
  if (!scenario.model) throw new Error("a scenario needs a model");
  return scenario;
}
