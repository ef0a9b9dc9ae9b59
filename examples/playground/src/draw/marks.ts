// Points and lines: sparks, dust and spray, and the overlays.

import { BufferGeometry, LineBasicMaterial, LineSegments, Points, ShaderMaterial } from "three";
import { type Layer, Rows, unbounded } from "./layer";

const vertexShader = /* glsl */ `
attribute float radius, glow;
attribute vec3 colour;
uniform float focal;
varying vec4 vLook;
void main() {
  vec4 seen = modelViewMatrix * vec4(position, 1.0);
  gl_Position = projectionMatrix * seen;
  gl_PointSize = max(2.0 * radius * focal / -seen.z, 1.5);
  vLook = vec4(colour, glow);
}`;

const fragmentShader = /* glsl */ `
varying vec4 vLook;
void main() {
  vec2 across = 2.0 * gl_PointCoord - 1.0;
  if (dot(across, across) > 1.0) discard;
  gl_FragColor = vec4(vLook.rgb * mix(0.8 - 0.3 * across.y, 1.1, vLook.a), 1.0);
  #include <colorspace_fragment>
}`;

export function specks(focal: { value: number }): Layer {
  const geometry = new BufferGeometry();
  const rows = new Rows(geometry, { position: 3, radius: 1, colour: 3, glow: 1 });
  const object = unbounded(
    new Points(geometry, new ShaderMaterial({ uniforms: { focal }, vertexShader, fragmentShader })),
  );
  return {
    object,
    update: (sketch) =>
      show(
        object,
        rows.read((into) => sketch.specks(into)),
      ),
  };
}

export function lines(): Layer {
  const geometry = new BufferGeometry();
  const rows = new Rows(geometry, { position: 3, color: 3 });
  const onTop = { vertexColors: true, depthTest: false, transparent: true, fog: false, toneMapped: false };
  const object = unbounded(new LineSegments(geometry, new LineBasicMaterial(onTop)), 4);
  return {
    object,
    update: (sketch) =>
      show(
        object,
        rows.read((into) => sketch.lines(into)),
      ),
  };
}

function show(object: Points | LineSegments, count: number): void {
  object.geometry.setDrawRange(0, count);
  object.visible = count > 0;
}
