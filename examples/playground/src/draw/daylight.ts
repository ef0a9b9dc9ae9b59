// The sun, its shadows, the sky's light and the haze.

import { Color, DirectionalLight, Fog, HemisphereLight, type Scene, Spherical, Vector3 } from "three";
import type { Camera } from "../camera";

export const HAZE = new Color(0xcfdff0);
/** The sun's angle from straight up, and round from the camera, in radians. */
const SUN = { polar: 0.72, round: 0.95 };
const SHADOW_TEXELS = 2048;

export class Daylight {
  private readonly sun = new DirectionalLight(0xfff1dc, 2.1);
  private readonly fog = new Fog(HAZE);
  private readonly toSun = new Vector3();

  constructor(scene: Scene) {
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(SHADOW_TEXELS);
    this.sun.shadow.radius = 2;
    Object.assign(scene, { background: HAZE, fog: this.fog });
    scene.add(this.sun, this.sun.target, new HemisphereLight(0xdce9ff, 0xc2b8a8, 2));
  }

  aim({ orbit }: Camera): void {
    this.toSun.setFromSpherical(new Spherical(1, SUN.polar, orbit.getAzimuthalAngle() + SUN.round));
  }

  /** Spends the shadow map on what the camera sees, and hides the edge of the ground, which is `reach` from the origin. */
  follow({ orbit, distance }: Camera, reach: number): void {
    // In coarse steps, so that the shadows do not crawl as the camera does.
    const half = 1.25 ** Math.ceil(Math.log(0.6 * distance) / Math.log(1.25));
    const { position, target, shadow } = this.sun;
    target.position
      .copy(orbit.target)
      .divideScalar(half / 8)
      .round()
      .multiplyScalar(half / 8);
    position.copy(target.position).addScaledVector(this.toSun, 3 * half);
    Object.assign(shadow.camera, { left: -half, right: half, top: half, bottom: -half, near: 0, far: 6 * half });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = (4 * half) / SHADOW_TEXELS;
    this.fog.near = 1.3 * distance;
    this.fog.far = distance + Math.max(0.75 * (reach - orbit.target.length()), distance);
  }
}
