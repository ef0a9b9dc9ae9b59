// Arguments are copied before the module sees them. A getter that throws inside a call would leave its world borrowed for good,
// and a `Thing` must not change when the objects that it was made from do.

/** Descriptions nest no deeper, so one that holds itself is refused. */
const MAX_DEPTH = 64;

type TypedArray = Float64Array | Float32Array | Uint32Array;

export interface Copying {
  /** Whether an object is the package's own, and passes as it is. */
  isOwn: (value: object) => boolean;
  /** Whether the copy will be kept, and so needs typed arrays of its own. */
  isKept: boolean;
}

/** The same as plain data. */
export function snapshot(value: unknown, copying: Copying, depth = 0): unknown {
  if (typeof value !== "object" || value === null || copying.isOwn(value)) return value;
  if (depth > MAX_DEPTH) throw new TypeError(`descriptions may nest at most ${MAX_DEPTH} deep`);
  if (Array.isArray(value)) return value.map((item) => snapshot(item, copying, depth + 1));
  if (value instanceof ArrayBuffer) return snapshot(value.byteLength > 0 ? new Uint8Array(value) : [], copying);
  if (ArrayBuffer.isView(value) && !(value instanceof DataView)) {
    // One that has been transferred is empty, and throws when it is read.
    if (value.byteLength === 0) {
      return value instanceof Uint8Array ? new Uint8Array() : new (value.constructor as new () => TypedArray)();
    }
    return copying.isKept ? (value as TypedArray).slice() : value;
  }
  // A vector or a quaternion. Another library's class may hold more, but in a literal that is a mistake.
  if ("x" in value && "z" in value) {
    const { x, y, z, w } = value as Record<string, unknown>;
    const isLiteral = Object.getPrototypeOf(value) === Object.prototype;
    const stray = isLiteral ? Object.keys(value).find((key) => !/^[xyzw]$/.test(key)) : undefined;
    if (stray !== undefined) throw new TypeError(`an object with x and z is a vector, and has no key "${stray}"`);
    return Object.fromEntries(
      Object.entries({ x, y, z, w }).map(([key, it]) => [key, snapshot(it, copying, depth + 1)]),
    );
  }
  const kind = Object.prototype.toString.call(value).slice("[object ".length, -1);
  if (kind !== "Object") throw new TypeError(`expected plain data, not a ${kind}`);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, snapshot(item, copying, depth + 1)]));
}
