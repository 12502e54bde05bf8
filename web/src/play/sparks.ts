// The sparks on the ground. The set is kept exactly as of the newest frame, from a rare snapshot and
// each frame's changes, and is drawn as it was at the playhead.

import type { Frame, Snapshot, Spark } from '../../../shared/protocol/protocol.ts';
import { HISTORY } from './interpolation.ts';
import type { SceneSpark } from './scene.ts';

export interface Lying {
  spark: Spark;
  fromX: number;
  fromY: number;
  /** The step of the frame that brought it, or -Infinity if only a snapshot did. */
  since: number;
}

export class Sparks {
  #lying = new Map<number, Lying>();
  /** Taken in frames that the playhead may not have reached. */
  #leaving: (Lying & { until: number })[] = [];

  get lying(): ReadonlyMap<number, Lying> {
    return this.#lying;
  }

  /**
   * Applies a frame, and the snapshot that came with it, if any. `onTaken` is told of each spark that
   * went, and answers whether to go on drawing it until the playhead gets there.
   */
  apply(frame: Frame, snapshot: Snapshot | undefined, onTaken: (spark: Spark, by: number) => boolean): void {
    this.#leaving = this.#leaving.filter(({ until }) => until >= frame.step - HISTORY);
    for (const appeared of frame.appeared) {
      const grown = this.#lying.get(appeared.spark.id);
      if (grown) grown.spark = appeared.spark;
      else this.#lying.set(appeared.spark.id, { ...appeared, since: frame.step });
    }
    for (const { spark: id, by } of frame.taken) {
      const taken = this.#lying.get(id);
      this.#lying.delete(id);
      if (!taken) continue;
      const stillDrawn = onTaken(taken.spark, by);
      if (stillDrawn) this.#leaving.push({ ...taken, until: frame.step });
    }
    // The snapshot includes the frame's changes. It is applied last, so that those changes still get their animations and
    // sounds.
    if (snapshot) this.#replace(snapshot);
  }

  /** The sparks to draw at the playhead, without those that `isHidden` names. */
  at(playhead: number, isHidden: (id: number) => boolean): SceneSpark[] {
    const leaving = this.#leaving.filter(({ until }) => until > playhead);
    const drawn: SceneSpark[] = [];
    for (const { spark, fromX, fromY, since } of [...this.#lying.values(), ...leaving]) {
      if (since > playhead || isHidden(spark.id)) continue;
      // Field by field: spreading hundreds of sparks costs more than all the rest of a scene.
      const { id, x, y, value, charm } = spark;
      drawn.push({ id, x, y, value, charm, fromX, fromY, age: playhead - since });
    }
    return drawn;
  }

  #replace(snapshot: Snapshot): void {
    const known = this.#lying;
    this.#lying = new Map();
    for (const spark of snapshot.sparks) {
      this.#lying.set(spark.id, { fromX: 0, fromY: 0, since: -Infinity, ...known.get(spark.id), spark });
    }
  }
}
