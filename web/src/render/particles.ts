// Short-lived specks and rings, in a fixed pool: a new one takes the place of the oldest.

import type { Point } from '../play/steps.ts';
import { shock } from './art/marks.ts';
import { type Stamp, TURN } from './art/stamp.ts';
import type { Stage } from './stage.ts';

const POOL = 512;

/** Sizes are in cells, and times in seconds. */
export interface Speck {
  stamp: Stamp;
  life: number;
  size: number;
  /** Its size at the end. */
  end?: number;
  alpha?: number;
  /** How far it is flung, in a random direction; it slows as it goes. */
  fling?: number;
  /** How far it floats up. */
  rise?: number;
  /** True to point where it flies. Otherwise it tumbles by `spin` radians. */
  aligned?: boolean;
  spin?: number;
  /** True to draw it as a solid, false to draw it as a glow. */
  solid?: boolean;
  /** The colour of the light that it throws on the ground. */
  light?: string;
}

interface Particle extends Point {
  speck: Speck | null;
  age: number;
  angle: number;
  luck: number;
}

export class Particles {
  readonly #pool: Particle[] = Array.from({ length: POOL }, () => ({
    speck: null,
    x: 0,
    y: 0,
    age: 0,
    angle: 0,
    luck: 0,
  }));
  #next = 0;

  add(stage: Stage, x: number, y: number, speck: Speck): void {
    const particle = this.#pool[this.#next];
    if (!particle || !stage.camera.sees(x, y, 4)) return;
    this.#next = (this.#next + 1) % POOL;
    Object.assign(particle, {
      speck,
      x,
      y,
      age: 0,
      angle: Math.random() * TURN,
      luck: 0.4 + Math.random() * 0.6,
    });
  }

  burst(stage: Stage, { x, y }: Point, count: number, speck: Speck): void {
    for (let i = 0; i < count * stage.detail; i++) this.add(stage, x, y, speck);
  }

  /** A ring that spreads to `radius`. */
  ring(stage: Stage, { x, y }: Point, colour: string, radius: number, life = 0.45): void {
    const alpha = stage.calm ? 0.4 : 0.9;
    this.add(stage, x, y, {
      stamp: shock(colour),
      life,
      size: radius * 0.4,
      end: radius * 2.1,
      alpha,
      light: colour,
    });
  }

  draw(stage: Stage): void {
    for (const particle of this.#pool) {
      const { speck, angle, luck } = particle;
      if (!speck) continue;
      const spent = particle.age / speck.life;
      particle.age += stage.dt;
      if (spent >= 1) {
        particle.speck = null;
        continue;
      }
      const eased = 1 - (1 - spent) ** 3;
      const flung = (speck.fling ?? 0) * luck * eased;
      const x = particle.x + Math.cos(angle) * flung;
      const y = particle.y + Math.sin(angle) * flung - (speck.rise ?? 0) * luck * spent;
      const end = speck.end ?? 0;
      const size = speck.size + (end - speck.size) * (end > speck.size ? eased : spent);
      const alpha = (speck.alpha ?? 1) * (1 - spent * spent);
      const layer = speck.solid ? stage.things : stage.shine;
      if (speck.aligned) layer.put(speck.stamp, x, y, size, alpha, angle, 1.6);
      else layer.put(speck.stamp, x, y, size, alpha, speck.spin ? angle + speck.spin * spent : 0);
      if (speck.light && !stage.calm) stage.light.shine(speck.light, x, y, end * 0.9, (1 - spent) * 0.6);
    }
  }
}
