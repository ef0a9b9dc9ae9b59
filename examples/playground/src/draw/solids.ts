// Bodies, wheels, rods, debris and birds: one instanced mesh for each of the sketch's batches.

import type { view } from "heft3d-wasm";
import {
  BufferAttribute,
  DoubleSide,
  Group,
  InstancedBufferGeometry,
  type Material,
  Mesh,
  MeshDepthMaterial,
  MeshStandardMaterial,
} from "three";
import { type Finish, VARYINGS } from "./finish";
import { type Layer, Rows, spliced, Store, unbounded } from "./layer";

const LAYOUT = { place: 4, turn: 4, size: 4, look: 4 };
const WIDTH = 16;
const GLASS = 0.2;

const PLACING = {
  head: /* glsl */ `
attribute vec4 place, turn, size, look;
vec3 turned(vec3 v) {
  return v + 2.0 * cross(turn.xyz, cross(turn.xyz, v) + turn.w * v);
}`,
  begin_vertex: "transformed = place.xyz + turned(position * size.xyz);",
};

const SHADING = {
  head: PLACING.head + VARYINGS,
  beginnormal_vertex: "objectNormal = turned(normalize(normal / size.xyz));",
  begin_vertex: /* glsl */ `${PLACING.begin_vertex}
vPlace = transformed; vUnit = position; vSize = size.xyz; vFacing = objectNormal; vLook = look; vSpots = vec2(place.w, size.w);`,
};

interface Batch {
  mesh: Mesh<InstancedBufferGeometry>;
  rows: Rows;
  frame: number;
}

export class Solids implements Layer {
  readonly object = new Group();
  /** By the sketch's finish: opaque, clear, and a plane's. */
  private readonly materials: Material[];
  private readonly depth = spliced(new MeshDepthMaterial(), { vertex: PLACING });
  private readonly table = new Store<Uint32Array>(Uint32Array, 4);
  private readonly instances = new Store<Float32Array>(Float32Array, WIDTH);
  private readonly batches = new Map<number, Batch>();
  private frame = 0;

  constructor(finish: Finish) {
    const glass = { roughness: 0.2, side: DoubleSide, transparent: true, opacity: GLASS, depthWrite: false };
    // A mesh may be seen from behind.
    const kinds = [{ roughness: 0.6, side: DoubleSide }, glass, {}];
    this.materials = kinds.map((kind) => spliced(new MeshStandardMaterial(kind), finish.splice(SHADING)));
  }

  update(sketch: view.Sketch): void {
    this.frame++;
    this.table.read((into) => sketch.batches(into));
    this.instances.read((into) => sketch.instances(into));
    for (let at = 0; at < this.table.length; at += 4) {
      const [model = 0, first = 0, count = 0, finish = 0] = this.table.array.subarray(at, at + 4);
      const batch = this.batches.get(3 * model + finish) ?? this.add(sketch, model, finish);
      batch.frame = this.frame;
      batch.mesh.geometry.instanceCount = batch.rows.read(() =>
        this.instances.array.subarray(WIDTH * first, WIDTH * (first + count)),
      );
    }
    for (const [key, { mesh, frame }] of this.batches) {
      if (frame === this.frame) continue;
      mesh.removeFromParent().geometry.dispose();
      this.batches.delete(key);
    }
  }

  private add(sketch: view.Sketch, model: number, finish: number): Batch {
    const surface = sketch.model(model);
    if (!surface) throw new Error(`the sketch has no model ${model}`);
    const geometry = new InstancedBufferGeometry();
    geometry.setAttribute("position", new BufferAttribute(surface.positions, 3));
    geometry.setAttribute("normal", new BufferAttribute(surface.normals, 3));
    geometry.setIndex(new BufferAttribute(surface.triangles, 1));
    const mesh = unbounded(new Mesh(geometry, this.materials[finish]), finish === 1 ? 2 : 0);
    Object.assign(mesh, { castShadow: finish === 0, receiveShadow: true, customDepthMaterial: this.depth });
    const batch = { mesh, rows: new Rows(geometry, LAYOUT, true), frame: this.frame };
    this.object.add(mesh);
    this.batches.set(3 * model + finish, batch);
    return batch;
  }
}
