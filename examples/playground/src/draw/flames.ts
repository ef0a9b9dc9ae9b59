// Each fire as tongues that rise from its foot to its tip, and smoke beyond. They follow the world's time, and so rewind with it.

import type { view } from "heft3d-wasm";
import { BufferAttribute, InstancedBufferGeometry, Mesh, ShaderMaterial } from "three";
import { type Layer, Rows, unbounded } from "./layer";
import { NOISE } from "./noise";

/** The sprites of one fire. The smoke's come first, to lie behind. */
const SPRITES = { smoke: 10, flame: 56 };

const vertexShader = /* glsl */ `
attribute vec3 base, tip, along, across;
uniform float time;
varying vec2 vCorner;
varying vec3 vLife;
${NOISE}
void main() {
  float sprite = position.z, smoke = step(sprite, ${SPRITES.smoke - 0.5}), height = length(tip - base);
  float phase = time * mix(1.3, 0.35, smoke) + sprite * 0.618, age = fract(phase);
  float angle = 6.283 * lot(vec3(sprite, floor(phase), 1.0)), reach = sqrt(lot(vec3(sprite, floor(phase), 2.0)));
  vec3 foot = (along * cos(angle) + across * sin(angle)) * reach;
  float rise = mix(age * (1.0 - 0.55 * reach * reach), 0.75 + 1.3 * age, smoke);
  float width = 0.26 * length(across) + 0.07 * length(along) + 0.055 * height;
  vec3 centre = mix(base, tip, rise) + foot * mix(1.0 - 0.6 * age, 0.5 + 0.6 * age, smoke);
  vec2 size = width * mix(vec2(1.0 - 0.5 * age, 1.0) * vec2(1.0, 1.2 + min(0.15 * height / width, 1.2)), vec2(1.2 + 1.8 * age), smoke);
  vec4 seen = modelViewMatrix * vec4(centre, 1.0);
  vec2 up = normalize((mat3(modelViewMatrix) * (tip - base)).xy + vec2(0.0, 1e-4));
  seen.xy += vec2(up.y, -up.x) * position.x * size.x + up * (position.y + 0.4) * size.y;
  // Towards the eye, so that what burns does not hide its own flames.
  seen.xyz -= normalize(seen.xyz) * 0.6 * width;
  gl_Position = projectionMatrix * seen;
  vCorner = position.xy;
  vLife = vec3(age, smoke, sprite + floor(phase));
}`;

const fragmentShader = /* glsl */ `
uniform float time;
varying vec2 vCorner;
varying vec3 vLife;
${NOISE}
void main() {
  float age = vLife.x, swirl = noise(vec3(2.2 * vCorner - vec2(0.0, 4.0 * age), 7.0 * vLife.z));
  float fade = smoothstep(0.0, 0.12, age) * (1.0 - smoothstep(0.55, 1.0, age));
  if (vLife.y > 0.5) {
    gl_FragColor = vec4(vec3(0.2), 1.0) * 0.16 * fade * (1.0 - smoothstep(0.1, 1.0, length(vCorner))) * (0.4 + swirl);
    return;
  }
  vec2 drop = vec2((vCorner.x + 0.45 * (swirl - 0.5) * (vCorner.y + 1.0)) / (0.72 - 0.3 * vCorner.y), vCorner.y);
  float heart = max(1.0 - length(drop), 0.0) * (0.6 + 0.8 * swirl), cover = smoothstep(0.0, 0.35, heart) * fade;
  vec3 colour = mix(vec3(0.95, 0.25, 0.03), vec3(1.0, 0.72, 0.16), smoothstep(0.15, 0.8, heart * (1.35 - age)));
  gl_FragColor = vec4(colour * 0.56, 0.46) * cover;
}`;

export class Flames implements Layer {
  private readonly geometry = new InstancedBufferGeometry();
  private readonly fires = new Rows(this.geometry, { base: 3, tip: 3, along: 3, across: 3 }, true);
  readonly object: Mesh;

  constructor(time: { value: number }) {
    const sprites = Array.from({ length: SPRITES.smoke + SPRITES.flame }, (_, sprite) => sprite);
    const corners = sprites.flatMap((sprite) => [-1, -1, sprite, 1, -1, sprite, 1, 1, sprite, -1, 1, sprite]);
    this.geometry.setAttribute("position", new BufferAttribute(new Float32Array(corners), 3));
    this.geometry.setIndex(sprites.flatMap((sprite) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * sprite + corner)));
    const blended = { transparent: true, premultipliedAlpha: true, depthWrite: false };
    const material = new ShaderMaterial({ uniforms: { time }, vertexShader, fragmentShader, ...blended });
    this.object = unbounded(new Mesh(this.geometry, material), 3);
  }

  update(sketch: view.Sketch): void {
    this.geometry.instanceCount = this.fires.read((into) => sketch.flames(into));
    this.object.visible = this.geometry.instanceCount > 0;
  }
}
