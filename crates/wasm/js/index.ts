// The package, for a browser or a worker.

import type { InitInput } from "./generated/engine.js";
import { start } from "./runtime.js";

export * from "./generated/api.js";
export { memoryBytes, Owner, slotOf, Thing } from "./runtime.js";
export type {
  Bits,
  Bytes,
  Id,
  Matrix,
  Numbers,
  Pose,
  PoseInit,
  Rotation,
  RotationInit,
  Vector,
  VectorInit,
} from "./runtime.js";

/**
 * Loads the engine. Nothing else works until it has resolved, and a second call does nothing.
 *
 * @param source The URL or the bytes of `heft3d-wasm/engine.wasm`, or that module compiled, if it is not beside the package's code.
 */
export function init(source?: InitInput): Promise<void> {
  return start(() => source);
}
