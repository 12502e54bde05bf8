// The own lantern's shutters, predicted as its body is: the confirmed state, plus a replay of the inputs since.

import {
  type Body,
  Buttons,
  DASH_COOLDOWN,
  HIDE_STEPS,
  type Input,
  RUSTLE_STEPS,
  type Shutters,
  Terrain,
  THROW_COOLDOWN,
  terrainAt,
} from '../../../shared/motion/motion.ts';
import { GIVEN_AWAY, stepShutters } from '../../../shared/motion/shutters.ts';
import { type Arena, Flags, type Garden, type Lantern, type Own } from '../../../shared/protocol/protocol.ts';
import { isFloodlit } from './floodlight.ts';
import type { Cover, CoverState } from './scene.ts';

export class OwnCover {
  readonly #arena: Arena;
  /** The newest predicted shutters. */
  #shutters: Shutters;
  /** The shutters after each step from `own.applied` on. */
  #path: Shutters[];
  #own: Own;
  /** As the server last said. */
  #hidden = false;
  #found = false;
  /** Whether the newest input would hide the lantern, if nothing had given it away. */
  #trying = false;
  /** The step until which a pickup shows the lantern. */
  #rustlesUntil = 0;

  constructor(arena: Arena, own: Own) {
    this.#arena = arena;
    this.#own = own;
    this.#shutters = own.shutters;
    this.#path = [own.shutters];
  }

  get closed(): boolean {
    return this.#shutters.closed;
  }

  /** Restarts from the confirmed state, and reports whether another was predicted for its step. */
  confirm(lantern: Lantern, own: Own, found: boolean): boolean {
    const expected = this.#path[own.applied - this.#own.applied] ?? own.shutters;
    this.#own = own;
    this.#hidden = (lantern.flags & Flags.Hidden) !== 0;
    this.#found = found;
    this.#shutters = own.shutters;
    this.#path = [own.shutters];
    return expected.closed !== own.shutters.closed || expected.dark !== own.shutters.dark;
  }

  /** Predicts the step in which `body` has just moved by `input`. Shutters stand still outside play. */
  step(body: Body, input: Input, inPlay: boolean, flared: boolean): void {
    const { grid, light } = this.#arena;
    if (inPlay && (light || grid.terrain?.length)) {
      const dim = (input.buttons & Buttons.Dim) !== 0 && this.#own.mayDim;
      const covered = terrainAt(grid, body.x, body.y) === Terrain.Grass;
      const acted = flared || body.throwWait === THROW_COOLDOWN || body.dashWait === DASH_COOLDOWN;
      this.#shutters = acted ? GIVEN_AWAY : stepShutters(this.#shutters, dim, covered);
      this.#trying = dim || covered;
    }
    this.#path.push(this.#shutters);
  }

  /** Notes a pickup, which shows a lantern that hides in tall grass. */
  rustle(): void {
    if (this.#shutters.dark > 0) this.#rustlesUntil = this.#step + RUSTLE_STEPS;
  }

  /** `body` is the newest predicted one. */
  read(garden: Garden, body: Body): Cover {
    const { closed, open } = this.#shutters;
    return { state: this.#state(garden, body), closed, mayDim: this.#own.mayDim, wait: open };
  }

  get #step(): number {
    return this.#own.applied + this.#path.length - 1;
  }

  #state(garden: Garden, body: Body): CoverState {
    const { dark, open } = this.#shutters;
    if (open > 0 && this.#trying) return 'givenAway';
    if (dark === 0) return 'open';
    if (isFloodlit(this.#arena, garden, body)) return 'floodlit';
    if (this.#step < this.#rustlesUntil) return 'glimpsed';
    if (dark < HIDE_STEPS) return 'fading';
    // A glimmer is not predicted. It shows as a lantern that the server should have hidden, and has not.
    const own = this.#own;
    if (!this.#hidden && own.shutters.dark === HIDE_STEPS && !isFloodlit(this.#arena, garden, own.body))
      return 'glimpsed';
    return this.#found ? 'found' : 'hidden';
  }
}
