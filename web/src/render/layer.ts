// Drawing is immediate: each frame puts stamps on layers, from scratch. Behind that, a layer reuses
// its placements and a projection keeps the bitmaps, so a frame allocates next to nothing.

import { bake, type Stamp } from './art/stamp.ts';
import { Bitmap, type Blend, DrawList } from './draw-list.ts';

/** A bitmap that has not been drawn for this many frames is freed. */
const KEEP_FRAMES = 600;

interface Baked {
  bitmap: Bitmap;
  /** Its pixels for each unit. */
  density: number;
  usedAt: number;
}

/** Maps a layer's units to the canvas's pixels, and owns the bitmaps baked for that scale. */
export class Projection {
  scale = 1;
  /** Where the origin falls on the canvas, and the canvas's size, in pixels. */
  x = 0;
  y = 0;
  width = 0;
  height = 0;
  #baked = new Map<Stamp, Baked>();
  #frame = 0;
  readonly #keepFrames: number;

  constructor(keepFrames = KEEP_FRAMES) {
    this.#keepFrames = keepFrames;
  }

  /** Begins a frame. */
  focus(scale: number, x: number, y: number, width: number, height: number): void {
    if (scale !== this.scale) this.forget();
    else {
      this.#frame++;
      if (this.#frame % 30 === 0) this.forget(this.#frame - this.#keepFrames);
    }
    Object.assign(this, { scale, x, y, width, height });
  }

  has(stamp: Stamp): boolean {
    return this.#baked.has(stamp);
  }

  baked(stamp: Stamp): Baked {
    let baked = this.#baked.get(stamp);
    if (!baked) {
      const density = stamp.pixels ? stamp.pixels / stamp.width : this.scale;
      const bitmap = new Bitmap(bake(stamp, density), stamp.soft ? 'soft' : 'sharp');
      baked = { bitmap, density, usedAt: 0 };
      this.#baked.set(stamp, baked);
    }
    baked.usedAt = this.#frame;
    return baked;
  }

  /** Frees the bitmaps that were last used before a frame, or all. */
  forget(before = Infinity): void {
    for (const [stamp, { bitmap, usedAt }] of this.#baked) {
      if (usedAt >= before) continue;
      bitmap.free();
      this.#baked.delete(stamp);
    }
  }
}

export class Layer {
  readonly list: DrawList;
  readonly projection: Projection;

  constructor(projection: Projection, blend: Blend = 'normal') {
    this.projection = projection;
    this.list = new DrawList(blend);
  }

  put(stamp: Stamp, x: number, y: number, scale = 1, alpha = 1, rotation = 0, scaleY = scale): void {
    const { projection } = this;
    const px = x * projection.scale + projection.x;
    const py = y * projection.scale + projection.y;
    const reach =
      (Math.max(stamp.width * scale, stamp.height * scaleY) * projection.scale) / (rotation ? Math.SQRT2 : 2);
    const outside =
      px < -reach || py < -reach || px > projection.width + reach || py > projection.height + reach;
    if (outside || alpha < 0.01) return;
    const { bitmap, density } = projection.baked(stamp);
    const zoom = projection.scale / density;
    this.list.add(bitmap, px, py, scale * zoom, scaleY * zoom, Math.min(alpha, 1), rotation);
  }

  /** Puts a stamp on whole pixels, which keeps text sharp and is the canvas renderer's fastest path. */
  pin(stamp: Stamp, x: number, y: number, alpha = 1): void {
    const { list } = this;
    const at = list.length;
    this.put(stamp, x, y, 1, alpha);
    const placement = list.at(at);
    if (!placement) return;
    placement.x = Math.round(placement.x);
    placement.y = Math.round(placement.y);
  }
}
