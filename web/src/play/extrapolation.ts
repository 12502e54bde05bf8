// Extrapolation: when frames are late, others carry on as they were going. When the frames come,
// the difference between the guess and the truth fades out.

import { CELL, type Grid, hedge, land, RADIUS, WALK_SPEED } from '../../../shared/motion/motion.ts';
import { Flags } from '../../../shared/protocol/protocol.ts';
import { byId, type Moment, type Timeline } from './interpolation.ts';
import type { Velocity } from './scene.ts';
import type { Point } from './steps.ts';

/** The part of an error that is still drawn one step later. */
const FADE = 0.88;

type Mover = Point & Velocity & { id: number };

export class Extrapolation {
  readonly #timeline: Timeline;
  readonly #grid: Grid;
  readonly #lanterns = new Errors();
  readonly #moths = new Errors();
  /** What was last drawn, at which position, and the step of the newest frame at that time. */
  #last: { moment: Moment; position: number; newest: number } | null = null;

  constructor(timeline: Timeline, grid: Grid) {
    this.#timeline = timeline;
    this.#grid = grid;
  }

  /** The room at the playhead, which may be past the newest frame. */
  draw(position: number): Moment | null {
    const newest = this.#timeline.newest?.step ?? 0;
    const last = this.#last ?? { position, newest, moment: null };
    if (last.moment && last.position > last.newest && newest > last.newest) {
      const truth = this.#at(last.position, newest);
      this.#lanterns.measure(last.moment.lanterns, truth?.lanterns ?? []);
      this.#moths.measure(last.moment.moths, truth?.moths ?? []);
    }

    const moment = this.#at(position, newest);
    if (!moment) return null;
    const left = FADE ** Math.max(position - last.position, 0);
    const since = Math.min(last.position, last.newest);
    moment.lanterns = this.#lanterns.fade(
      moment.lanterns,
      left,
      (at) => this.#inHedge(at.x, at.y) || this.#timeline.jumped(at.id, since, position),
    );
    moment.moths = this.#moths.fade(moment.moths, left, () => false);
    this.#last = { moment, position, newest };
    return moment;
  }

  #at(position: number, newest: number): Moment | null {
    const moment = this.#timeline.at(position);
    const steps = position - newest;
    if (!moment || steps <= 0) return moment;
    return {
      ...moment,
      lanterns: moment.lanterns.map((lantern) =>
        lantern.flags & Flags.Snuffed ? lantern : this.#walk(lantern, steps),
      ),
      // Moths fly over hedges, and throws end in them.
      moths: moment.moths.map((moth) => ahead(moth, steps)),
      throws: moment.throws.flatMap((thrown) =>
        this.#endsInHedge(thrown, steps) ? [] : ahead(thrown, steps),
      ),
    };
  }

  /** Walks on, and slides along hedges and shores. A dash or a knock is soon over, so neither is carried on at its speed. */
  #walk<T extends Mover>(lantern: T, steps: number): T {
    const slowing = Math.min(WALK_SPEED / Math.hypot(lantern.vx, lantern.vy), 1);
    let { x, y } = lantern;
    let [vx, vy] = [lantern.vx * slowing, lantern.vy * slowing];
    for (let left = steps; left > 0; left--) {
      const part = Math.min(left, 1);
      if (!this.#onLand(x + vx * part + Math.sign(vx) * RADIUS, y)) vx = 0;
      x += vx * part;
      if (!this.#onLand(x, y + vy * part + Math.sign(vy) * RADIUS)) vy = 0;
      y += vy * part;
    }
    return { ...lantern, x, y, vx, vy };
  }

  #endsInHedge(thrown: Point & Velocity, steps: number): boolean {
    for (let step = 1; step <= steps; step++) {
      if (this.#inHedge(thrown.x + thrown.vx * step, thrown.y + thrown.vy * step)) return true;
    }
    return false;
  }

  #onLand(x: number, y: number): boolean {
    return land(this.#grid, Math.floor(x / CELL), Math.floor(y / CELL));
  }

  #inHedge(x: number, y: number): boolean {
    return hedge(this.#grid, Math.floor(x / CELL), Math.floor(y / CELL));
  }
}

function ahead<T extends Point & Velocity>(thing: T, steps: number): T {
  return { ...thing, x: thing.x + thing.vx * steps, y: thing.y + thing.vy * steps };
}

/** How far from its true path each of some things is drawn. */
class Errors {
  readonly #byId = new Map<number, Point>();

  measure(drawn: readonly Mover[], truths: readonly Mover[]): void {
    this.#byId.clear();
    for (const { id, x, y } of drawn) {
      const truth = byId(truths, id);
      if (truth) this.#byId.set(id, { x: x - truth.x, y: y - truth.y });
    }
  }

  /** Shrinks each error to the part `left`, and adds it. Where `snaps` holds for the result, the error is dropped. */
  fade<T extends Mover>(things: T[], left: number, snaps: (shifted: T) => boolean): T[] {
    if (this.#byId.size === 0) return things;
    return things.map((thing) => {
      const error = this.#byId.get(thing.id);
      if (!error) return thing;
      error.x *= left;
      error.y *= left;
      const shifted = { ...thing, x: thing.x + error.x, y: thing.y + error.y };
      if (Math.hypot(error.x, error.y) >= 1 && !snaps(shifted)) return shifted;
      this.#byId.delete(thing.id);
      return thing;
    });
  }
}
