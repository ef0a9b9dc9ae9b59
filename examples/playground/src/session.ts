// One world, and the run that it is part of.

import { Playback, replay, scenes, Timeline, World } from "heft3d-wasm";

/** Larger files are refused unread: the module's memory would not hold what they describe. */
const MOST_BYTES = 500e6;
/** The letter of a file's signature that tells a replay from a save, and where it is. */
const REPLAY_MARK = { at: 3, byte: 0x52 };

/** Something that the player began, such as a grab, and how to end it. */
export interface Hold {
  from: number;
  until: number;
  end: (world: World) => void;
}

export class Session {
  /** What a load had to leave out, or where a replay parted from its recording. */
  onWarning: (text: string) => void = () => {};
  private run: Timeline | Playback;
  private holds: Hold[] = [];
  /** Whether the run has commands that the world has yet to be given again. */
  private isBehind = false;

  private constructor(
    readonly world: World,
    readonly name: string,
    readonly about: string,
    private readonly script: scenes.Scene | null,
    playback?: Playback,
  ) {
    this.run = playback ?? new Timeline(world, script);
  }

  static ofScene(name: string): Session {
    const scene = scenes.Scene.named(name);
    if (!scene) throw new Error(`no scene is called "${name}"`);
    return new Session(scene.build("full"), name, scene.about(), scene);
  }

  static async ofFile(file: File): Promise<Session> {
    const world = new World();
    try {
      if (file.size > MOST_BYTES) throw new Error(`it is larger than ${MOST_BYTES / 1e6} MB`);
      const bytes = new Uint8Array(await file.arrayBuffer());
      const open = bytes[REPLAY_MARK.at] === REPLAY_MARK.byte ? openReplay : openSave;
      const { summary, report, playback } = open(bytes, world);
      const script = scenes.Scene.named(summary.notes[scenes.Scene.NOTE] ?? "");
      const caveats = [
        ...(report.otherRevision ? ["It is from another simulation revision"] : []),
        ...(playback?.replay().isFinished() === false ? ["It was cut short, and plays as far as it is whole"] : []),
        ...report.losses,
      ];
      const about = [`A ${playback ? "replay" : "save"} from heft3d ${summary.release}`, ...caveats].join(". ");
      return new Session(world, file.name, about, script, playback);
    } catch (error) {
      world.free();
      throw new Error(`${file.name}: ${error instanceof Error ? error.message : String(error)}`, { cause: error });
    }
  }

  /** The first step of the run, and the last so far. */
  range(): [number, number] {
    return this.run instanceof Playback ? this.run.replay().steps() : [this.run.firstStep(), this.run.lastStep()];
  }

  get isAtEndOfReplay(): boolean {
    return this.run instanceof Playback && this.world.steps() === this.range()[1];
  }

  step(): void {
    if (this.isAtEndOfReplay) this.goLive();
    if (this.run instanceof Playback) this.seek(this.world.steps() + 1);
    else {
      this.isBehind &&= this.world.steps() < this.run.lastStep();
      this.run.step(this.world);
    }
  }

  seek(step: number): void {
    this.isBehind = true;
    if (this.run instanceof Timeline) return this.run.seek(this.world, step);
    const { mismatch, skipped } = this.run.seek(this.world, step);
    if (mismatch) this.onWarning(`Step ${mismatch.step} differs from the recording, in ${mismatch.subsystem}.`);
    else if (skipped[0]) this.onWarning(`Step ${skipped[0].step}: a command was skipped: ${skipped[0].cause}`);
  }

  /** Changes the world. That drops the steps after this one, so it also ends what the player would have ended in them. */
  act<Result>(change: (world: World) => Result): Result {
    const now = this.world.steps();
    this.goLive();
    if (this.isBehind) {
      this.isBehind = false;
      this.holds = this.holds.filter((hold) => hold.from < now);
      this.holds.filter((hold) => hold.until >= now).forEach((hold) => this.close(hold));
    }
    return change(this.world);
  }

  hold(end: (world: World) => void): Hold {
    const hold = { from: this.world.steps(), until: Infinity, end };
    this.holds.push(hold);
    return hold;
  }

  letGo(hold: Hold): void {
    this.act(() => hold.until === Infinity && this.close(hold));
  }

  save(): Uint8Array<ArrayBuffer> {
    const save = replay.Save.with(this.world, this.script ? { note: [scenes.Scene.NOTE, this.script.name()] } : {});
    const bytes = save.bytes();
    save.free();
    return bytes;
  }

  /** The whole run as a replay. `progress` is awaited between slices of the work, with the steps that are left. */
  async record(progress: (left: number) => Promise<void>): Promise<Uint8Array<ArrayBuffer>> {
    if (this.run instanceof Playback) return this.run.replay().bytes();
    const job = this.run.export(this.world);
    try {
      for (let rested = performance.now(); ;) {
        const left = job.advance(1);
        const bytes = job.bytes();
        if (bytes) return bytes;
        if (performance.now() - rested > 100) rested = await progress(left).then(() => performance.now());
      }
    } finally {
      job.free();
    }
  }

  free(): void {
    this.run.free();
    this.world.free();
  }

  private close(hold: Hold): void {
    hold.until = this.world.steps();
    hold.end(this.world);
  }

  /** Leaves a replay behind, and starts a run of its own from here. */
  private goLive(): void {
    if (this.run instanceof Timeline) return;
    this.run.free();
    this.run = new Timeline(this.world, this.script);
  }
}

interface Opened {
  summary: replay.Summary;
  report: replay.Report;
  playback?: Playback;
}

// Loads are partial, since a game's file has sections of the game's own.

function openSave(bytes: Uint8Array, world: World): Opened {
  const save = replay.Save.fromBytes(bytes);
  try {
    return { summary: save.summary(), report: save.loadInto(world, { partial: true }) };
  } finally {
    save.free();
  }
}

function openReplay(bytes: Uint8Array, world: World): Opened {
  const playback = new Playback(bytes, { partial: true });
  const summary = playback.replay().summary();
  playback.seek(world, summary.step);
  return { summary, report: playback.report(), playback };
}
