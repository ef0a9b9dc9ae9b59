// Draws the engine's sketch of a world with three.js.

import { view, type World } from "heft3d-wasm";
import { NeutralToneMapping, Scene, Vector2, WebGLRenderer } from "three";
import type { Camera } from "../camera";
import { Daylight } from "./daylight";
import { Flames } from "./flames";
import { Finish } from "./finish";
import { liquid } from "./liquid";
import { lines, specks } from "./marks";
import type { Layer } from "./layer";
import { skin } from "./skin";
import { Solids } from "./solids";

/** Planes and seas reach this many times the radius of the action, by when they are lost in the haze. */
const HORIZON = 14;

export class Picture {
  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly source = new view.Sketch();
  private readonly daylight = new Daylight(this.scene);
  private readonly finish = new Finish();
  private readonly time = { value: 0 };
  /** The pixels that a metre spans at a distance of one metre. */
  private readonly focal = { value: 1 };
  private readonly layers: Layer[];
  private reach = 1;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly camera: Camera,
  ) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    this.renderer.toneMapping = NeutralToneMapping;
    this.renderer.shadowMap.enabled = true;
    this.layers = [
      new Solids(this.finish),
      skin(this.finish),
      liquid(this.time),
      specks(this.focal),
      new Flames(this.time),
      lines(),
    ];
    this.scene.add(...this.layers.map((layer) => layer.object));
  }

  /** Puts the sun over the camera's shoulder. */
  light(): void {
    this.daylight.aim(this.camera);
  }

  sketch(world: World, options: view.SketchOptionsInit): void {
    const { origin, radius, grain, distance, orbit, inTheWay: clear } = this.camera;
    this.reach = HORIZON * Math.max(radius, distance / 4) + orbit.target.length();
    const rodRadius = Math.min(distance / 900, 0.15 * grain);
    this.source.update(world, {
      ...options,
      origin,
      clear,
      reach: this.reach,
      rodRadius,
      mark: Math.min(grain, distance / 40),
    });
    this.time.value = world.rigid().time();
    this.finish.update(this.source, radius);
    for (const layer of this.layers) layer.update(this.source);
  }

  draw(): void {
    const { clientWidth, clientHeight } = this.renderer.domElement;
    const ratio = Math.min(devicePixelRatio, 2);
    if (
      !this.renderer.getSize(new Vector2()).equals(new Vector2(clientWidth, clientHeight)) ||
      ratio !== this.renderer.getPixelRatio()
    ) {
      this.renderer.setDrawingBufferSize(clientWidth, clientHeight, ratio);
    }
    this.focal.value = (ratio * clientHeight * (this.camera.lens.projectionMatrix.elements[5] ?? 1)) / 2;
    this.daylight.follow(this.camera, this.reach);
    this.renderer.render(this.scene, this.camera.lens);
  }
}
