// What a click or a drag does to the world.

import { rigid, type ShapeInit, type World } from "heft3d-wasm";
import type { Vector3 } from "three";
import type { Sightline } from "./camera";
import type { Picked } from "./pick";

/** A held cloth's spring is as stiff as would make all of its mass swing at this many hertz. */
const PINCH = 4;
/** The seconds that a throw takes to reach what it was aimed at. */
const FLIGHT = 0.5;
/** Fire runs this many times as fast as all else, so that there is something to see. */
const HASTE = 10;
/** A collider that is wider than this many metres is ground, on which a fire is laid. */
const GROUND = 12;
/** The speed that a blast gives a typical body beside it, in m/s. */
const KICK = 12;

/** A hold on something, which may vanish from the hand. */
export interface Grip {
  pull: (world: World, to: Vector3) => void;
  release: (world: World) => void;
}

export function canGrip(world: World, picked: Picked): boolean {
  return "soft" in picked ? !world.soft(picked.soft).isCosmetic() : world.body(picked.body).kind() === "dynamic";
}

export function grip(world: World, picked: Picked): Grip {
  if ("body" in picked) {
    const grab = world.grab(picked.body, picked.point);
    return { pull: (it, to) => attempt(() => it.moveGrab(grab, to)), release: (it) => attempt(() => it.release(grab)) };
  }
  const compliance = 1 / (world.soft(picked.soft).mass() * (2 * Math.PI * PINCH) ** 2);
  const tie = world.addAttachment({ toWorld: [picked.soft, picked.vertex], compliance });
  return {
    pull: (it, to) => attempt(() => it.moveAnchor(tie, to)),
    release: (it) => attempt(() => it.removeAttachment(tie)),
  };
}

/** For a command about something that a script or a blast may have removed. It tells whether the world took it. */
export function attempt(command: () => void): boolean {
  try {
    command();
    return true;
  } catch (error) {
    if (error instanceof TypeError || error instanceof WebAssembly.RuntimeError) throw error;
    return false;
  }
}

/** Lobs a ball or a crate of about this radius at the point that is `distance` along the sightline. */
export function lob(world: World, { origin, direction }: Sightline, distance: number, radius: number): void {
  const range = Math.min(distance, 40 * radius);
  const at = origin.clone().addScaledVector(direction, distance - range);
  const [x, y, z] = world.rigid().gravityAt(at);
  const linearVelocity = direction
    .clone()
    .multiplyScalar(range / FLIGHT)
    .addScaledVector({ x, y, z }, -FLIGHT / 2);
  const isCrate = world.rigid().counts().bodies % 2 === 0;
  const shape: ShapeInit = isCrate ? { cube: 1.6 * radius } : { sphere: radius };
  const collider = { shape, material: { named: isCrate ? "pine" : "granite" } };
  world.addBody({
    dynamic: true,
    named: isCrate ? "crate" : "ball",
    at,
    linearVelocity,
    angularVelocity: [2, 1, 3],
    collider,
  });
}

/** Holds a torch to it. What has no material is given one that burns, and keeps its weight. */
export function ignite(world: World, picked: Picked, radius: number): void {
  const settings = world.heatSettings();
  if (settings.speed === 1) world.setHeatSettings({ ...settings, speed: HASTE });
  const diameter = Math.min(radius, 0.6);
  world.addSource({ burner: { power: 4e5 * diameter ** 2, diameter }, at: picked.point, lasting: 6 * HASTE });
  if ("soft" in picked) {
    const heat = world.heatMut({ soft: picked.soft });
    if (!attempt(() => heat.igniteAt(picked.point)) && attempt(() => heat.makeOf({ named: "cotton" }))) {
      heat.igniteAt(picked.point);
    }
    return;
  }
  const { shape, density, base } = world.collider(picked.collider).desc();
  const [low, high] = shape.bounds([0, 0, 0]);
  if (Math.hypot(high[0] - low[0], high[2] - low[2]) > GROUND) return;
  if (!rigid.ColliderDesc.materialOf({ base }, 0)) {
    world.editCollider(picked.collider, { material: { named: "straw" }, density });
  }
  attempt(() => world.heatMut({ solid: picked.collider }).igniteAt(picked.point));
}

/** Sets off a charge a little in front of a point, sized to bodies of this radius. */
export function blast(world: World, point: Vector3, direction: Vector3, radius: number): void {
  const centre = point.clone().addScaledVector(direction, -radius);
  world.explode({ centre, impulse: KICK * 1000 * radius, radius: 5 * radius, carve: 3 * radius, maxSpeed: 2 * KICK });
}
