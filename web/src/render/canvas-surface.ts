// Draws on a 2D canvas. With no GPU the cost is in filtering pixels, so this filters only where it would show.

import { type Brush, newBrush } from './art/stamp.ts';
import type { Size } from './camera.ts';
import type { Blend, DrawList, Placement } from './draw-list.ts';
import type { Surface } from './surface.ts';

const OPERATIONS: Record<Blend, GlobalCompositeOperation> = {
  normal: 'source-over',
  add: 'lighter',
  multiply: 'multiply',
};
/** A soft bitmap is drawn unfiltered up to this scale. Beyond it, its pixels would show. */
const MAX_UNFILTERED_SCALE = 1.25;
/** A light map is enlarged smoothly until a pixel of it covers this many of the canvas's each way, and then unfiltered. */
const MAP_BLOCK = 3;

export class CanvasSurface implements Surface {
  readonly kind = 'canvas';
  readonly #brush = newBrush(1, 1, { alpha: false });
  readonly canvas = this.#brush.canvas;
  /** By blend mode, as a canvas that is painted twice in a frame has to be copied. */
  readonly #enlarged = new Map<Blend, Brush>();
  /** The brush's state. To set it costs a call into the browser, even when nothing changes. */
  #alpha = 1;
  #smooth = true;
  #turned = false;

  render(lists: readonly DrawList[], size: Size): void {
    const brush = this.#brush;
    resize(this.canvas, size.width, size.height);
    brush.resetTransform();
    this.#turned = false;
    brush.globalAlpha = this.#alpha = 1;
    brush.imageSmoothingEnabled = this.#smooth = true;
    // The light map covers every pixel, so clearing would be a wasted pass.
    for (const list of lists) {
      brush.globalCompositeOperation = OPERATIONS[list.blend];
      for (let i = 0, placement = list.at(0); placement; placement = list.at(++i)) {
        if (placement.bitmap.kind === 'map') this.#stretch(placement.bitmap.canvas, list.blend, size);
        else this.#draw(placement);
      }
    }
  }

  destroy(): void {
    this.canvas.remove();
    for (const { canvas } of [this.#brush, ...this.#enlarged.values()]) canvas.width = 0;
  }

  #draw({ bitmap, x, y, scaleX, scaleY, alpha, rotation }: Placement): void {
    const brush = this.#brush;
    const width = bitmap.width * scaleX;
    const height = bitmap.height * scaleY;
    const unfiltered = bitmap.kind === 'soft' && Math.max(scaleX, scaleY) <= MAX_UNFILTERED_SCALE;
    this.#prepare(alpha, !unfiltered, rotation !== 0);
    if (rotation === 0) {
      brush.drawImage(bitmap.canvas, x - width / 2, y - height / 2, width, height);
      return;
    }
    const cos = Math.cos(rotation);
    const sin = Math.sin(rotation);
    brush.setTransform(cos, sin, -sin, cos, x, y);
    brush.drawImage(bitmap.canvas, -width / 2, -height / 2, width, height);
  }

  /** In two steps, which take under half of the time of one that filters every pixel of the canvas. */
  #stretch(map: HTMLCanvasElement, blend: Blend, { width, height }: Size): void {
    const enlarged = this.#enlarged.get(blend) ?? newBrush(1, 1, { alpha: false });
    this.#enlarged.set(blend, enlarged);
    const [across, down] = [Math.ceil(width / MAP_BLOCK), Math.ceil(height / MAP_BLOCK)];
    resize(enlarged.canvas, across, down);
    enlarged.drawImage(map, 0, 0, across, down);
    this.#prepare(1, false, false);
    this.#brush.drawImage(enlarged.canvas, 0, 0, width, height);
  }

  #prepare(alpha: number, smooth: boolean, turned: boolean): void {
    const brush = this.#brush;
    if (alpha !== this.#alpha) brush.globalAlpha = this.#alpha = alpha;
    if (smooth !== this.#smooth) brush.imageSmoothingEnabled = this.#smooth = smooth;
    if (this.#turned && !turned) brush.resetTransform();
    this.#turned = turned;
  }
}

function resize(canvas: HTMLCanvasElement, width: number, height: number): void {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}
