// The size of the element that the game fills, and how many pixels to give it.

import type { Size } from './camera.ts';
import type { Level } from './quality.ts';

export class Viewport {
  /** In CSS pixels. */
  width = 0;
  height = 0;
  readonly #host: HTMLElement;

  constructor(host: HTMLElement) {
    if (getComputedStyle(host).position === 'static') host.style.position = 'relative';
    this.#host = host;
    new ResizeObserver(() => this.#measure()).observe(host);
    this.#measure();
  }

  /** CSS pixels for each of the overlay's: its text is a little smaller on a phone, and larger on a big screen. */
  get zoom(): number {
    return Math.min(Math.max(Math.sqrt((this.width * this.height) / (1280 * 720)), 0.86), 1.15);
  }

  /** The same for a shared screen, whose text takes the same share of any screen. */
  get zoomAfar(): number {
    return Math.max(Math.sqrt((this.width * this.height) / (1280 * 720)) * 1.08, 0.86);
  }

  /** The pixel ratio is read afresh, since moving to another screen changes it and resizes nothing. */
  canvasSize({ pixels, sharpness }: Level): Size {
    const ratio = Math.min(devicePixelRatio * sharpness, Math.sqrt(pixels / (this.width * this.height)));
    return { width: Math.round(this.width * ratio), height: Math.round(this.height * ratio) };
  }

  #measure(): void {
    this.width = this.#host.offsetWidth;
    this.height = this.#host.offsetHeight;
  }
}
