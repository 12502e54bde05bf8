// Prediction and reconciliation: the own lantern is the server's confirmed body, plus a replay of
// the inputs that the server has not applied yet.

import { type Body, CELL, type Grid, isGate, move, terrainAt } from '../../../shared/motion/motion.ts';
import type { Own } from '../../../shared/protocol/protocol.ts';
import type { InputRing } from './inputs.ts';
import type { Velocity } from './scene.ts';
import { blend, clamp, type Point } from './steps.ts';

/** The part of an error that is still drawn one step later. */
const FADE = 0.85;
/** An error longer than the hardest knock is a teleport, and is not faded. */
const TELEPORT = 3 * CELL;

/** What the lantern did in a step that has been predicted for the first time. */
export interface Stride {
  step: number;
  body: Body;
  threw: boolean;
  dashed: boolean;
}

export class Prediction {
  /** The newest predicted body. */
  body: Body;
  /** The last step that the server has confirmed. */
  applied: number;

  readonly #grid: Grid;
  readonly #inputs: InputRing;
  /** The body after each step from `applied` on. Only the first is certain. */
  #path: Body[];
  /** The step that was last drawn, and how far from its path the lantern was drawn. */
  #drawn: number;
  #error: Point = { x: 0, y: 0 };

  constructor(grid: Grid, inputs: InputRing, own: Own) {
    this.#grid = grid;
    this.#inputs = inputs;
    this.body = own.body;
    this.applied = this.#drawn = own.applied;
    this.#path = [own.body];
  }

  /** The newest predicted step. */
  get step(): number {
    return this.applied + this.#path.length - 1;
  }

  /** The body after each predicted step. */
  get unconfirmed(): readonly Body[] {
    return this.#path.slice(1);
  }

  /** Predicts one step more. */
  stride(): Stride {
    const step = this.step + 1;
    const body = { ...this.body };
    const threw = move(body, this.#grid, step, this.#inputs.at(step));
    const dashed = body.dashWait > this.body.dashWait;
    this.body = body;
    this.#path.push(body);
    return { step, body, threw, dashed };
  }

  /** Restarts from a confirmed body and replays the rest. It reports whether that was a correction. */
  reconcile(own: Own): boolean {
    const { step, body: present } = this;
    const expected = this.#path[own.applied - this.applied];
    const before = this.#pathAt(this.#drawn);

    this.applied = own.applied;
    this.body = own.body;
    this.#path = [own.body];
    while (this.step < step) this.stride();

    // The server is past all that was predicted, as while the tab is hidden: nothing was wrong.
    if (!expected) return false;
    // The present counts too: an announcement that comes too late changes only steps after `applied`.
    if (sameMotion(expected, own.body) && sameMotion(present, this.body)) return false;

    const after = this.#pathAt(this.#drawn);
    const error = { x: this.#error.x + before.x - after.x, y: this.#error.y + before.y - after.y };
    this.#error = Math.hypot(error.x, error.y) > TELEPORT ? { x: 0, y: 0 } : error;
    return true;
  }

  /** Where to draw the lantern at a step with a fraction: on its path, plus what is left of the error. */
  draw(position: number): Point & Velocity {
    const left = FADE ** Math.max(position - this.#drawn, 0);
    this.#error = { x: this.#error.x * left, y: this.#error.y * left };
    this.#drawn = position;
    const on = this.#pathAt(position);
    return { ...on, x: on.x + this.#error.x, y: on.y + this.#error.y };
  }

  #pathAt(position: number): Point & Velocity {
    const along = clamp(position - this.applied, 0, this.#path.length - 1);
    const index = Math.ceil(along);
    const to = this.#path[index] ?? this.body;
    const from = this.#path[index - 1] ?? to;
    // A step through a gate is a jump, and the way between its ends is not drawn.
    if (Math.hypot(to.x - from.x, to.y - from.y) > CELL / 2 && isGate(terrainAt(this.#grid, to.x, to.y))) {
      return { x: to.x, y: to.y, vx: to.vx, vy: to.vy };
    }
    return { ...blend(to, from, index - along), vx: to.x - from.x, vy: to.y - from.y };
  }
}

const MOTION = ['x', 'y', 'vx', 'vy', 'facing', 'dash', 'dashWait', 'throwWait'] as const;
const PACE = ['speed', 'windX', 'windY', 'barred'] as const;

/** Compares two bodies, except for the fields that announce later steps: a change there is not a prediction error. */
function sameMotion(a: Body, b: Body): boolean {
  return MOTION.every((key) => a[key] === b[key]) && PACE.every((key) => a.pace[key] === b.pace[key]);
}
