// The light map: a small picture of how much light falls where, which is stretched over the ground
// and multiplies it. It is a plain canvas, so that both renderers show the very same light.

import { Sprite, type Texture } from 'pixi.js';
import { pool } from './art/marks.ts';
import { bake, newBrush, type Stamp } from './art/stamp.ts';
import type { Camera } from './camera.ts';
import { type Lens, textureOf } from './layer.ts';

const SIDE = 128;

export class LightMap {
  readonly sprite: Sprite;
  // Kept off the GPU: a canvas this small is drawn sooner than it could be handed over and fetched back.
  readonly #brush = newBrush(SIDE, SIDE, { willReadFrequently: true });
  readonly #texture: Texture = textureOf(this.#brush.canvas);
  readonly #baked = new Map<Stamp, HTMLCanvasElement>();
  readonly #camera: Camera;

  constructor(camera: Camera) {
    this.#camera = camera;
    this.sprite = new Sprite({ texture: this.#texture, blendMode: 'multiply' });
  }

  /** Begins a frame with the light that is everywhere. */
  begin(lens: Lens, ambient: string): void {
    const brush = this.#brush;
    const [across, down] = [SIDE / lens.width, SIDE / lens.height];
    brush.resetTransform();
    brush.globalCompositeOperation = 'source-over';
    brush.globalAlpha = 1;
    brush.fillStyle = ambient;
    brush.fillRect(0, 0, SIDE, SIDE);
    brush.setTransform(lens.scale * across, 0, 0, lens.scale * down, lens.x * across, lens.y * down);
    // Unlike adding, screening never clips, so a crowd's lights keep their colours for longer.
    brush.globalCompositeOperation = 'screen';
    this.sprite.scale.set(1 / across, 1 / down);
  }

  shine(colour: string, x: number, y: number, radius: number, strength: number): void {
    this.put(pool(colour), x, y, radius, strength);
  }

  put(stamp: Stamp, x: number, y: number, radius: number, strength: number, radiusY = radius): void {
    if (strength < 0.01 || !this.#camera.sees(x, y, radius)) return;
    let image = this.#baked.get(stamp);
    if (!image) {
      image = bake(stamp, stamp.pixels ?? SIDE);
      this.#baked.set(stamp, image);
    }
    this.#brush.globalAlpha = Math.min(strength, 1);
    this.#brush.drawImage(image, x - radius, y - radiusY, 2 * radius, 2 * radiusY);
  }

  finish(): void {
    this.#texture.source.update();
  }

  destroy(): void {
    this.#texture.destroy(true);
  }
}
