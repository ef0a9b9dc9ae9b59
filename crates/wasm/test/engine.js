// What the tests share.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { init, World } from "heft3d-wasm";

await init();

export const folder = mkdtempSync(join(tmpdir(), "heft3d-"));
after(() => rmSync(folder, { recursive: true }));

/** Runs the native `heft3d` command, and gives what it prints. */
export function native(...words) {
  return execFileSync(process.env.HEFT3D ?? "heft3d", words, { cwd: folder, encoding: "utf8", maxBuffer: 1e8 });
}

export function hex(world) {
  return world.digest().toString(16).padStart(16, "0");
}

export function run(world, steps) {
  for (let step = 0; step < steps; step++) world.step();
}

/** A floor, and a cube of one metre and 1,000 kg that is 4 m above it. */
export function yard() {
  const world = new World();
  const floor = world.addBody({ fixed: true, collider: { shape: "plane" } });
  const cube = world.addBody({ dynamic: true, at: [0, 4, 0], collider: { shape: { cube: 1 }, reportContacts: true } });
  return { world, floor, cube };
}

export function near(actual, expected, tolerance) {
  if (!(Math.abs(actual - expected) <= tolerance))
    throw new Error(`${actual} is not within ${tolerance} of ${expected}`);
}
