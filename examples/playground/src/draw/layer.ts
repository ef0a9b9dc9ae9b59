// One kind of thing in the picture, and the buffers that its rows are streamed through.

import type { view } from "heft3d-wasm";
import {
  BufferAttribute,
  type BufferGeometry,
  DynamicDrawUsage,
  InstancedInterleavedBuffer,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  type Material,
  type Object3D,
  Sphere,
} from "three";

export interface Layer {
  readonly object: Object3D;
  update(sketch: view.Sketch): void;
}

/** The name and the width of each attribute of a row, in order. */
export type Layout = Record<string, number>;

/** An array that the engine writes into, and that is replaced by a longer one when it must be. */
export class Store<Numbers extends Float32Array | Uint32Array> {
  array: Numbers;
  length = 0;

  constructor(
    private readonly kind: new (length: number) => Numbers,
    private readonly width: number,
  ) {
    this.array = new kind(width);
  }

  /** Tells whether the array is a new one. */
  read(source: (into: Numbers) => Numbers): boolean {
    const given = source(this.array);
    this.length = given.length;
    if (given.buffer === this.array.buffer) return false;
    const grows = given.length > this.array.length;
    if (grows) this.array = new this.kind(Math.ceil((1.5 * given.length) / this.width) * this.width);
    this.array.set(given);
    return grows;
  }
}

/** The rows of a geometry: its vertices, or its instances. */
export class Rows {
  private readonly width: number;
  private readonly store: Store<Float32Array>;
  private buffer: InterleavedBuffer;

  constructor(
    private readonly geometry: BufferGeometry,
    private readonly layout: Layout,
    private readonly areInstances = false,
  ) {
    this.width = Object.values(layout).reduce((a, b) => a + b);
    this.store = new Store<Float32Array>(Float32Array, this.width);
    this.buffer = this.attach();
  }

  /** Gives how many there are. */
  read(source: (into: Float32Array) => Float32Array): number {
    if (this.store.read(source)) this.buffer = this.attach();
    upload(this.buffer, this.store.length);
    return this.store.length / this.width;
  }

  private attach(): InterleavedBuffer {
    // The only way to give the old buffers back to the GPU. The geometry can be used on.
    this.geometry.dispose();
    const buffer = new (this.areInstances ? InstancedInterleavedBuffer : InterleavedBuffer)(
      this.store.array,
      this.width,
    );
    let offset = 0;
    for (const [name, width] of Object.entries(this.layout)) {
      this.geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, width, offset));
      offset += width;
    }
    return buffer.setUsage(DynamicDrawUsage);
  }
}

/** The triangles of a geometry. */
export class Triangles {
  private readonly store = new Store<Uint32Array>(Uint32Array, 3);

  constructor(private readonly geometry: BufferGeometry) {}

  read(source: (into: Uint32Array) => Uint32Array): number {
    if (this.store.read(source) || !this.geometry.index) {
      this.geometry.dispose();
      this.geometry.setIndex(new BufferAttribute(this.store.array, 1).setUsage(DynamicDrawUsage));
    }
    if (this.geometry.index) upload(this.geometry.index, this.store.length);
    this.geometry.setDrawRange(0, this.store.length);
    return this.store.length / 3;
  }
}

function upload(buffer: BufferAttribute | InterleavedBuffer, length: number): void {
  buffer.clearUpdateRanges();
  buffer.addUpdateRange(0, length);
  buffer.needsUpdate = length > 0;
}

/** Its bounds are never worked out, as its rows change in every frame. */
export function unbounded<Kind extends Object3D & { geometry: BufferGeometry }>(object: Kind, order = 0): Kind {
  object.geometry.boundingSphere = new Sphere();
  return Object.assign(object, { frustumCulled: false, renderOrder: order });
}

/** Code to put before each of a built-in shader's `main`, and after its named chunks. */
export interface Splice {
  uniforms?: Record<string, { value: unknown }>;
  vertex: Record<string, string>;
  fragment?: Record<string, string>;
}

/** The key `head` goes before `main`, and any other after the chunk of that name. */
export function spliced<Kind extends Material>(material: Kind, { uniforms = {}, vertex, fragment = {} }: Splice): Kind {
  const weave = (source: string, { head = "", ...after }: Record<string, string>): string =>
    source
      .replace("void main()", `${head}\nvoid main()`)
      .replace(/#include <(\w+)>/g, (line, name: string) => `${line}\n${after[name] ?? ""}`);
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, uniforms);
    shader.vertexShader = weave(shader.vertexShader, vertex);
    shader.fragmentShader = weave(shader.fragmentShader, fragment);
  };
  const key = JSON.stringify([vertex, fragment]);
  material.customProgramCacheKey = () => key;
  return material;
}
