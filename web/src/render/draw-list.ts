// What a frame comes down to, and all that a surface knows of it: lists of bitmaps, each with a place on the canvas.

export type Blend = 'normal' | 'add' | 'multiply';

/**
 * `sharp` has edges. `soft` has none, so it needs no filtering unless it is enlarged.
 * `map` is a light map: it is small, is painted again for every frame, and is stretched over the whole canvas.
 */
export type BitmapKind = 'sharp' | 'soft' | 'map';

export class Bitmap {
  readonly canvas: HTMLCanvasElement;
  readonly width: number;
  readonly height: number;
  readonly kind: BitmapKind;
  /** Set by a surface that keeps a copy of its own. */
  onFree: (() => void) | null = null;

  constructor(canvas: HTMLCanvasElement, kind: BitmapKind) {
    this.canvas = canvas;
    this.width = canvas.width;
    this.height = canvas.height;
    this.kind = kind;
  }

  free(): void {
    this.onFree?.();
    this.onFree = null;
    // Safari caps the memory of all canvases, and is slow to collect those that were only dropped.
    this.canvas.width = 0;
  }
}

/** `x` and `y` are the bitmap's centre, in the canvas's pixels. */
export interface Placement {
  bitmap: Bitmap;
  x: number;
  y: number;
  scaleX: number;
  scaleY: number;
  alpha: number;
  rotation: number;
}

/** Bitmaps to draw in order, with one blend mode. The placements are reused from frame to frame. */
export class DrawList {
  readonly blend: Blend;
  length = 0;
  readonly #placements: Placement[] = [];

  constructor(blend: Blend) {
    this.blend = blend;
  }

  at(index: number): Placement | undefined {
    return index < this.length ? this.#placements[index] : undefined;
  }

  add(bitmap: Bitmap, x: number, y: number, scaleX: number, scaleY: number, alpha = 1, rotation = 0): void {
    const placement = this.#placements[this.length++];
    if (!placement) {
      this.#placements.push({ bitmap, x, y, scaleX, scaleY, alpha, rotation });
      return;
    }
    placement.bitmap = bitmap;
    placement.x = x;
    placement.y = y;
    placement.scaleX = scaleX;
    placement.scaleY = scaleY;
    placement.alpha = alpha;
    placement.rotation = rotation;
  }

  /** Begins a frame. Placements that the last one did not need are let go, with their bitmaps. */
  clear(): void {
    this.#placements.length = this.length;
    this.length = 0;
  }
}
