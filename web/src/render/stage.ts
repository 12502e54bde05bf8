// The layers of the picture, from the ground up. All but the overlay are measured in cells.

import type { Point } from '../play/steps.ts';
import type { Camera, Size } from './camera.ts';
import type { DrawList } from './draw-list.ts';
import { Layer, Projection } from './layer.ts';
import { LightMap } from './light.ts';

/** Pieces of ground are large, so they are freed soon after they are left behind. */
const GROUND_KEEP_FRAMES = 90;

export class Stage {
  readonly #terrain = new Projection(GROUND_KEEP_FRAMES);
  readonly #world = new Projection();
  readonly #screen = new Projection();

  readonly light: LightMap;
  /**
   * It is multiplied onto the light, which is cheaper than the other way round. So its stamps must not overlap:
   * paint what lies on the ground into its pieces, or put it on the floor.
   */
  readonly ground = new Layer(this.#terrain, 'multiply');
  /** Light that hangs in the air, and is added to the ground's. */
  readonly mist: LightMap;
  /** Shadows and rings, which lie on the ground but do not need light. */
  readonly floor = new Layer(this.#world);
  readonly glows = new Layer(this.#world, 'add');
  readonly things = new Layer(this.#world);
  /** What shines in front of things. */
  readonly shine = new Layer(this.#world, 'add');
  /** Text and signs, measured in the overlay's own pixels, which do not shrink with the arena. */
  readonly overlay = new Layer(this.#screen);

  /** The frame, in the order in which it is drawn. */
  readonly lists: readonly DrawList[];
  readonly camera: Camera;

  /** Seconds: the clock of all animation, and the time since the previous frame. */
  time = 0;
  dt = 0;
  /** True when nothing may shake or flash. */
  calm = false;
  /** True on a shared screen, where the whole arena is seen from across a room: marks are bolder, and fine detail is left out. */
  afar = false;
  /** The share of particles and decoration to draw. */
  detail = 1;
  /** The screen in overlay pixels. */
  readonly screen = { width: 0, height: 0 };

  constructor(camera: Camera) {
    this.camera = camera;
    this.light = new LightMap(camera, 'normal');
    this.mist = new LightMap(camera, 'add');
    const { light, ground, mist, floor, glows, things, shine, overlay } = this;
    this.lists = [light, ground, mist, floor, glows, things, shine, overlay].map(({ list }) => list);
  }

  /** `overlayScale` is canvas pixels for each of the overlay's; `jolt` moves the world, in cells. */
  begin({ width, height }: Size, overlayScale: number, jolt: Point, ambient: string): void {
    for (const list of this.lists) list.clear();
    const { scale, x, y } = this.camera;
    const left = Math.round(width / 2 - (x + jolt.x) * scale);
    const top = Math.round(height / 2 - (y + jolt.y) * scale);
    this.#terrain.focus(scale, left, top, width, height);
    this.#world.focus(scale, left, top, width, height);
    this.#screen.focus(overlayScale, 0, 0, width, height);
    this.screen.width = width / overlayScale;
    this.screen.height = height / overlayScale;
    this.light.begin(this.#world, ambient);
  }

  toOverlay(x: number, y: number): Point {
    const world = this.#world;
    return {
      x: (x * world.scale + world.x) / this.#screen.scale,
      y: (y * world.scale + world.y) / this.#screen.scale,
    };
  }

  /** True about `perSecond` times a second at full detail, whatever the frame rate. */
  often(perSecond: number): boolean {
    return Math.random() < perSecond * this.dt * this.detail;
  }

  /** Swings between -1 and 1 for things that throb or flicker, and rests at 0 when motion is reduced. */
  throb(perSecond: number, phase = 0): number {
    return this.calm ? 0 : Math.sin(this.time * perSecond * 2 * Math.PI + phase);
  }

  /** Has the overlay's stamps drawn again, for when a font has arrived. */
  forgetText(): void {
    this.#screen.forget();
  }

  destroy(): void {
    for (const projection of [this.#terrain, this.#world, this.#screen]) projection.forget();
    this.light.destroy();
    this.mist.destroy();
  }
}
