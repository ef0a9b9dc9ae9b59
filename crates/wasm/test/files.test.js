// Saves, replays and timelines, beside the native build.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Playback, replay, scenes, Timeline, World } from "heft3d-wasm";
import { folder, hex, native, run, yard } from "./engine.js";

const read = (name) => readFileSync(join(folder, name));

function exported(timeline, world) {
  const job = timeline.export(world);
  while (job.advance(7) > 0) assert.equal(job.bytes(), null);
  return job.bytes();
}

for (const name of ["wrecking-ball", "river", "bonfire", "cape", "castle"]) {
  test(`${name} has the native build's bits, and its files pass both ways`, () => {
    const { digest } = JSON.parse(
      native("run", name, "--steps", "40", "--json", "--save", "a.h3s", "--record", "a.h3r"),
    );
    const scene = scenes.Scene.named(name);
    const world = scene.build("full");
    const timeline = new Timeline(world, scene);
    for (let step = 0; step < 40; step++) timeline.step(world);
    assert.equal(hex(world), digest);
    assert.deepEqual(Buffer.from(replay.Save.with(world, { note: ["scene", name] }).bytes()), read("a.h3s"));
    assert.deepEqual(Buffer.from(exported(timeline, world)), read("a.h3r"));

    const { played, report } = new Playback(read("a.h3r")).verify();
    assert.deepEqual([report.exact, played.mismatch, played.digests > 40], [true, null, true]);
    const loaded = new World();
    assert.ok(replay.Save.fromBytes(read("a.h3s")).loadInto(loaded).exact);
    assert.equal(hex(loaded), digest);
  });
}

test("a recorder's replay passes the native check", () => {
  const { world, cube } = yard();
  const recorder = replay.Recorder.start(world, []);
  for (let step = 0; step < 30; step++) {
    world.bodyMut(cube).applyImpulseAt([step, 0, 0], [0, 1, 0]);
    world.step();
    recorder.record(world);
  }
  writeFileSync(join(folder, "b.h3r"), recorder.finish(world));
  assert.match(native("replay", "verify", "b.h3r"), /steps 0 to 30 play, and all \d+ digests match/);
  assert.throws(() => recorder.record(world), /freed/);
});

test("a timeline repeats its commands after a seek, until a new one drops them", () => {
  const { world, cube } = yard();
  const [timeline, digests] = [new Timeline(world), [world.digest()]];
  // Long enough for its checkpoints to be thinned.
  for (let step = 0; step < 1200; step++) {
    if (step % 15 === 0 || step % 7 === 0) world.bodyMut(cube).applyImpulse([10, 400, 0]);
    timeline.step(world);
    digests.push(world.digest());
  }
  for (const step of [0, 615, 616, 1200, 30, 29, 1199, 7, 7]) {
    timeline.seek(world, step);
    assert.equal(world.digest(), digests[step]);
  }
  timeline.step(world);
  assert.deepEqual([world.digest(), timeline.lastStep()], [digests[8], 1200]);

  world.removeBody(cube);
  for (let step = 0; step < 40; step++) timeline.step(world);
  assert.equal(timeline.lastStep(), 48);
  const [playback, again] = [new Playback(exported(timeline, world)), new World()];
  playback.seek(again, 48);
  assert.deepEqual([again.digest(), again.bodies().length], [world.digest(), 1]);
  assert.throws(() => timeline.seek(world, 49), /49/);
  world.step();
  assert.throws(() => timeline.step(world), /not where the timeline left it/);
});

test("a playback sets right a world that was changed between seeks", () => {
  const { world, cube } = yard();
  const timeline = new Timeline(world);
  for (let step = 0; step < 20; step++) timeline.step(world);
  const [playback, watched] = [new Playback(exported(timeline, world)), new World()];
  playback.seek(watched, 10);
  watched.removeBody(cube);
  assert.equal(playback.seek(watched, 20).mismatch, null);
  assert.throws(() => playback.seek(watched, 21), /21/);
  assert.equal(watched.digest(), world.digest());
});

test("a damaged file is refused, and the world goes on", () => {
  const { world } = yard();
  const [bytes, digest] = [replay.Save.of(world).bytes(), world.digest()];
  const flipped = bytes.map((byte, at) => (at === 300 ? byte ^ 1 : byte));
  const empty = [new Uint8Array(0), Buffer.alloc(0)];
  for (const bad of [flipped, bytes.subarray(0, 200), ...empty, new TextEncoder().encode("hello, world")]) {
    assert.throws(() => replay.Save.fromBytes(bad).loadInto(world), { name: "Error" });
  }
  assert.throws(() => new Playback(bytes), /save/);
  assert.equal(world.digest(), digest);
  run(world, 1);
});
