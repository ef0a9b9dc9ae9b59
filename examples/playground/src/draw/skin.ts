// Cloth, rope and soft volumes.

import { BufferGeometry, DoubleSide, Mesh, MeshStandardMaterial } from "three";
import { type Finish, VARYINGS } from "./finish";
import { type Layer, Rows, spliced, Triangles, unbounded } from "./layer";

const VERTEX = {
  head: `attribute vec3 colour, more;${VARYINGS}`,
  begin_vertex:
    "vPlace = position; vUnit = vSize = vec3(0.0); vFacing = normal; vLook = vec4(colour, 0.0); vSpots = more.xy;",
};

export function skin(finish: Finish): Layer {
  const geometry = new BufferGeometry();
  const vertices = new Rows(geometry, { position: 3, normal: 3, colour: 3, more: 3 });
  const triangles = new Triangles(geometry);
  const material = spliced(new MeshStandardMaterial({ roughness: 0.8, side: DoubleSide }), finish.splice(VERTEX));
  const object = Object.assign(unbounded(new Mesh(geometry, material)), { castShadow: true, receiveShadow: true });
  return {
    object,
    update(sketch) {
      vertices.read((into) => sketch.skinVertices(into));
      object.visible = triangles.read((into) => sketch.skinTriangles(into)) > 0;
    },
  };
}
