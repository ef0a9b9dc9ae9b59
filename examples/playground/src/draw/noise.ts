/** Smooth value noise from 0 to 1, with one cell to a unit. */
export const NOISE = /* glsl */ `
float lot(vec3 cell) {
  uvec3 bits = uvec3(ivec3(cell) + 65536) * uvec3(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);
  uint mixed = (bits.x ^ bits.y ^ bits.z) * 0x27d4eb2fu;
  return float((mixed ^ mixed >> 15) * 0x165667b1u >> 8) / 16777216.0;
}

float noise(vec3 at) {
  vec3 cell = floor(at), share = smoothstep(0.0, 1.0, at - cell);
  vec2 o = vec2(0.0, 1.0);
  vec4 near = vec4(lot(cell), lot(cell + o.yxx), lot(cell + o.xyx), lot(cell + o.yyx));
  vec4 far = vec4(lot(cell + o.xxy), lot(cell + o.yxy), lot(cell + o.xyy), lot(cell + o.yyy));
  vec4 square = mix(near, far, share.z);
  vec2 side = mix(square.xy, square.zw, share.y);
  return mix(side.x, side.y, share.x);
}`;
