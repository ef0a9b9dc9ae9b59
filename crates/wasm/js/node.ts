// The package, for node, whose `fetch` reads no files.

import { readFile } from "node:fs/promises";
import type { InitInput } from "./generated/engine.js";
import { start } from "./runtime.js";

export * from "./index.js";

export function init(source?: InitInput): Promise<void> {
  return start(() => source ?? readFile(new URL("./generated/engine_bg.wasm", import.meta.url)));
}
