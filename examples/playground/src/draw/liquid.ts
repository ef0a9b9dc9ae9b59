// Water and particle liquid: clear where it is shallow, a mirror at a low angle, and white where it runs fast.

import { BufferGeometry, DoubleSide, Mesh, MeshStandardMaterial } from "three";
import { HAZE } from "./daylight";
import { type Layer, Rows, spliced, Triangles, unbounded } from "./layer";
import { NOISE } from "./noise";

/** Its opacity as a film, its depth and its speed. */
const VARYINGS = "varying vec3 vMore, vPlace;";

const VERTEX = { head: `attribute vec3 more; ${VARYINGS}`, begin_vertex: "vMore = more; vPlace = position;" };

const FRAGMENT = {
  head: `${VARYINGS} uniform float time; uniform vec3 sky; ${NOISE}`,
  color_fragment: /* glsl */ `
float depth = max(vMore.y, 0.0);
// Water foams as its Froude number passes one.
float froude = vMore.z / sqrt(9.81 * (depth + 0.08));
float foam = smoothstep(0.9, 2.2, froude * (0.6 + 0.8 * noise(vec3(5.0 * vPlace.xz, 2.0 * time))));
diffuseColor.rgb = mix(diffuseColor.rgb * mix(1.0, 0.55, depth / (depth + 1.5)), vec3(0.85), 0.7 * foam);
diffuseColor.a = max(1.0 - pow(max(1.0 - vMore.x, 1e-4), 0.7 + 5.0 * sqrt(depth)), 0.8 * foam);`,
  // Ripples that are too small for the simulation, and fade out before they are too small for a pixel.
  normal_fragment_maps: /* glsl */ `
vec3 ripple = vec3(4.0 * vPlace.xz, 0.8 * time);
vec3 tilt = vec3(noise(ripple) - 0.5, 0.0, noise(ripple + 17.0) - 0.5) * 0.14 / (1.0 + 12.0 * length(fwidth(vPlace)));
normal = normalize(normal + mat3(viewMatrix) * tilt);`,
  // Only what is molten is this red and this opaque.
  emissivemap_fragment:
    "totalEmissiveRadiance = vColor.rgb * step(0.99, vMore.x) * step(4.0 * vColor.b, vColor.r) * 0.8;",
  // Schlick's approximation to Fresnel's law.
  opaque_fragment: /* glsl */ `
float sheen = 0.03 + 0.7 * pow(1.0 - clamp(abs(dot(normal, normalize(vViewPosition))), 0.0, 1.0), 4.0);
gl_FragColor = mix(gl_FragColor, vec4(sky, 1.0), sheen);`,
};

export function liquid(time: { value: number }): Layer {
  const geometry = new BufferGeometry();
  const vertices = new Rows(geometry, { position: 3, normal: 3, color: 3, more: 3 });
  const triangles = new Triangles(geometry);
  const base = new MeshStandardMaterial({ roughness: 0.16, side: DoubleSide, transparent: true, vertexColors: true });
  const material = spliced(base, { uniforms: { time, sky: { value: HAZE } }, vertex: VERTEX, fragment: FRAGMENT });
  const object = Object.assign(unbounded(new Mesh(geometry, material), 1), { receiveShadow: true });
  return {
    object,
    update(sketch) {
      vertices.read((into) => sketch.liquidVertices(into));
      object.visible = triangles.read((into) => sketch.liquidTriangles(into)) > 0;
    },
  };
}
