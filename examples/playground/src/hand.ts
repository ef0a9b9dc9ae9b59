// The pointer on the canvas. A click uses the tool; a drag holds what it began on, or else turns the camera.

import type { Camera, Sightline } from "./camera";
import { pick, type Picked } from "./pick";
import type { Hold, Session } from "./session";
import { blast, canGrip, grip, type Grip, ignite, lob } from "./tools";

/** A pointer that goes farther than this many pixels is dragging. */
const JITTER = 4;

export interface HandHost {
  session: () => Session;
  tool: () => string;
  choose: (picked: Picked | undefined) => void;
  /** The world has been changed, and should run. */
  acted: () => void;
}

interface Press {
  x: number;
  y: number;
  picked: Picked | undefined;
  line: Sightline;
  hasMoved: boolean;
  held?: { grip: Grip; hold: Hold };
}

export class Hand {
  private press: Press | undefined;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly camera: Camera,
    private readonly host: HandHost,
  ) {
    // Before the camera's own listener, which must not start on a body.
    canvas.addEventListener("pointerdown", (event) => this.down(event), { capture: true });
    addEventListener("pointermove", (event) => this.move(event));
    addEventListener("pointerup", () => this.up());
    addEventListener("pointercancel", () => this.drop());
  }

  /** Before each step. */
  pull(): void {
    const { held, line, picked } = this.press ?? {};
    if (!held || !line || !picked) return;
    const to = line.origin.clone().addScaledVector(line.direction, picked.distance);
    this.host.session().act((world) => held.grip.pull(world, to));
  }

  drop(): void {
    const hold = this.press?.held?.hold;
    this.press = undefined;
    this.camera.orbit.enabled = true;
    if (hold) this.host.session().letGo(hold);
  }

  private down(event: PointerEvent): void {
    this.drop();
    const { world } = this.host.session();
    const line = this.camera.sightline(event);
    const picked = pick(world, line, this.camera.distance);
    this.press = { x: event.clientX, y: event.clientY, picked, line, hasMoved: event.button !== 0 };
    this.camera.orbit.enabled = !(
      event.button === 0 &&
      this.host.tool() === "drag" &&
      picked &&
      canGrip(world, picked)
    );
  }

  private move(event: PointerEvent): void {
    const press = this.press;
    if (!press || (!press.hasMoved && Math.hypot(event.clientX - press.x, event.clientY - press.y) <= JITTER)) return;
    this.camera.release();
    press.line = this.camera.sightline(event);
    const { picked, hasMoved } = press;
    press.hasMoved = true;
    if (hasMoved || !picked || this.camera.orbit.enabled) return;
    const session = this.host.session();
    const taken = session.act((world) => grip(world, picked));
    press.held = { grip: taken, hold: session.hold(taken.release) };
    this.host.acted();
  }

  private up(): void {
    const press = this.press;
    this.drop();
    if (press && !press.hasMoved) this.click(press);
  }

  private click({ picked, line }: Press): void {
    const [tool, session] = [this.host.tool(), this.host.session()];
    const radius = Math.min(Math.max(0.7 * this.camera.grain, this.camera.distance / 120), this.camera.distance / 40);
    if (tool === "drag") return this.host.choose(picked);
    if (tool === "throw") session.act((world) => lob(world, line, picked?.distance ?? this.camera.distance, radius));
    else if (!picked) return;
    else if (tool === "ignite") session.act((world) => ignite(world, picked, radius));
    else session.act((world) => blast(world, picked.point, line.direction, radius));
    this.camera.release();
    this.host.acted();
  }
}
