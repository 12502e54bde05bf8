// Own throws fly from the predicted lantern at once, and the server's copies of them are not drawn.
// The server judges them against where the targets were on this screen, so both end alike.

import {
  type Flight,
  FULL_LOAD_GROWTH,
  fly,
  MOTH_REACH,
  THROW_REACH,
  THROW_STEPS,
} from '../../../shared/motion/motion.ts';
import { type Arena, Flags, ThrowKind } from '../../../shared/protocol/protocol.ts';
import { areFoes, type SceneLantern, type SceneMoth, type SceneThrow } from './scene.ts';
import { distance, type Point } from './steps.ts';

/** Above every id that the server gives a throw. */
const FIRST_KEY = 256;

export class OwnThrows {
  readonly #arena: Arena;
  /** `step` is the one that `flight` has been flown to. */
  #flying: { key: number; kind: ThrowKind; step: number; flight: Flight }[] = [];
  /** The steps of throws whose spark the server has not yet taken from the lantern. */
  #unpaid: number[] = [];

  constructor(arena: Arena) {
    this.#arena = arena;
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

  /** Flies each throw on to `position`, ends those that land or touch a foe, and returns the rest. */
  draw(
    position: number,
    own: SceneLantern,
    lanterns: readonly SceneLantern[],
    moths: readonly SceneMoth[],
  ): SceneThrow[] {
    const targets = lanterns.filter((lantern) => canHit(own, lantern));
    this.#flying = this.#flying.filter((thrown) => {
      for (; thrown.step < position; thrown.step++) {
        const { flight, kind } = thrown;
        const touches =
          targets.some((target) => this.#touches(flight, target)) ||
          (kind !== ThrowKind.Puff &&
            moths.some((moth) => moth.health > 0 && distance(flight, moth) <= MOTH_REACH));
        // It leaves the lantern before it can hit, so even a point-blank throw is seen.
        if (touches && flight.left < THROW_STEPS) return false;
        const airborne = fly(flight, this.#arena.grid);
        if (!airborne) return false;
      }
      return true;
    });
    return this.#flying.map(({ key, kind, step, flight: { x, y, vx, vy } }) => {
      const back = step - position;
      return { key, kind, owner: own.id, x: x - vx * back, y: y - vy * back, vx, vy };
    });
  }

  #touches(at: Point, target: SceneLantern): boolean {
    const load = Math.min(target.carried / this.#arena.fullLoad, 1);
    return distance(at, target) <= THROW_REACH + FULL_LOAD_GROWTH * load;
  }
}

function canHit(thrower: SceneLantern, target: SceneLantern): boolean {
  return areFoes(thrower, target) && !(target.flags & (Flags.Snuffed | Flags.Immune));
}
