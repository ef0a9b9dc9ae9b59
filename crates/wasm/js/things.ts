// The objects that stand for values in Rust. The module calls the functions at the foot.

import { release } from "./generated/engine.js";
import { snapshot } from "./snapshot.js";

/** Names a value that Rust holds. The value lives for as long as any path starts with this. */
interface Token {
  readonly key: number;
}

/** A token, and then the number and the arguments of each call that leads from its value to a thing. */
export type Path = readonly [Token, ...unknown[]];

export const PATH: unique symbol = Symbol("path");

const prototypes = new Map<number, object>();
const collector = new FinalizationRegistry<number>((key) => release(key));

/** A way into a world, such as a body. It owns nothing, and each call on it sees the world as it is then. */
export class Thing {
  declare readonly [PATH]: Path;

  protected constructor(made: unknown) {
    if (!(made instanceof Thing)) throw new TypeError(`${new.target.name} has no constructor`);
    this[PATH] = made[PATH];
  }
}

/** Holds a value in the module's memory, until it is freed or garbage collected. */
export class Owner extends Thing {
  /** Gives its memory back at once. Any later call on it throws. */
  free(): void {
    const [token, ...calls] = this[PATH];
    if (calls.length === 0 && collector.unregister(token)) release(token.key);
  }
}

export function register(number: number, prototype: object): void {
  prototypes.set(number, prototype);
}

/** The arguments of a call, as the module may read them. */
export function plain(given: unknown, isKept = false): unknown {
  return snapshot(given, { isOwn: (value) => value instanceof Thing, isKept });
}

export function view(number: number, [token, ...calls]: Path): Thing {
  const path: Path = [token, ...calls.map((it) => plain(it, true))];
  return Object.assign(Object.create(prototypes.get(number) ?? Owner.prototype) as Thing, { [PATH]: path });
}

export function own(number: number, key: number): Thing {
  const token: Token = { key };
  collector.register(token, key, token);
  return view(number, [token]);
}

export function pathOf(value: unknown): Path | undefined {
  return value instanceof Thing ? value[PATH] : undefined;
}

export function keyIn(path: Path): number {
  return path[0].key;
}

export function keyOf(value: unknown): number | undefined {
  if (!(value instanceof Thing)) return undefined;
  return value[PATH].length === 1 ? value[PATH][0].key : -1;
}
