// The camera: it follows the action until the player turns it, and a car or a character while that is played.

import { type ColliderId, view, type Vector, type World } from "heft3d-wasm";
import { MathUtils, PerspectiveCamera, Raycaster, Vector2, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

/** The steps from one look at where the action is to the next. */
const GLANCE = 10;
/** How quickly the camera goes where it is sent, in 1/s. */
const EASE = 3;
/** It stands this much farther back than a bare picture needs, and keeps the action out of this many pixels at the sides. */
const ROOM = { distance: 1.15, sides: 360 };

export interface Sightline {
  origin: Vector3;
  direction: Vector3;
}

export class Camera {
  /** All of three.js's positions are measured from here, so that a world far from its own origin is drawn as finely. */
  readonly origin = new Vector3();
  readonly lens = new PerspectiveCamera();
  readonly orbit: OrbitControls;
  /** The radius of the action, and of a typical body. */
  radius = 1;
  grain = 1;
  /** What is drawn clear, because it hid the action. */
  inTheWay: ColliderId[] = [];
  private director: view.Director | undefined;
  private goal: { eye: Vector3; target: Vector3 } | undefined;
  private glanced = 0;
  private moved = true;

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.orbit = new OrbitControls(this.lens, canvas);
    this.orbit.addEventListener("change", () => (this.moved = true));
    canvas.addEventListener("wheel", () => this.release(), { passive: true });
  }

  get distance(): number {
    return this.orbit.getDistance();
  }

  /** Jumps to the action, and follows it from now on. */
  frame(world: World): void {
    this.release();
    this.director = new view.Director(world);
    const { target, radius, grain } = this.director.viewpoint(world, this.aspect);
    const round = 10 ** Math.ceil(Math.log10(10 * radius));
    this.origin.fromArray(target).divideScalar(round).round().multiplyScalar(round);
    this.grain = grain;
    this.inTheWay = [];
    this.glance(world);
    this.arrive();
  }

  /** Goes at once to where it is going. */
  arrive(): void {
    if (!this.goal) return;
    this.lens.position.copy(this.goal.eye);
    this.orbit.target.copy(this.goal.target);
    this.update(0);
  }

  /** Leaves it to the player. */
  release(): void {
    this.director?.free();
    this.director = this.goal = undefined;
  }

  /** After each step. */
  watch(world: World): void {
    if (Math.abs(world.steps() - this.glanced) >= GLANCE) this.glance(world);
  }

  /** Keeps a point in the middle, from `behind` it or else from the side that it has now. */
  chase(point: Vector, distance: number, behind?: Vector3): void {
    this.release();
    const target = new Vector3(...point).sub(this.origin);
    const away = behind ?? this.lens.position.clone().sub(this.orbit.target);
    this.goal = { target, eye: away.setLength(distance).add(target) };
  }

  /** Tells whether the picture has changed. */
  update(seconds: number): boolean {
    if (this.goal && this.lens.position.distanceTo(this.goal.eye) > 1e-3 * this.goal.eye.distanceTo(this.goal.target)) {
      const share = 1 - Math.exp(-EASE * seconds);
      this.lens.position.lerp(this.goal.eye, share);
      this.orbit.target.lerp(this.goal.target, share);
    }
    this.orbit.update();
    const aspect = this.canvas.clientWidth / this.canvas.clientHeight;
    Object.assign(this.lens, { aspect, near: this.distance / 50, far: 50 * Math.max(this.distance, this.radius) });
    this.lens.updateProjectionMatrix();
    this.lens.updateMatrixWorld();
    const moved = this.moved;
    this.moved = false;
    return moved;
  }

  /** The line through a point of the page, in the world's own coordinates. */
  sightline({ clientX, clientY }: MouseEvent): Sightline {
    const caster = new Raycaster();
    const place = new Vector2(
      (2 * clientX) / this.canvas.clientWidth - 1,
      1 - (2 * clientY) / this.canvas.clientHeight,
    );
    caster.setFromCamera(place, this.lens);
    return { origin: caster.ray.origin.add(this.origin), direction: caster.ray.direction };
  }

  /** Of the part of the canvas that the action should fill. */
  private get aspect(): number {
    const { clientWidth, clientHeight } = this.canvas;
    return MathUtils.clamp(Math.max(clientWidth - ROOM.sides, 0.7 * clientWidth) / clientHeight || 1, 0.1, 10);
  }

  private glance(world: World): void {
    this.glanced = world.steps();
    const seen = this.director?.viewpoint(world, this.aspect);
    if (!seen) return;
    const target = new Vector3(...seen.target).sub(this.origin);
    const eye = new Vector3(...seen.eye).sub(this.origin).sub(target).multiplyScalar(ROOM.distance).add(target);
    this.goal = { eye, target };
    this.radius = seen.radius;
    this.inTheWay = [...new Set([...this.inTheWay, ...seen.inTheWay])];
    this.lens.fov = MathUtils.radToDeg(seen.field);
  }
}
