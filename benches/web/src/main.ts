// Times the npm package beside rapier's, in turns in one process. `cargo xtask package --bench` runs it.

import deterministic from "@dimforge/rapier3d-deterministic-compat";
import plain from "@dimforge/rapier3d-compat";
import simd from "@dimforge/rapier3d-simd-compat";
import { init, scenes } from "heft3d-wasm";
import { readFileSync } from "node:fs";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { type Contender, heft3d, rapierCopy } from "./contenders.js";

const SCENES = process.argv.length > 2 ? process.argv.slice(2) : ["small-pile", "large-pyramid"];
/** The first also warms the compiler up. */
const ROUNDS = 4;

await Promise.all([init(), plain.init(), simd.init(), deterministic.init()]);
const engines: Record<string, (scene: string) => Contender> = {
  heft3d,
  "rapier3d-simd": (scene) => rapierCopy(simd, scene),
  rapier3d: (scene) => rapierCopy(plain as unknown as typeof simd, scene),
  "rapier3d-deterministic": (scene) => rapierCopy(deterministic as unknown as typeof simd, scene),
};

interface Figures {
  step: number;
  read: number;
  /** The mean height of the bodies at the end, which shows that all did the same work. */
  height: number;
}

function run(contender: Contender, steps: number): Figures {
  let [step, read] = [0, 0];
  for (let taken = 0; taken < steps; taken++) {
    const start = performance.now();
    contender.step();
    const stepped = performance.now();
    contender.read();
    step += stepped - start;
    read += performance.now() - stepped;
  }
  const heights = contender.heights();
  contender.free();
  return { step: step / steps, read: read / steps, height: heights.reduce((a, b) => a + b) / heights.length };
}

console.log(`node ${process.version}, rapier ${simd.version()}\n`);
console.log(
  "| Scene | Engine | Step, ms | Over heft3d's | Reading poses, ms | Mean height, m |\n|---|---|---|---|---|---|",
);
for (const scene of SCENES) {
  const best = new Map<string, Figures>();
  for (let round = 0; round < ROUNDS; round++) {
    for (const [engine, make] of Object.entries(engines)) {
      const figures = run(make(scene), scenes.Scene.named(scene)?.steps("full") ?? 0);
      if (figures.step < (best.get(engine)?.step ?? Infinity)) best.set(engine, figures);
    }
  }
  for (const [engine, { step, read, height }] of best) {
    const cells = [step, step / (best.get("heft3d")?.step ?? NaN), read, height].map((it) => it.toFixed(2));
    console.log(`| \`${scene}\` | ${engine} | ${cells.join(" | ")} |`);
  }
}

const module = readFileSync(new URL(import.meta.resolve("heft3d-wasm/engine.wasm")));
const [raw, gzip, brotli] = [module, gzipSync(module), brotliCompressSync(module)].map((it) =>
  (it.length / 1e6).toFixed(2),
);
console.log(`\nThe module is ${raw} MB: ${gzip} with gzip, and ${brotli} with brotli.`);
