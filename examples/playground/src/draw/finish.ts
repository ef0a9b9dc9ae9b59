// What solids and cloth share: markings, the ground's grid, char and glow.

import type { view } from "heft3d-wasm";
import { DataTexture, FloatType, RGBAFormat } from "three";
import { type Splice, Store } from "./layer";

/** The texels in a row of the spots' texture. A spot has three. */
const WIDTH = 768;

export const VARYINGS = /* glsl */ `
varying vec3 vPlace, vUnit, vSize, vFacing;
flat varying vec4 vLook;
flat varying vec2 vSpots;`;

const HEAD = /* glsl */ `${VARYINGS}
uniform highp sampler2D spots;
uniform float spacing;

vec4 texel(int at) {
  return texelFetch(spots, ivec2(at % ${WIDTH}, at / ${WIDTH}), 0);
}

// The glow and the blackness of the spots that are near and face the same way.
vec4 heat() {
  vec4 sum = vec4(0.0);
  float weights = 1e-30;
  for (int at = 3 * int(vSpots.x); at < 3 * int(vSpots.x + vSpots.y); at += 3) {
    vec4 centre = texel(at), normal = texel(at + 1);
    vec3 away = centre.xyz - vPlace;
    float facing = normal.xyz == vec3(0.0) ? 1.0 : max(dot(normal.xyz, normalize(vFacing)), 0.01);
    float weight = facing * facing / pow(min(0.5 + dot(away, away) / centre.w, 1e4), 4.0);
    sum += weight * vec4(texel(at + 2).rgb, normal.w);
    weights += weight;
  }
  return sum / weights;
}

float grid(float apart) {
  vec2 at = vPlace.xz / apart, pixel = fwidth(at) + 1e-6;
  // Lines fade out before they are close enough to shimmer.
  vec2 cover = max(1.0 - abs(at - round(at)) / pixel, 0.0) * clamp(1.2 - 5.0 * pixel, 0.0, 1.0);
  return 1.0 - 0.16 * max(cover.x, cover.y);
}

vec3 marked(vec3 colour) {
  vec3 inward = (0.5 - abs(vUnit)) * vSize;
  float edge = inward.x + inward.y + inward.z - min(inward.x, min(inward.y, inward.z)) - max(inward.x, max(inward.y, inward.z));
  float pixel = length(fwidth(vPlace)), band = fwidth(vUnit.x), lines = grid(spacing) * grid(10.0 * spacing);
  switch (int(vLook.w)) {
    case 1: return colour * (1.0 - 0.4 * (1.0 - smoothstep(0.0, 0.8 * pixel, edge)));
    case 2: return mix(colour, vec3(0.9, 0.87, 0.8), smoothstep(band, -band, abs(vUnit.x) - 0.12) * step(-0.5, vUnit.z));
    case 3: return mix(colour, colour * vec3(1.36, 1.32, 1.18) * lines, smoothstep(0.5, 0.7, normalize(vFacing).y));
  }
  return colour;
}`;

export class Finish {
  private readonly spots = new Store<Float32Array>(Float32Array, 4 * WIDTH);
  private readonly uniforms = { spots: { value: this.texture() }, spacing: { value: 1 } };

  /** For a standard material whose vertex shader sets the `VARYINGS`. */
  splice(vertex: Splice["vertex"]): Splice {
    const fragment = {
      head: HEAD,
      color_fragment: "vec4 warmth = heat(); diffuseColor.rgb = mix(marked(vLook.rgb), vec3(0.008), warmth.a);",
      roughnessmap_fragment: "roughnessFactor = vLook.w == 3.0 ? 1.0 : mix(roughnessFactor, 1.0, warmth.a);",
      emissivemap_fragment: "totalEmissiveRadiance = warmth.rgb;",
    };
    return { uniforms: this.uniforms, vertex, fragment };
  }

  /** The grid is sized to action of this radius. */
  update(sketch: view.Sketch, radius: number): void {
    if (this.spots.read((into) => sketch.spots(into))) {
      this.uniforms.spots.value.dispose();
      this.uniforms.spots.value = this.texture();
    }
    this.uniforms.spots.value.needsUpdate = this.spots.length > 0;
    this.uniforms.spacing.value = 10 ** Math.round(Math.log10(radius / 8));
  }

  private texture(): DataTexture {
    const texture = new DataTexture(
      this.spots.array,
      WIDTH,
      this.spots.array.length / (4 * WIDTH),
      RGBAFormat,
      FloatType,
    );
    texture.needsUpdate = true;
    return texture;
  }
}
