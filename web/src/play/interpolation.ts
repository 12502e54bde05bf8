// Interpolation: the room as it was at the playhead, blended from the frames on either side.

import { MAX_SPEED, MAX_WIND } from '../../../shared/motion/motion.ts';
import {
  Flags,
  type Frame,
  type Garden,
  type Lantern,
  RoleState,
} from '../../../shared/protocol/protocol.ts';
import type { Scene, SceneThrow, Velocity } from './scene.ts';
import { blend, clamp, distance, type Point } from './steps.ts';

/** How many steps of the past are kept. It bounds what piles up while nothing is drawn. */
export const HISTORY = 90;

/** The most that anything travels in a step. A longer move is a teleport, and is not blended. */
const FASTEST = Math.SQRT2 * (MAX_SPEED + MAX_WIND);

export type Moment = Pick<Scene, 'garden' | 'phase' | 'wait' | 'elapsed' | 'left' | 'throws' | 'moths'> & {
  lanterns: (Lantern & Velocity)[];
};

interface Kept {
  frame: Frame;
  garden: Garden;
}

export class Timeline {
  readonly #kept: Kept[] = [];

  get newest(): Frame | undefined {
    return this.#kept.at(-1)?.frame;
  }

  add(frame: Frame, garden: Garden): void {
    this.#kept.push({ frame, garden });
    while ((this.#kept[1]?.frame.step ?? frame.step) < frame.step - HISTORY) this.#kept.shift();
  }

  /** Whether a lantern's drawn position has jumped after step `from`, up to step `to`. */
  jumped(id: number, from: number, to: number): boolean {
    return this.#kept.some(({ frame: b, garden }, index) => {
      const a = this.#kept[index - 1]?.frame;
      if (!a || b.step <= from || b.step > to) return false;
      const lantern = byId(a.lanterns, id);
      return !lantern || !joins(lantern, sequel(lantern, b, garden), b.step - a.step);
    });
  }

  /**
   * Positions are blended. All else is the earlier frame's, and so changes together with its events.
   * From the newest frame on, things are where it has them, with the velocity at which they came there.
   */
  at(position: number): Moment | null {
    const index = Math.max(
      this.#kept.findLastIndex(({ frame }) => frame.step <= position),
      0,
    );
    const kept = this.#kept[index];
    if (!kept) return null;
    const a = kept.frame;
    const b = this.#kept[index + 1]?.frame;
    const before = this.#kept[index - 1]?.frame;
    if (!b) return arriving(before ?? a, kept);
    const span = Math.max(b.step - a.step, 1);
    const part = clamp((position - a.step) / span, 0, 1);
    const count = (key: 'wait' | 'elapsed' | 'left') =>
      a.phase === b.phase ? a[key] + (b[key] - a[key]) * part : a[key];
    return {
      garden: kept.garden,
      phase: a.phase,
      wait: count('wait'),
      elapsed: count('elapsed'),
      left: count('left'),
      lanterns: a.lanterns.map((lantern) => ({
        ...lantern,
        ...travel(lantern, sequel(lantern, b, kept.garden), span, part),
      })),
      moths: a.moths.map((moth) => ({ ...moth, ...travel(moth, byId(b.moths, moth.id), span, part) })),
      throws: [...flying(a, b, span, part), ...ending(before, a, b, part * span)],
    };
  }
}

export function byId<T extends { id: number }>(things: readonly T[], id: number): T | undefined {
  return things.find((thing) => thing.id === id);
}

/** The newest frame, with the velocities from the frame before it. */
function arriving(before: Frame, { frame, garden }: Kept): Moment {
  const span = Math.max(frame.step - before.step, 1);
  const velocity = (from: Point | undefined, to: Point | undefined): Velocity => {
    const { vx, vy } = from ? travel(from, to, span, 1) : { vx: 0, vy: 0 };
    return { vx, vy };
  };
  const { phase, wait, elapsed, left } = frame;
  return {
    garden,
    phase,
    wait,
    elapsed,
    left,
    lanterns: frame.lanterns.map((lantern) => {
      const from = byId(before.lanterns, lantern.id);
      return { ...lantern, ...velocity(from, from && sequel(from, frame, garden)) };
    }),
    moths: frame.moths.map((moth) => ({ ...moth, ...velocity(byId(before.moths, moth.id), moth) })),
    throws: flying(before, frame, span, 1),
  };
}

/** A lantern in the next frame, unless it gets there by a jump, however short. Of the snuffed, only a wisp travels. */
function sequel(lantern: Lantern, next: Frame, { roles = [] }: Garden): Lantern | undefined {
  const jumps = lantern.flags & Flags.Snuffed && byId(roles, lantern.id)?.state !== RoleState.Wisp;
  return jumps ? undefined : byId(next.lanterns, lantern.id);
}

/** Whether something can have travelled between two points. */
function joins(from: Point, to: Point | undefined, span: number): to is Point {
  return to !== undefined && distance(from, to) <= FASTEST * span;
}

function travel(from: Point, to: Point | undefined, span: number, part: number): Point & Velocity {
  if (!joins(from, to, span)) return { x: from.x, y: from.y, vx: 0, vy: 0 };
  return { ...blend(from, to, part), vx: (to.x - from.x) / span, vy: (to.y - from.y) / span };
}

/** The throws of the later frame. One that is new there sets out from its owner. */
function flying(a: Frame, b: Frame, span: number, part: number): SceneThrow[] {
  return b.throws.map((to) => {
    const from = byId(a.throws, to.id) ?? byId(a.lanterns, to.owner) ?? to;
    return { key: to.id, owner: to.owner, kind: to.kind, ...travel(from, to, span, part) };
  });
}

/** A throw that the later frame lacks ended somewhere between the two, so it flies on for half the way. */
function ending(before: Frame | undefined, a: Frame, b: Frame, steps: number): SceneThrow[] {
  if (!before || steps > (b.step - a.step) / 2) return [];
  const span = a.step - before.step;
  return a.throws.flatMap((last) => {
    const from = byId(before.throws, last.id);
    if (!from || byId(b.throws, last.id)) return [];
    return {
      key: last.id,
      owner: last.owner,
      kind: last.kind,
      ...travel(from, last, span, 1 + steps / span),
    };
  });
}
