// The state of the body that was clicked.

import { type BodyId, slotOf, type SoftId, type thermal, type World } from "heft3d-wasm";
import type { Picked } from "../pick";
import { attempt } from "../tools";
import { element, type Fact, list } from "./dom";

function numbers(all: readonly number[], unit = ""): string {
  return `${all.map((it) => (Math.abs(it) < 5e-4 ? 0 : it).toFixed(3)).join(", ")} ${unit}`.trim();
}

function mass(kilograms: number): Fact {
  return ["mass", `${Number(kilograms.toPrecision(4))} kg`];
}

/** Nothing, if it has no material. */
function heat(world: World, target: thermal.TargetInit): Fact[] {
  const facts: Fact[] = [];
  attempt(() => {
    const { hottest, isBurning, heatRelease } = world.heat(target);
    facts.push(["hottest", `${hottest.toFixed(0)} K`]);
    if (isBurning) facts.push(["burning", `${(heatRelease / 1e3).toFixed(1)} kW`]);
  });
  return facts;
}

function ofBody(world: World, id: BodyId): [string, Fact[]] {
  const body = world.body(id);
  const facts: Fact[] = [
    ["kind", body.kind() + (body.isAsleep() ? ", asleep" : "")],
    ...(body.kind() === "dynamic" ? [mass(body.mass())] : []),
    ["position", numbers(body.position(), "m")],
    ["rotation", numbers(body.rotation())],
    ["velocity", numbers(body.linearVelocity(), "m/s")],
    ["spin", numbers(body.angularVelocity(), "rad/s")],
    ["contacts", String(body.contacts().length)],
    ["user data", String(body.userData())],
  ];
  return [body.name() ?? `body ${slotOf(id)}`, [...facts, ...heat(world, { body: id })]];
}

function ofSoft(world: World, id: SoftId): [string, Fact[]] {
  const soft = world.soft(id);
  const facts: Fact[] = [
    ["kind", soft.shape().kind() + (soft.isAsleep() ? ", asleep" : "")],
    mass(soft.mass()),
    ["position", numbers(soft.centreOfMass(), "m")],
    ["velocity", numbers(soft.linearVelocity(), "m/s")],
  ];
  return [soft.name() ?? `soft body ${slotOf(id)}`, [...facts, ...heat(world, { soft: id })]];
}

/** The panel is hidden while nothing is chosen, or what is chosen does not exist. */
export function inspect(world: World, chosen: Picked | undefined): void {
  const panel = element("inspector", HTMLElement);
  panel.hidden = true;
  if (!chosen) return;
  attempt(() => {
    const [name, facts] = "body" in chosen ? ofBody(world, chosen.body) : ofSoft(world, chosen.soft);
    element("chosen", HTMLHeadingElement).textContent = name;
    list("state", facts);
    panel.hidden = false;
  });
}
