// Each engine, with a copy of a built-in scene.

import type Rapier from "@dimforge/rapier3d-simd-compat";
import { scenes, view, type Shape, type World } from "heft3d-wasm";

export interface Contender {
  step(): void;
  /** Reads every body's pose, as a renderer would. */
  read(): void;
  /** Of each body, in the order of the scene. */
  heights(): number[];
  free(): void;
}

export function build(name: string): World {
  const scene = scenes.Scene.named(name);
  if (!scene) throw new Error(`no scene is called ${name}`);
  return scene.build("full");
}

export function heft3d(name: string): Contender {
  const world = build(name);
  const poses = world.bodyPoses([0, 0, 0], 1);
  return {
    step: () => world.step(),
    read: () => void world.bodyPoses([0, 0, 0], 1, poses),
    heights: () => world.bodies().map((body) => body.position()[1]),
    free: () => world.free(),
  };
}

function collider(rapier: typeof Rapier, shape: Shape): Rapier.ColliderDesc {
  const form = shape.view();
  if (typeof form === "object") {
    if ("sphere" in form) return rapier.ColliderDesc.ball(form.sphere.radius);
    if ("capsule" in form) {
      const { height, radius } = form.capsule;
      return rapier.ColliderDesc.capsule(height / 2 - radius, radius);
    }
    if ("cuboid" in form) {
      const [x, y, z] = form.cuboid.size;
      return rapier.ColliderDesc.cuboid(x / 2, y / 2, z / 2);
    }
  }
  const { positions, triangles } = view.SurfaceMesh.ofShape(shape, 0);
  const desc = shape.isConvex()
    ? rapier.ColliderDesc.convexHull(positions)
    : rapier.ColliderDesc.trimesh(positions, triangles);
  if (!desc) throw new Error("rapier refused a hull");
  return desc;
}

/** It has the scene's shapes, materials, substeps and lack of sleep, and otherwise its own defaults. */
export function rapierCopy(rapier: typeof Rapier, name: string): Contender {
  const source = build(name);
  const { gravity, rate, substeps, sleep } = source.settings();
  const world = new rapier.World(new rapier.Vector3(...gravity));
  world.timestep = 1 / rate;
  world.numSolverIterations = substeps;
  const bodies = source.bodies().map((body) => {
    const desc = body.kind() === "dynamic" ? rapier.RigidBodyDesc.dynamic() : rapier.RigidBodyDesc.fixed();
    desc
      .setTranslation(...body.position())
      .setRotation(new rapier.Quaternion(...body.rotation()))
      .setCanSleep(sleep);
    const copy = world.createRigidBody(desc);
    for (const { shape, density, surface } of body.colliders().map((it) => it.desc())) {
      world.createCollider(collider(rapier, shape).setDensity(density).setFriction(surface.friction), copy);
    }
    return copy;
  });
  source.free();
  return {
    step: () => world.step(),
    read: () => bodies.forEach((body) => void [body.translation(), body.rotation()]),
    heights: () => bodies.map((body) => body.translation().y),
    free: () => world.free(),
  };
}
