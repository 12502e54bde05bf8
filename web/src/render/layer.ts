// Drawing is immediate: each frame puts stamps on layers, from scratch. Behind that, a layer reuses
// its sprites and a projection keeps the textures, so a frame allocates next to nothing.

import { CanvasSource, Container, Sprite, Texture } from 'pixi.js';
import { bake, type Stamp } from './art/stamp.ts';

/** A texture that has not been drawn for this many frames is freed. */
const KEEP_FRAMES = 600;

interface Baked {
  texture: Texture;
  /** Its pixels for each unit. */
  density: number;
  usedAt: number;
}

export function textureOf(canvas: HTMLCanvasElement): Texture {
  return new Texture({ source: new CanvasSource({ resource: canvas }) });
}

/** Maps a layer's units to the canvas's pixels, and owns the textures baked for that scale. */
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
      baked = { texture: textureOf(bake(stamp, density)), density, usedAt: 0 };
      this.#baked.set(stamp, baked);
    }
    baked.usedAt = this.#frame;
    return baked;
  }

  /** Frees the textures that were last used before a frame, or all. */
  forget(before = Infinity): void {
    for (const [stamp, { texture, usedAt }] of this.#baked) {
      if (usedAt >= before) continue;
      const canvas: HTMLCanvasElement = texture.source.resource;
      texture.destroy(true);
      // Safari caps the memory of all canvases, and is slow to collect those that were only dropped.
      canvas.width = 0;
      this.#baked.delete(stamp);
    }
  }
}

export class Layer {
  readonly container: Container<Sprite>;
  readonly projection: Projection;
  #used = 0;

  constructor(projection: Projection, blendMode: 'normal' | 'add' = 'normal') {
    this.projection = projection;
    this.container = new Container({ blendMode });
  }

  put(stamp: Stamp, x: number, y: number, scale = 1, alpha = 1, rotation = 0, scaleY = scale): Sprite | null {
    const { projection } = this;
    const px = x * projection.scale + projection.x;
    const py = y * projection.scale + projection.y;
    const reach =
      (Math.max(stamp.width * scale, stamp.height * scaleY) * projection.scale) / (rotation ? Math.SQRT2 : 2);
    const outside =
      px < -reach || py < -reach || px > projection.width + reach || py > projection.height + reach;
    if (outside || alpha < 0.01) return null;
    const { texture, density } = projection.baked(stamp);
    const sprite =
      this.container.children[this.#used++] ?? this.container.addChild(new Sprite({ anchor: 0.5 }));
    sprite.texture = texture;
    sprite.visible = true;
    sprite.alpha = Math.min(alpha, 1);
    sprite.rotation = rotation;
    sprite.position.set(px, py);
    sprite.scale.set((scale * projection.scale) / density, (scaleY * projection.scale) / density);
    return sprite;
  }

  /** Puts a stamp on whole pixels, which keeps text sharp and is the canvas renderer's fastest path. */
  pin(stamp: Stamp, x: number, y: number, alpha = 1): void {
    const sprite = this.put(stamp, x, y, 1, alpha);
    sprite?.position.set(Math.round(sprite.x), Math.round(sprite.y));
  }

  /** Ends a frame: hides the sprites that it did not need. */
  finish(): void {
    const sprites = this.container.children;
    for (let sprite = sprites[this.#used]; sprite?.visible; sprite = sprites[++this.#used]) {
      sprite.visible = false;
      sprite.texture = Texture.EMPTY;
    }
    this.#used = 0;
  }
}
