// Words under a place in the arena. Only those of the last frame are cached, since a countdown makes new ones without end.

import { CELL } from '../../../shared/motion/motion.ts';
import { isolate } from '../i18n/index.ts';
import type { Point } from '../play/steps.ts';
import { letteringKey, words } from './art/lettering.ts';
import type { Stamp } from './art/stamp.ts';
import type { Stage } from './stage.ts';

export class Captions {
  #earlier = new Map<string, Stamp>();
  #present = new Map<string, Stamp>();

  /** Begins a frame. */
  begin(): void {
    [this.#earlier, this.#present] = [this.#present, this.#earlier];
    this.#present.clear();
  }

  /** `at` is in motion's units. The words go below it, since a lantern's name is above, unless `side` is -1. */
  write(stage: Stage, at: Point, text: string, size: number, colour: string, side = 1): void {
    const key = `${letteringKey()} ${size} ${colour} ${text}`;
    const stamp = this.#earlier.get(key) ?? words(isolate(text), size, colour);
    this.#present.set(key, stamp);
    const { x, y } = stage.toOverlay(at.x / CELL, at.y / CELL + side * 0.55);
    stage.overlay.pin(stamp, x, y + side * 14);
  }
}
