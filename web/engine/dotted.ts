// Parameters may be nested or dotted. The core knows only dotted names.
import type { Value, Values } from "./types.js";

export const isMap = (value: unknown): value is object => typeof value === "object" && !!value && !Array.isArray(value);

function flatten([key, item]: [string, unknown]): [string, Value][] {
  if (isMap(item)) return Object.entries(item).flatMap(([inner, leaf]) => flatten([`${key}.${inner}`, leaf]));
  return [[key, typeof item === "number" ? item : `${item}`]];
}

/** Nested names become dotted, and lists their items with commas between. */
export const dotted = (values: object): Values => Object.fromEntries(Object.entries(values).flatMap(flatten));
