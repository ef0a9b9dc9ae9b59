// The digest, the counts, and where the time of a step goes.

import { browserStopwatch, type World } from "heft3d-wasm";
import { type Fact, list } from "./dom";

/** A stage that takes less than this share of a step is not listed. */
const SLIGHT = 0.005;

export class Figures {
  private steps = 0;
  private stages: Fact[] = [];

  /** Forgets the steps so far. */
  start(world: World): [string, number][] {
    const fresh = browserStopwatch();
    const old = world.swapStopwatch(fresh);
    const times = old?.stages() ?? [];
    [old, fresh].forEach((it) => it?.free());
    this.steps = 0;
    if (!old) this.stages = [];
    return times;
  }

  /** After each step. */
  count(): void {
    this.steps++;
  }

  show(world: World): void {
    const steps = this.steps;
    const times = this.start(world);
    const total = times.reduce((sum, [, seconds]) => sum + seconds, 0);
    if (steps > 0) {
      const each = (seconds: number): string => `${((1e3 * seconds) / steps).toFixed(2)} ms`;
      const long = times.filter(([, seconds]) => seconds > SLIGHT * total);
      this.stages = [
        ["a step", each(total)],
        ...long.map(([name, seconds]): Fact => [name, each(seconds), seconds / total]),
      ];
    }
    const { bodies, awakeBodies, contacts, joints, islands } = world.rigid().counts();
    const counts = Object.entries({ bodies, awake: awakeBodies, contacts, joints, islands }).filter(
      ([, count]) => count > 0,
    );
    list("figures", [
      ["digest", world.digest().toString(16).padStart(16, "0")],
      ...counts.map(([name, count]): Fact => [name, count.toLocaleString("en")]),
      ...this.stages,
    ]);
  }
}
