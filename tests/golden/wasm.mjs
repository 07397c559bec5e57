// usage: node wasm.mjs MODULE small|large wasm|scalar
import { readFile } from "node:fs/promises";

const [path, size, kernel] = process.argv.slice(2);
let text = "";
const put = (code) => {
  text += String.fromCharCode(code);
};

// The module gets one import, so a core that has come to need anything more fails here.
const { instance } = await WebAssembly.instantiate(await readFile(path), { host: { put } });
const succeeded = instance.exports.run(size === "large", kernel === "scalar");
(succeeded ? process.stdout : process.stderr).write(text);
process.exitCode = succeeded ? 0 : 1;
