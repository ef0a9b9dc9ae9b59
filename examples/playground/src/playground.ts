// The loop: time becomes steps, and steps become pictures.

import { math, type BodyId, type view } from "heft3d-wasm";
import { Camera } from "./camera";
import { Picture } from "./draw/picture";
import { Hand } from "./hand";
import { element, say } from "./panels/dom";
import { Figures } from "./panels/figures";
import { inspect } from "./panels/inspector";
import type { Picked } from "./pick";
import { HELP, Pilot, type Role } from "./pilot";
import type { Session } from "./session";

/** A frame takes no more steps once it has spent this many milliseconds on them. A heavy scene then runs in slow motion. */
const BUDGET = 12;
const MOST_STEPS = 8;
/** The milliseconds from one update of the panels to the next, while it plays. */
const REFRESH = 250;

export class Playground {
  readonly camera: Camera;
  private readonly picture: Picture;
  private readonly hand: Hand;
  private readonly pilot: Pilot;
  private readonly figures = new Figures();
  private readonly timer = new math.FrameTimer(60, MOST_STEPS);
  private chosen: Picked | undefined;
  private playing = false;
  private stale = true;
  /** A step that the timeline was dragged to. Only the last of a frame is sought. */
  private sought: number | undefined;
  private times = { frame: 0, panels: 0 };

  constructor(public session: Session) {
    const canvas = element("canvas", HTMLCanvasElement);
    this.camera = new Camera(canvas);
    this.picture = new Picture(canvas, this.camera);
    this.pilot = new Pilot(this.camera);
    this.hand = new Hand(canvas, this.camera, {
      session: () => this.session,
      tool: () => document.querySelector<HTMLInputElement>("#tools :checked")?.value ?? "drag",
      choose: (picked) => {
        this.chosen = picked;
        this.redraw();
      },
      acted: () => this.play(true),
    });
    this.begin();
    requestAnimationFrame((now) => this.frame(now));
  }

  get isPlaying(): boolean {
    return this.playing;
  }

  open(session: Session): void {
    this.letGo();
    this.session.free();
    this.session = session;
    this.begin();
  }

  play(playing: boolean): void {
    this.playing = playing;
    element("play", HTMLButtonElement).textContent = playing ? "Pause" : "Play";
    this.redraw();
  }

  /** Pauses, and goes on by this many steps. */
  advance(steps: number): void {
    this.play(false);
    this.settle();
    for (let taken = 0; taken < steps; taken++) this.step();
  }

  /** Pauses at a step of the run. */
  seek(step: number): void {
    this.letGo();
    this.play(false);
    const [first, last] = this.session.range();
    this.sought = Math.min(Math.max(step, first), last);
  }

  back(): void {
    this.seek((this.sought ?? this.session.world.steps()) - 1);
  }

  /** Takes the role, or gives it up if it has it already or none is given. */
  cast(role?: Role): void {
    if (role && role !== this.pilot.role) {
      this.pilot.board(this.session, role, this.chosenBody);
      this.play(true);
    } else this.pilot.leave();
    for (const id of ["drive", "walk"]) element(id, HTMLButtonElement).ariaPressed = String(id === this.pilot.role);
    element("keys", HTMLParagraphElement).textContent = this.pilot.role ? HELP[this.pilot.role] : "";
  }

  redraw(): void {
    this.stale = true;
  }

  private get chosenBody(): BodyId | undefined {
    return this.chosen && "body" in this.chosen ? this.chosen.body : undefined;
  }

  private letGo(): void {
    this.hand.drop();
    this.cast();
  }

  private begin(): void {
    const { world, about } = this.session;
    this.chosen = this.sought = undefined;
    this.session.onWarning = say;
    this.camera.frame(world);
    this.picture.light();
    this.figures.start(world);
    element("about", HTMLParagraphElement).textContent = about;
    say();
    this.redraw();
  }

  private settle(): void {
    const step = this.sought;
    this.sought = undefined;
    if (step === undefined) return;
    this.session.seek(step);
    this.figures.start(this.session.world);
    this.camera.watch(this.session.world);
  }

  private step(): void {
    this.hand.pull();
    this.pilot.control();
    this.session.step();
    this.figures.count();
    this.camera.watch(this.session.world);
    if (this.session.isAtEndOfReplay) this.play(false);
  }

  /** Takes the steps that are due, and gives how far through the last to draw. */
  private run(seconds: number): number {
    this.timer.setRate(this.session.world.settings().rate);
    const { steps, fraction } = this.timer.advance(seconds);
    const start = performance.now();
    for (let taken = 0; taken < steps; taken++) {
      if (performance.now() - start > BUDGET || !this.playing) return 1;
      this.step();
    }
    return this.playing ? fraction : 1;
  }

  private frame(now: number): void {
    requestAnimationFrame((next) => this.frame(next));
    const seconds = Math.min(Math.max(now - this.times.frame, 0) / 1e3, 0.1);
    this.times.frame = now;
    try {
      this.settle();
      const fraction = this.playing ? this.run(seconds) : 1;
      const moved = this.camera.update(seconds);
      const changed = this.playing || this.stale;
      if (changed)
        this.picture.sketch(this.session.world, { ...overlays(), fraction, chosen: this.chosenBody ?? null });
      if (changed || moved) this.picture.draw();
      if (changed) this.showPanels(now);
    } catch (error) {
      this.play(false);
      throw error;
    } finally {
      this.stale = false;
    }
  }

  private showPanels(now: number): void {
    const { world, name } = this.session;
    const [step, [min, max]] = [world.steps(), this.session.range()];
    Object.assign(element("timeline", HTMLInputElement), { min, max, value: step });
    element("step", HTMLOutputElement).value = `${step} / ${max}`;
    if (!this.stale && now - this.times.panels < REFRESH) return;
    this.times.panels = now;
    document.title = `${name} · heft3d`;
    this.figures.show(world);
    inspect(world, this.chosen);
  }
}

function overlays(): view.SketchOptionsInit {
  const [contacts, joints] = ["contacts", "joints"].map((id) => element(id, HTMLInputElement).checked);
  return { contacts, joints, tint: element("tint", HTMLSelectElement).value as view.Tint };
}
