// Prints the report of the WebAssembly build whose path is given.
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
const start = instance.exports.heft3d_report() >>> 0;
const bytes = new Uint8Array(instance.exports.memory.buffer, start);
process.stdout.write(bytes.subarray(0, bytes.indexOf(0)));
