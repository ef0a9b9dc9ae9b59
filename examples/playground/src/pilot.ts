// Driving a car and walking a character with the keys.

import { type BodyId, type CharacterId, scenes, type VehicleId, type World } from "heft3d-wasm";
import { Quaternion, Vector3 } from "three";
import type { Camera } from "./camera";
import type { Hold, Session } from "./session";
import { attempt } from "./tools";

export type Role = "drive" | "walk";

export const HELP: Record<Role, string> = {
  drive: "WASD or the arrows drive, Space is the hand brake, and R sets the car upright. Esc leaves.",
  walk: "WASD or the arrows walk, Shift runs, and Space jumps. Esc leaves.",
};

/** In m/s. */
const PACE = { walk: 3, run: 6, jump: 5 };
/** How far behind the camera is, in metres. */
const LEAD: Record<Role, number> = { drive: 18, walk: 11 };
/** The share of the way to full lock that the steering goes in a step. */
const STEERING = 0.12;

type Mount = { body: BodyId } & ({ vehicle: VehicleId } | { character: CharacterId });

export class Pilot {
  private readonly pressed = new Set<string>();
  private seat: { mount: Mount; session: Session; hold: Hold } | undefined;
  private steer = 0;

  constructor(private readonly camera: Camera) {
    addEventListener("keydown", (event) => {
      if (!this.seat) return;
      this.pressed.add(event.code);
      // They would also work the control that has the focus.
      if (/^(Arrow|Space|Key[WASD])/.test(event.code) && !event.ctrlKey && !event.metaKey) event.preventDefault();
    });
    addEventListener("keyup", (event) => this.pressed.delete(event.code) && event.preventDefault());
    addEventListener("blur", () => this.pressed.clear());
  }

  get role(): Role | undefined {
    return this.seat && ("vehicle" in this.seat.mount ? "drive" : "walk");
  }

  /** Takes over the chosen body if it is of that kind, or else the first that is, or else a new one. */
  board(session: Session, role: Role, chosen: BodyId | undefined): void {
    this.leave();
    session.act((world) => {
      const mount = (role === "drive" ? car : character)(world, chosen, () => this.standingRoom(world));
      const userData = world.body(mount.body).userData();
      world.bodyMut(mount.body).setUserData(scenes.Scene.PLAYER);
      const hold = session.hold((it) =>
        attempt(() => {
          it.bodyMut(mount.body).setUserData(userData);
          if ("vehicle" in mount) it.vehicleMut(mount.vehicle).setControls({ brake: 1 });
          else it.characterMut(mount.character).walk([0, 0, 0]);
        }),
      );
      this.seat = { mount, session, hold };
    });
  }

  leave(): void {
    this.seat?.session.letGo(this.seat.hold);
    this.seat = undefined;
    this.pressed.clear();
  }

  /** Before each step. */
  control(): void {
    if (!this.seat) return;
    const { mount, session } = this.seat;
    session.act((world) =>
      attempt(() => ("vehicle" in mount ? this.drive(world, mount.vehicle) : this.walk(world, mount.character))),
    );
  }

  private axis(less: string[], more: string[]): number {
    const any = (codes: string[]): number => Number(codes.some((code) => this.pressed.has(code)));
    return any(more) - any(less);
  }

  private get ahead(): number {
    return this.axis(["KeyS", "ArrowDown"], ["KeyW", "ArrowUp"]);
  }

  private get right(): number {
    return this.axis(["KeyA", "ArrowLeft"], ["KeyD", "ArrowRight"]);
  }

  private drive(world: World, id: VehicleId): void {
    const vehicle = world.vehicle(id);
    const { position, rotation } = vehicle.chassis().pose();
    if (this.pressed.delete("KeyR"))
      world.vehicleMut(id).respawn(new Vector3(...position).add({ x: 0, y: 1, z: 0 }).toArray());
    this.steer += (this.right - this.steer) * STEERING;
    world.vehicleMut(id).setControls({ throttle: this.ahead, steer: this.steer, handBrake: this.axis([], ["Space"]) });
    const forward = new Vector3(...vehicle.desc().forward).applyQuaternion(new Quaternion(...rotation));
    this.camera.chase(position, LEAD.drive, forward.negate().setY(0.35));
  }

  private walk(world: World, id: CharacterId): void {
    const ahead = this.camera.lens.getWorldDirection(new Vector3()).setY(0).normalize();
    const wish = new Vector3(-ahead.z, 0, ahead.x).multiplyScalar(this.right).addScaledVector(ahead, this.ahead);
    world.characterMut(id).walk(wish.setLength(this.axis([], ["ShiftLeft", "ShiftRight"]) ? PACE.run : PACE.walk));
    if (this.pressed.delete("Space")) world.characterMut(id).jump(PACE.jump);
    const [x, y, z] = world.character(id).position();
    this.camera.chase([x, y + 1, z], LEAD.walk);
  }

  /** The top of whatever is between the action and the camera. */
  private standingRoom(world: World): Vector3 {
    const { orbit, lens, origin, radius } = this.camera;
    const near = lens.position.clone().sub(orbit.target).setY(0).setLength(radius).add(orbit.target).add(origin);
    const ground = world.castRay({ origin: near.clone().setY(near.y + radius + 2), direction: [0, -1, 0] });
    return ground ? new Vector3(...ground.point) : near;
  }
}

function car(world: World, chosen: BodyId | undefined, room: () => Vector3): Mount {
  const id = (chosen === undefined ? null : world.vehicleOf(chosen)) ?? world.vehicles()[0]?.id();
  if (id !== undefined) return { vehicle: id, body: world.vehicle(id).chassis().id() };
  const at = room().add({ x: 0, y: 1, z: 0 });
  const body = world.addBody({
    dynamic: true,
    named: "car",
    at,
    mass: 1200,
    collider: { shape: { cuboid: [1.7, 0.6, 4] } },
  });
  return { vehicle: world.addVehicle(body, { car: { wheelbase: 2.6, track: 1.6, drop: 0.35 } }), body };
}

function character(world: World, chosen: BodyId | undefined, room: () => Vector3): Mount {
  const found = (chosen === undefined ? null : world.characterOf(chosen)) ?? world.characters()[0]?.id();
  const id = found ?? world.addCharacter({ named: "walker", at: room().add({ x: 0, y: 0.1, z: 0 }) });
  return { character: id, body: world.character(id).body() };
}
