// The light map: a small picture of how much light falls where, which is stretched over the canvas
// and multiplied by the ground. It is a plain canvas, so that both renderers show the very same light.

import type { Grid } from '../../../shared/motion/motion.ts';
import { pool } from './art/marks.ts';
import { bake, newBrush, type Stamp, TURN } from './art/stamp.ts';
import type { Camera } from './camera.ts';
import { Bitmap, DrawList } from './draw-list.ts';
import type { Projection } from './layer.ts';
import type { Circle } from './lines.ts';
import { outlineShadows } from './shadows.ts';

const SIDE = 128;
/** A light with shadows is put together at this size, which is what blurs them. */
const LAMP_SIDE = 48;
/** How much of a light a hedge holds back. */
const SHADE = 0.72;
/** A light no stronger than this, such as a spark's, is not filtered unless it is enlarged. The error is under 1%. */
const FAINT = 0.35;

export class LightMap {
  /** Empty in a frame for which the map was not begun. */
  readonly list: DrawList;
  // Kept off the GPU: drawing a canvas this small is faster than uploading it and reading it back.
  readonly #brush = newBrush(SIDE, SIDE, { willReadFrequently: true });
  readonly #lamp = newBrush(LAMP_SIDE, LAMP_SIDE, { willReadFrequently: true });
  readonly #bitmap = new Bitmap(this.#brush.canvas, 'map');
  readonly #baked = new WeakMap<Stamp, HTMLCanvasElement>();
  readonly #camera: Camera;
  /** The map's pixels for each cell, along the axis that has more. */
  #density = 1;

  constructor(camera: Camera, blend: 'normal' | 'add') {
    this.#camera = camera;
    this.list = new DrawList(blend);
  }

  /** Begins a frame by filling the map with the ambient light. */
  begin(projection: Projection, ambient: string): void {
    const brush = this.#brush;
    const [across, down] = [SIDE / projection.width, SIDE / projection.height];
    this.#density = projection.scale * Math.max(across, down);
    brush.resetTransform();
    brush.globalCompositeOperation = 'source-over';
    brush.globalAlpha = 1;
    brush.fillStyle = ambient;
    brush.fillRect(0, 0, SIDE, SIDE);
    brush.setTransform(
      projection.scale * across,
      0,
      0,
      projection.scale * down,
      projection.x * across,
      projection.y * down,
    );
    // Unlike additive blending, the screen blend mode never clips, so overlapping lights keep their colours for longer.
    brush.globalCompositeOperation = 'screen';
    this.list.add(this.#bitmap, projection.width / 2, projection.height / 2, 1 / across, 1 / down);
  }

  shine(colour: string, x: number, y: number, radius: number, strength: number): void {
    this.put(pool(colour), x, y, radius, strength);
  }

  /** Like `shine`, but hedges throw shadows. */
  cast(
    grid: Grid,
    colour: string,
    x: number,
    y: number,
    radius: number,
    strength: number,
    shape = pool,
  ): void {
    if (!this.#camera.sees(x, y, radius)) return;
    const lamp = this.#lamp;
    const scale = LAMP_SIDE / (2 * radius);
    lamp.setTransform(scale, 0, 0, scale, LAMP_SIDE / 2, LAMP_SIDE / 2);
    lamp.globalCompositeOperation = 'copy';
    lamp.globalAlpha = 1;
    lamp.drawImage(this.#image(shape(colour)), -radius, -radius, 2 * radius, 2 * radius);
    lamp.globalCompositeOperation = 'destination-out';
    lamp.globalAlpha = SHADE;
    lamp.beginPath();
    outlineShadows(lamp, grid, { x, y }, radius);
    lamp.fill();
    this.#add(lamp.canvas, x, y, radius, radius, strength);
  }

  put(stamp: Stamp, x: number, y: number, radius: number, strength: number, radiusY = radius): void {
    if (strength >= 0.01 && this.#camera.sees(x, y, radius))
      this.#add(this.#image(stamp), x, y, radius, radiusY, strength);
  }

  /** Lays a dark colour over all the light that has been cast outside some circles. */
  smotherOutside(circles: readonly Circle[], colour: string, depth: number): void {
    const brush = this.#brush;
    const { x, y, width, height } = this.#camera;
    const view = [x - width, y - height, 2 * width, 2 * height] as const;
    brush.save();
    for (const circle of circles) {
      brush.beginPath();
      brush.rect(...view);
      brush.moveTo(circle.x + circle.radius, circle.y);
      brush.arc(circle.x, circle.y, circle.radius, 0, TURN);
      brush.clip('evenodd');
    }
    brush.globalCompositeOperation = 'source-over';
    brush.globalAlpha = depth;
    brush.fillStyle = colour;
    brush.fillRect(...view);
    brush.restore();
  }

  #image(stamp: Stamp): HTMLCanvasElement {
    let image = this.#baked.get(stamp);
    if (!image) {
      image = bake(stamp, stamp.pixels ?? SIDE);
      this.#baked.set(stamp, image);
    }
    return image;
  }

  #add(
    image: HTMLCanvasElement,
    x: number,
    y: number,
    radius: number,
    radiusY: number,
    strength: number,
  ): void {
    this.#brush.imageSmoothingEnabled = strength > FAINT || 2 * radiusY * this.#density > image.height;
    this.#brush.globalAlpha = Math.min(strength, 1);
    this.#brush.drawImage(image, x - radius, y - radiusY, 2 * radius, 2 * radiusY);
  }

  destroy(): void {
    this.#bitmap.free();
  }
}
