// Each part of the engine, reached from JavaScript.

import assert from "node:assert/strict";
import { test } from "node:test";
import { browserStopwatch, replay, scenes, view, World } from "heft3d-wasm";
import { near, run, yard } from "./engine.js";

test("a cube falls, reports its landing, and is found by queries", () => {
  const { world, cube, floor } = yard();
  const events = Array.from({ length: 120 }, () => (world.step(), world.events())).flat();
  const [touch, impact] = events.find((event) => event.rigid?.kind.contactBegan).rigid.kind.contactBegan;
  assert.deepEqual(new Set(touch.bodies), new Set([floor, cube]));
  near(impact.speed, Math.sqrt(2 * 9.81 * 3.5), 0.2);
  const ray = { origin: [0, 5, 0], direction: [0, -1, 0] };
  near(world.castRay(ray).distance, 4, 0.01);
  assert.equal(world.query().excluding([cube]).castRay(ray).body, floor);
  assert.equal(world.castRay({ ...ray, maxDistance: 1 }), null);
});

test("a command as a value does what its method does", () => {
  const [a, b] = [yard(), yard()];
  a.world.bodyMut(a.cube).applyImpulse([500, 0, 0]);
  const outcome = b.world.apply({ rigid: { applyImpulse: { body: b.cube, impulse: [500, 0, 0] } } });
  assert.deepEqual([outcome, b.world.digest()], [{ rigid: "done" }, a.world.digest()]);
  near(b.world.body(b.cube).linearVelocity()[0], 0.5, 1e-6);
});

test("a car drives, a character walks and a ragdoll falls", () => {
  const { world } = yard();
  const chassis = world.addBody({
    dynamic: true,
    at: [9, 0.7, 0],
    mass: 1200,
    collider: { shape: { cuboid: [1.7, 0.6, 4] } },
  });
  const car = world.addVehicle(chassis, { car: { wheelbase: 2.6, track: 1.6, drop: 0.35 } });
  const walker = world.addCharacter({ at: [-9, 0, 0] });
  const doll = world.addRagdoll({ human: [1.8, 75], at: [0, 0.5, -9] });
  world.vehicleMut(car).setControls({ throttle: 1 });
  world.characterMut(walker).walk([0, 0, 2]);
  run(world, 180);
  assert.ok(world.vehicle(car).speed() > 5 && world.vehicle(car).wheels()[3].contact().load > 1000);
  near(world.character(walker).position()[2], 6, 0.3);
  assert.ok(world.ragdoll(doll).lying().position[1] < 0.4);
});

test("a crate floats, a bale burns, and cloth, liquid, sparks and voxels are there", () => {
  const { world } = yard();
  world.addWater({ form: { sea: { pool: [4, 2, 4] } }, at: [20, 2, 0] });
  const crate = world.addBody({
    dynamic: true,
    at: [20, 2, 0],
    collider: { shape: { cuboid: [1, 0.5, 1] }, density: 500 },
  });
  const bale = world.addBody({
    fixed: true,
    at: [-20, 0.5, 0],
    collider: { shape: { cube: 1 }, material: { named: "straw" } },
  });
  world.heatMut({ body: bale }).ignite();
  const sheet = world.addSoft({
    shape: {
      sheet: [
        [1, 1],
        [4, 4],
      ],
    },
    at: [0, 1, 20],
  });
  const liquid = world.addLiquid({
    liquid: {},
    spacing: 0.1,
    fill: {
      between: [
        [0, 0, -20],
        [0.4, 0.4, -19.6],
      ],
    },
  });
  const sparks = world.addParticles({ sparks: true, emitter: { position: [9, 5, 9], rate: 100 } });
  const cells = { fill: [[0, 0, 0], [3, 3, 3], { fill: 255 }] };
  const wall = world.addVoxels({ cellSize: 0.25, cells, at: [-9, 0, -9] });
  run(world, 240);
  near(world.submerged(crate).volume, 0.25, 0.02);
  assert.ok(world.heat({ body: bale }).isBurning && world.fires()[0].power > 0);
  assert.ok(world.soft(sheet).centreOfMass()[1] < 0.1);
  assert.equal(world.liquid(liquid).positions().length, 3 * 64);
  assert.ok(world.liquid(liquid).surface().triangles instanceof Uint32Array);
  assert.ok(world.particles(sparks).radii().length > 10);
  const before = world.voxels(wall).cells().len();
  world.voxelsMut(wall).clear([0, 2, 0]);
  assert.equal(world.voxels(wall).cells().len(), before - 1);
});

test("a rewind and a rollback undo all that came after", () => {
  const { world, cube } = yard();
  const [before, digest, ring] = [world.checkpoint(), world.digest(), new replay.Rollback(8)];
  ring.keep(world);
  world.step();
  ring.keep(world);
  world.removeBody(cube);
  assert.equal(ring.at(0).bodies()[1].position()[1], 4);
  assert.throws(() => ring.at(0).step(), /can only be read/);
  assert.ok(replay.compare(ring.at(1), world).length > 0);
  assert.equal(replay.Save.ofCheckpoint(ring.checkpoint(0)).summary().digest, digest);
  assert.throws(() => world.rewind(ring.at(0)), /checkpoint: expected a Checkpoint, not a World/);
  assert.throws(() => world.rewind(yard().world.bodies()[0]), /expected a Checkpoint/);
  ring.rewind(world, 1);
  assert.equal(world.bodies().length, 2);
  world.rewind(before);
  assert.equal(world.digest(), digest);
});

test("a stopwatch gives time to the stages that ran, and changes no result", () => {
  const [timed, plain] = [0, 1].map(() => scenes.Scene.named("flag").build("small"));
  timed.swapStopwatch(browserStopwatch());
  [timed, plain].forEach((world) => run(world, 10));
  const stages = Object.fromEntries(timed.swapStopwatch(null).stages());
  assert.ok(stages.soft > 0 && stages.vehicles === 0);
  assert.equal(timed.digest(), plain.digest());
});

test("every scene can be sketched, in finite numbers that keep within their arrays", () => {
  const sketch = new view.Sketch();
  for (const scene of scenes.Scene.all()) {
    const world = scene.build("small");
    for (let step = 0; step < 5; step++) scene.step(world);
    sketch.update(world, { contacts: true, joints: true, fraction: 0.5 });
    const [instances, skin, liquid] = [sketch.instances(), sketch.skinVertices(), sketch.liquidVertices()];
    const all = [instances, skin, liquid, sketch.specks(), sketch.spots(), sketch.flames(), sketch.lines()];
    assert.ok(all.some((it) => it.length > 0) && all.every((it) => it.every(Number.isFinite)), scene.name());
    assert.ok(
      sketch.skinTriangles().every((corner) => 12 * corner < skin.length),
      scene.name(),
    );
    assert.ok(
      sketch.liquidTriangles().every((corner) => 12 * corner < liquid.length),
      scene.name(),
    );
    world.free();
  }
  assert.throws(() => sketch.update(new World(), { fraction: 2 }), /fraction/);
});
