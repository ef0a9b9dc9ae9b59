// A module's memory never shrinks, so these have a process of their own.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { getHeapStatistics } from "node:v8";
import { memoryBytes, scenes, World } from "heft3d-wasm";
import "./engine.js";

test("memory stays flat while 300 boxes a second come and go", (context) => {
  const world = new World();
  world.addBody({ fixed: true, collider: { shape: "plane" } });
  const [boxes, sizes] = [[], []];
  for (let step = 1, made = 0; step <= 3600; step++) {
    for (let count = 0; count < 5; count++, made++) {
      const at = [1.1 * (made % 11), 6, 1.1 * (made % 13)];
      boxes.push(world.addBody({ dynamic: true, at, bullet: true, collider: { shape: { cube: 0.6 } } }));
    }
    boxes.splice(0, boxes.length - 800).forEach((box) => world.removeBody(box));
    world.step();
    if (step % 60 === 0) {
      const touching = boxes.filter((box) => world.body(box).contacts().length > 0).slice(0, 10);
      assert.ok(step === 60 || touching.length === 10);
      touching.forEach((box) => world.bodyMut(box).setEnabled(false));
      sizes.push(memoryBytes());
    }
  }
  context.diagnostic(`${sizes[9]} bytes after 10 s, and ${sizes[59]} after 60`);
  assert.ok(sizes[59] <= 1.05 * sizes[9]);
});

test("reading the poses makes no garbage for each body", () => {
  const world = scenes.Scene.named("large-pyramid").build("full");
  const poses = world.bodyPoses([0, 0, 0], 1);
  const garbage = () => {
    globalThis.gc();
    const before = getHeapStatistics();
    for (let frame = 0; frame < 20; frame++) world.bodyPoses([0, 0, 0], 1, poses);
    const after = getHeapStatistics();
    return after.used_heap_size + after.external_memory - before.used_heap_size - before.external_memory;
  };
  // The compiler takes a page of the heap in a round now and then.
  const bytes = Array.from({ length: 5 }, garbage).toSorted((a, b) => a - b)[2];
  assert.ok(bytes >= 0 && bytes / 20 < poses.length / 7, `${bytes / 20} bytes a frame`);
});

test("what JavaScript forgets is freed", async () => {
  const sizes = [];
  for (let round = 0; round < 12; round++) {
    scenes.Scene.named("large-pyramid").build("full");
    globalThis.gc();
    await setTimeout(10);
    sizes.push(memoryBytes());
  }
  assert.equal(sizes[11], sizes[5]);
});
