// How values cross, and how wrong ones are refused.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BodyDesc, geometry, LiquidDesc, Material, Shape, slotOf, VehicleDesc, World } from "heft3d-wasm";
import { near, run, yard } from "./engine.js";

test("a description is a constructor, and then builders and fields in order", () => {
  const desc = BodyDesc.from({ at: [1, 2, 3], dynamic: true, bullet: true, behaviour: { gravityScale: 2 }, mass: 5 });
  assert.deepEqual([desc.kind, desc.pose.position, desc.mass], ["dynamic", [1, 2, 3], { total: 5 }]);
  assert.deepEqual([desc.behaviour.bullet, desc.behaviour.gravityScale], [true, 2]);
  assert.deepEqual(BodyDesc.from({ kind: "kinematic", mass: { total: 5 } }).mass, { total: 5 });
});

test("arguments go by position or by name, and vectors as arrays or as objects", () => {
  const hashes = [[0.5, 0.2], { radius: 0.2, height: 0.5 }].map((capsule) => Shape.from({ capsule }).contentHash());
  assert.deepEqual(hashes, Array(2).fill(Shape.capsule(0.5, 0.2).contentHash()));
  assert.equal(Shape.from({ cube: 1, rounded: 0.1 }).contentHash(), Shape.cube(1).rounded(0.1).contentHash());
  for (const at of [{ x: 1, y: 2, z: 3 }, new Float32Array([1, 2, 3])]) {
    assert.deepEqual(BodyDesc.from({ fixed: true, at }).pose.position, [1, 2, 3]);
  }
  assert.throws(() => BodyDesc.from({ pose: { x: 1, y: 2, z: 3, rotation: [0, 1, 0, 0] } }), /no key "rotation"/);
});

test("a list of vectors may be nested or flat", () => {
  const points = [
    [0, 0, 0],
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ];
  for (const given of [points, points.flat(), new Float32Array(points.flat())]) {
    near(Shape.hull(given).massProperties(6).mass, 1, 1e-9);
  }
  assert.throws(() => Shape.hull([1, 2, 3, 4]), /points: expected numbers in rows of 3/);
});

test("what is read can be given back, and makes the same world", () => {
  const make = (through) => {
    const { world, cube } = yard();
    const collider = { shape: { sphere: 0.3 }, material: Material.named("pine"), filter: [2, 2n ** 64n - 1n] };
    const ball = world.addBody(through(BodyDesc)({ dynamic: true, at: [1, 4, 0], collider }));
    const joint = world.addJoint({
      hinge: [cube, ball, [0.5, 4, 0], [0, 0, 1]],
      servo: [1, { frequency: [2, 1] }, 50],
    });
    world.addVehicle(cube, through(VehicleDesc)({ car: [2.6, 1.6, 0.35], abs: true }));
    const desc = world.joint(joint).desc();
    world.updateJoint(joint, desc);
    assert.deepEqual(world.joint(joint).desc(), desc);
    run(world, 20);
    return world.digest();
  };
  assert.equal(
    make((type) => (desc) => ({ ...type.from(desc) })),
    make(() => (desc) => desc),
  );
});

test("64 bits come back whole, and counts are numbers", () => {
  const { world, cube } = yard();
  world.bodyMut(cube).setUserData(2n ** 64n - 1n);
  assert.deepEqual([world.body(cube).userData(), world.steps(), slotOf(cube)], [2n ** 64n - 1n, 0, 1]);
  for (const bad of [2n ** 64n, -1, 1.5, 2 ** 60]) assert.throws(() => world.bodyMut(cube).setUserData(bad), TypeError);
});

test("a refusal names its cause, and changes nothing", () => {
  const { world, cube, floor } = yard();
  const gone = world.addBody("dynamic");
  world.removeBody(gone);
  const collider = world.body(cube).colliders()[0].id();
  const transferred = new Float64Array(3);
  structuredClone(transferred, { transfer: [transferred.buffer] });
  const loop = { compound: [{}] };
  loop.compound[0].shape = loop;
  const digest = world.digest();
  const refusals = [
    [() => world.addBody({ dynamic: true, at: [NaN, 0, 0] }), "Error", /position.*NaN/],
    [() => world.addBody({ dynamic: true, collider: { shape: { sphere: -1 } } }), "Error", /radius/],
    [() => world.body(gone), "Error", /body/i],
    [() => world.grab(floor, [0, 0, 0]), "Error", /dynamic/],
    [
      () => world.addBody({ dynamic: true, collider: { shape: "plane", material: { named: "pien" } } }),
      "Error",
      /pien/,
    ],
    [() => world.addBody({ dynamic: true, positon: [0, 0, 0] }), "TypeError", /BodyDesc has no "positon"/],
    [
      () => world.addBody({ dynamic: true, colliders: [{ shape: { cube: "1" } }] }),
      "TypeError",
      /^desc.colliders.0.shape.cube: expected a number, not "1"/,
    ],
    [
      () => world.addBody({ dynamic: true, at: [0, 0] }),
      "TypeError",
      /desc.at: expected an array of 3, not an array of 2/,
    ],
    [() => world.addBody({ dynamic: true, collider: { shape: world } }), "TypeError", /expected a Shape/],
    [() => world.addBody({ dynamic: true, collider: { shape: loop } }), "TypeError", /nest at most/],
    [
      () =>
        world.addBody({
          get dynamic() {
            throw new Error("no");
          },
        }),
      "Error",
      /^no$/,
    ],
    [() => world.addBody({ dynamic: true, fixed: true }), "TypeError", /only one way/],
    [() => world.addBody(new Map()), "TypeError", /not a Map/],
    [() => world.bodyMut(cube).setLinearVelocity(transferred), "TypeError", /expected an array of 3/],
    [() => world.addBody(), "TypeError", /BodyDesc needs one of/],
    [() => world.body(1), "TypeError", /expected an id, not 1/],
    [() => world.editCollider(collider, { friction: 0.1, density: "heavy" }), "TypeError", /edit.density/],
  ];
  for (const [call, name, message] of refusals) {
    assert.throws(call, { name, message });
    assert.equal(world.digest(), digest);
  }
  const twin = yard().world;
  twin.removeBody(twin.addBody("dynamic"));
  [world, twin].forEach((it) => run(it, 60));
  assert.equal(world.digest(), twin.digest());
});

test("a view sees the world as it is now, and what is freed says so", () => {
  const { world, cube, floor } = yard();
  const body = world.bodies()[1];
  world.removeBody(floor);
  run(world, 60);
  near(body.linearVelocity()[1], -9.81, 1e-3);
  world.removeBody(cube);
  assert.throws(() => body.position(), /body/i);
  assert.throws(() => World.prototype.step.call(Shape.cube(1)), TypeError);
  world.free();
  world.free();
  assert.throws(() => world.step(), /freed/);
});

test("a list of numbers goes into the array that is offered, if it fits", () => {
  const { world, cube } = yard();
  const into = new Float32Array(14);
  assert.equal(world.bodyPoses([0, 1, 0], 1, into), into);
  assert.deepEqual([...into.subarray(7 * slotOf(cube))], [0, 3, 0, 0, 0, 0, 1]);
  world.addBody("dynamic");
  assert.equal(world.bodyPoses([0, 0, 0], 1, into).length, 21);
  world.addBody({ dynamic: true, at: [1, 2, 3], enabled: false });
  assert.deepEqual([...world.bodyPoses([0, 0, 0], 1).subarray(21)], Array(7).fill(0));

  const rope = world.soft(world.addSoft({ shape: { line: [[0, 1, 0], [2, 1, 0], 2] } }));
  assert.deepEqual(rope.positions(), new Float64Array([0, 1, 0, 1, 1, 0, 2, 1, 0]));
  const part = rope.positions(into);
  assert.deepEqual([part.buffer === into.buffer, part.length, into[6]], [true, 9, 2]);
});

test("a body's state and a liquid's description can be given back", () => {
  const { world, cube } = yard();
  const state = world.body(cube).state();
  run(world, 10);
  world.bodyMut(cube).setState(state);
  assert.deepEqual(world.body(cube).state(), state);
  assert.equal(world.liquid(world.addLiquid(LiquidDesc.from({ liquid: {}, spacing: 0.25 }))).spacing(), 0.25);
});

test("a shape stands for a collider, and a height field for a shape", () => {
  const world = new World();
  world.addBody({ fixed: true, collider: Shape.heightField(new geometry.HeightField([2, 2], [4, 4], [1, 1, 1, 1])) });
  near(
    world
      .query()
      .mask(~2n)
      .castRay({ origin: [0.5, 3, 0], direction: [0, -1, 0] }).distance,
    2,
    1e-6,
  );
});

test("a view keeps the arguments that it was made with", () => {
  const { world, cube, floor } = yard();
  const excluded = [cube];
  const query = world.query().excluding(excluded);
  excluded.length = 0;
  assert.equal(query.castRay({ origin: [0, 9, 0], direction: [0, -1, 0] }).body, floor);
});
