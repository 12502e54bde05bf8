// Own throws fly from the predicted lantern at once, and the server's copies of them are not drawn.
// The server judges them against where the targets were on this screen, so both end alike.

import { type Flight, fly, type Grid, THROW_REACH, THROW_STEPS } from '../../../shared/motion/motion.ts';
import { ThrowKind } from '../../../shared/protocol/protocol.ts';
import type { SceneThrow } from './scene.ts';
import { distance, type Point } from './steps.ts';

/** Above every id that the server gives a throw. */
const FIRST_KEY = 256;

export class OwnThrows {
  readonly #owner: number;
  readonly #grid: Grid;
  /** `step` is the one that `flight` has been flown to. */
  #flying: { key: number; kind: ThrowKind; step: number; flight: Flight }[] = [];
  /** The steps of throws whose spark the server has not yet taken from the lantern. */
  #unpaid: number[] = [];

  constructor(owner: number, grid: Grid) {
    this.#owner = owner;
    this.#grid = grid;
  }

  /** The sparks that have been thrown, and that the newest frame still counts as carried. */
  get cost(): number {
    return this.#unpaid.length;
  }

  add(step: number, flight: Flight, kind: ThrowKind): void {
    this.#flying.push({ key: FIRST_KEY + step, kind, step: step - 1, flight });
    if (kind !== ThrowKind.Puff) this.#unpaid.push(step);
  }

  settle(applied: number): void {
    this.#unpaid = this.#unpaid.filter((step) => step > applied);
  }

  /** Flies each throw on to `position`, ends those that land or touch a target, and returns the rest. */
  draw(position: number, targets: readonly Point[]): SceneThrow[] {
    this.#flying = this.#flying.filter((thrown) => {
      for (; thrown.step < position; thrown.step++) {
        const { flight } = thrown;
        const hit = flight.left < THROW_STEPS && targets.some((at) => distance(at, flight) <= THROW_REACH);
        if (hit || !fly(flight, this.#grid)) return false;
      }
      return true;
    });
    return this.#flying.map(({ key, kind, step, flight: { x, y, vx, vy } }) => {
      const back = step - position;
      return { key, kind, owner: this.#owner, x: x - vx * back, y: y - vy * back, vx, vy };
    });
  }
}
