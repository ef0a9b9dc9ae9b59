// What the generated modules are written in.

import load, { call, type InitInput } from "./generated/engine.js";
import { PATH, plain, type Thing } from "./things.js";

export { Owner, register, Thing } from "./things.js";

/** x, y and z. Lengths are in metres, and y is up unless gravity says otherwise. */
export type Vector = [x: number, y: number, z: number];
/** A unit quaternion. */
export type Rotation = [x: number, y: number, z: number, w: number];
/** Where something is, and how it is turned. */
export interface Pose {
  position: Vector;
  rotation: Rotation;
}
/** Nine numbers, column by column. */
export type Matrix = number[];

/** An array of numbers, or a typed array. A list of vectors or triangles may be given as their numbers end to end. */
export type Numbers = readonly number[] | Float64Array | Float32Array | Int32Array | Uint32Array | Uint16Array;
/** The contents of a file. */
export type Bytes = Uint8Array | ArrayBuffer | readonly number[];
/** Three numbers, or an object such as a `Vector3` of three.js. */
export type VectorInit = Numbers | Readonly<Record<"x" | "y" | "z", number>>;
/** Four numbers, or an object such as a `Quaternion` of three.js. */
export type RotationInit = Numbers | Readonly<Record<"x" | "y" | "z" | "w", number>>;
/** A position alone, or a position and a rotation, of which either may be left out. */
export type PoseInit = VectorInit | { position?: VectorInit; rotation?: RotationInit };
/** 64 bits: a mask, a seed, user data or an id. */
export type Bits = bigint | number;
/** Names one object of one world. It stays the same through saves, replays and rewinds, and is the same in Rust. */
export type Id<Kind extends string> = bigint & { readonly kind: Kind };

let loading: Promise<unknown> | undefined;
let module: { memory: WebAssembly.Memory } | undefined;

/** Loads the module once, from `source` or else from beside this file. A load that failed can be tried again. */
export async function start(source: () => InitInput | Promise<InitInput> | undefined): Promise<void> {
  loading ??= (async () => {
    const given = await source();
    module = await load(given === undefined ? undefined : { module_or_path: given });
  })();
  try {
    await loading;
  } catch (error) {
    loading = undefined;
    throw error;
  }
}

function loaded(): { memory: WebAssembly.Memory } {
  if (!module) throw new Error("heft3d is not loaded yet: await init() first");
  return module;
}

export function send(thing: Thing | null, method: number, given: unknown[]): unknown {
  loaded();
  return call([...(thing?.[PATH] ?? [null]), method, plain(given)]);
}

/** The size of the module's memory, in bytes. It grows as it must, and never shrinks. */
export function memoryBytes(): number {
  return loaded().memory.buffer.byteLength;
}

/** A small number that no other living object of the same kind has, for indexing arrays. A removed object's is used again. */
export function slotOf(id: Id<string>): number {
  return Number(id >> 32n);
}
