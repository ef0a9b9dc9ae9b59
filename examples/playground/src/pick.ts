// What is under the pointer.

import type { BodyId, ColliderId, SoftId, World } from "heft3d-wasm";
import { Vector3 } from "three";
import type { Sightline } from "./camera";

/** How far a sightline is followed, in metres. */
const RANGE = 1e4;
/** Rope and the edge of a cloth are caught within this angle, in radians. */
const SLACK = 0.006;

export type Picked = { point: Vector3; distance: number } & (
  { body: BodyId; collider: ColliderId } | { soft: SoftId; vertex: number }
);

export function pick(world: World, { origin, direction }: Sightline, typicalDistance: number): Picked | undefined {
  const rigid = world.castRay({ origin, direction, maxDistance: RANGE });
  const finger = { sphere: SLACK * typicalDistance };
  const range = rigid?.distance ?? RANGE;
  const soft = world
    .softQuery()
    .cosmetic(true)
    .castShape(finger, [0, 0, 0, 1], { origin, direction, maxDistance: range });
  const hit = soft ?? rigid;
  return hit ? { ...hit, point: new Vector3(...hit.point) } : undefined;
}
