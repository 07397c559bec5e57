// The core that this script was built with, as wasm/squeeze.c has packed it.
import { Core, instantiate } from "./core.js";

/** Put here by build.mjs: two modules in base64, and the size of the second when unpacked. */
declare const EMBEDDED: { squeeze: string; core: string; size: number };

interface Squeeze {
  memory: WebAssembly.Memory;
  plain(): number;
  packed(): number;
  code(size: number, packs: number): number;
}

export const fromBase64 = (text: string) => Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0));

async function load({ squeeze, core, size }: typeof EMBEDDED): Promise<Core> {
  const { memory, plain, packed, code } = await instantiate<Squeeze>(fromBase64(squeeze));
  new Uint8Array(memory.buffer).set(fromBase64(core), packed());
  code(size, 0);
  return Core.load(new Uint8Array(memory.buffer, plain(), size));
}

let shared: Promise<Core> | undefined;

/** All worlds share one instance, so the memory that one frees serves the next. */
export function embeddedCore(): Promise<Core> {
  shared ??= load(EMBEDDED);
  return shared;
}
