// The size of the element that the game fills, and how many pixels to give it.

import type { Size } from './camera.ts';
import type { Level } from './quality.ts';

export class Viewport {
  /** In CSS pixels, as is the corner that a notch leaves free. */
  width = 0;
  height = 0;
  left = 0;
  top = 0;
  /** Script can learn the safe area only from an element that is padded by it. */
  readonly #probe = document.createElement('div');
  readonly #observer = new ResizeObserver(() => this.#measure());

  constructor(host: HTMLElement) {
    if (getComputedStyle(host).position === 'static') host.style.position = 'relative';
    Object.assign(this.#probe.style, {
      position: 'absolute',
      inset: '0',
      visibility: 'hidden',
      padding: 'env(safe-area-inset-top) 0 0 env(safe-area-inset-left)',
    });
    host.append(this.#probe);
    this.#observer.observe(this.#probe);
    this.#measure();
  }

  /** CSS pixels for each of the overlay's: its text is a little smaller on a phone, and larger on a big screen. */
  get zoom(): number {
    return Math.min(Math.max(Math.sqrt((this.width * this.height) / (1280 * 720)), 0.86), 1.15);
  }

  /** The pixel ratio is read afresh, since moving to another screen changes it and resizes nothing. */
  canvasSize({ pixels, sharpness }: Level): Size {
    const ratio = Math.min(devicePixelRatio * sharpness, Math.sqrt(pixels / (this.width * this.height)));
    return { width: Math.round(this.width * ratio), height: Math.round(this.height * ratio) };
  }

  destroy(): void {
    this.#observer.disconnect();
    this.#probe.remove();
  }

  #measure(): void {
    const style = getComputedStyle(this.#probe);
    this.width = this.#probe.offsetWidth;
    this.height = this.#probe.offsetHeight;
    this.left = Number.parseFloat(style.paddingLeft) || 0;
    this.top = Number.parseFloat(style.paddingTop) || 0;
  }
}
