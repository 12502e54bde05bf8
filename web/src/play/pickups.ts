// Own pickups are shown at once, as claims that the server then confirms or lets lapse.

import { SETTLE_STEPS } from '../../../shared/motion/motion.ts';
import type { Spark } from '../../../shared/protocol/protocol.ts';
import type { Lying } from './sparks.ts';
import { distance, type Point } from './steps.ts';

export class Pickups {
  /** By spark id. A lapsed claim stays while its spark is in reach, so that the spark does not flicker. */
  readonly #claims = new Map<number, { step: number; value: number; lapsed: boolean }>();

  /** The worth of all that is claimed and not yet confirmed. */
  get value(): number {
    let sum = 0;
    for (const claim of this.#claims.values()) if (!claim.lapsed) sum += claim.value;
    return sum;
  }

  has(id: number): boolean {
    return this.#claims.get(id)?.lapsed === false;
  }

  /** Claims and returns what a lantern at `at` gathers in `step`. */
  claim(step: number, at: Point, reach: number, lying: ReadonlyMap<number, Lying>): Spark[] {
    const gathered = [];
    for (const { spark, fromX, fromY, since } of lying.values()) {
      const claim = this.#claims.get(spark.id);
      const inReach = distance(at, spark) <= reach;
      if (claim?.lapsed && !inReach) this.#claims.delete(spark.id);
      if (claim || !inReach) continue;
      if ((fromX !== 0 || fromY !== 0) && step < since + SETTLE_STEPS) continue;
      this.#claims.set(spark.id, { step, value: spark.value, lapsed: false });
      gathered.push(spark);
    }
    return gathered;
  }

  /**
   * Drops the claims on sparks that are gone, and marks as lapsed those whose step the server has run
   * without confirming them.
   */
  settle(applied: number, lying: ReadonlyMap<number, Lying>): void {
    for (const [id, claim] of this.#claims) {
      if (!lying.has(id)) this.#claims.delete(id);
      else if (applied >= claim.step) claim.lapsed = true;
    }
  }
}
