// A map's terrain in its theme: what is painted into the ground, what stands and moves on it, and how it answers a touch.
// This folder is a chunk of its own, which ground.ts fetches.

import {
  CELL,
  type Grid,
  isGate,
  Terrain,
  terrainAt,
  terrainOf,
  twin,
} from '../../../../shared/motion/motion.ts';
import { type Arena, Flags, Theme } from '../../../../shared/protocol/protocol.ts';
import { type Contact, Contacts } from '../../play/contacts.ts';
import type { Scene } from '../../play/scene.ts';
import { dot, glow, hoop, leaf, twinkle } from '../art/marks.ts';
import type { Plot } from '../art/paving.ts';
import { type Brush, type Stamp, variants } from '../art/stamp.ts';
import { line, scatter } from '../art/strokes.ts';
import type { Particles } from '../particles.ts';
import type { Stage } from '../stage.ts';
import { fixture, gateColour, LAMP_HEIGHT } from './fixtures.ts';
import { lamplight } from './lamplight.ts';
import { paintBlades, paintLand, WAVE } from './surfaces.ts';
import { type Look, lookOf } from './themes.ts';

const WOBBLE_SECONDS = 0.5;

// These catch the moon. They need no light, so each terrain's texture shows in the dark too.
const RIPPLE: Stamp = {
  width: 0.5,
  height: 0.16,
  paint: (b) => line(b, '#9cd4ff', 0.035, `M-.21-.02${WAVE}`),
};
const GLINT: Stamp = {
  width: 0.3,
  height: 0.3,
  paint: (b) => line(b, '#e4f8ff', 0.035, 'M-.11 .11L.11-.11'),
};
const tuft = variants(
  (theme: Theme): Stamp => ({
    width: 0.7,
    height: 0.8,
    paint: (b) => paintBlades(b, lookOf(theme), 0, 0.36, 0.6),
  }),
);

export class Landscape {
  readonly #grid: Grid;
  readonly #theme: Theme;
  readonly #look: Look;
  readonly #seed: number;
  readonly #lamplight: Stamp | null;
  readonly #contacts = new Contacts();
  /** When each toadstool was last bounced off, by its cell. */
  readonly #bounced = new Map<number, number>();

  constructor({ grid, theme = Theme.Garden }: Arena, seed: number) {
    this.#grid = grid;
    this.#theme = theme;
    this.#look = lookOf(theme);
    this.#seed = seed;
    this.#lamplight = lamplight(grid, this.#look.lamp.light);
  }

  paint(brush: Brush, plot: Plot): void {
    paintLand(brush, this.#grid, this.#look, plot, this.#seed);
  }

  draw(stage: Stage, scene: Scene, particles: Particles): void {
    if (this.#lamplight) {
      const half = this.#lamplight.width / 2;
      stage.light.put(this.#lamplight, half, half, half, 0.85 + stage.throb(0.7) * 0.02);
    }
    for (const contact of this.#contacts.since(scene)) this.#answer(stage, contact, particles);
    const { width, height } = this.#grid;
    const [from, to] = [stage.camera.at(0, 0), stage.camera.at(1, 1)];
    for (let row = Math.max(Math.floor(from.y) - 1, 0); row < Math.min(to.y + 1, height); row++) {
      for (let col = Math.max(Math.floor(from.x) - 1, 0); col < Math.min(to.x + 1, width); col++) {
        const terrain = terrainOf(this.#grid, col, row);
        if (terrain !== Terrain.Ground) this.#drawCell(stage, { terrain, col, row }, particles);
      }
    }
  }

  /** Blades in front of whoever stands in tall grass. */
  drawFront(stage: Stage, scene: Scene): void {
    for (const { x, y, flags } of scene.lanterns) {
      if (flags & Flags.Snuffed || terrainAt(this.#grid, x, y) !== Terrain.Grass) continue;
      for (const side of [-1, 0, 1]) {
        const sway = side * 0.3 + (stage.calm ? 0 : Math.sin((x + y) / 160 + side) * 0.14);
        stage.things.put(tuft(this.#theme), x / CELL + side * 0.26, y / CELL + 0.3, 0.85, 0.9, sway);
      }
    }
  }

  #drawCell(stage: Stage, { terrain, col, row }: Contact, particles: Particles): void {
    const [x, y, luck] = [col + 0.5, row + 0.5, scatter(col, row)];
    const swing = stage.throb(0.3, col * 0.9 + row * 0.6 + luck * 2);
    const stamp = fixture(terrain, this.#theme);
    if (terrain === Terrain.Water)
      stage.floor.pin(RIPPLE, x + swing * 0.07, y - 0.2 + luck * 0.12, 0.3 + swing * 0.14);
    else if (terrain === Terrain.Ice)
      stage.floor.pin(GLINT, x - 0.2 + luck * 0.4, y - 0.1, 0.3 + swing * 0.22);
    else if (terrain === Terrain.Grass)
      stage.floor.pin(tuft(this.#theme), x - 0.15 + luck * 0.3 + swing * 0.03, y, 0.24);
    if (!stamp) return;

    const since = stage.time - (this.#bounced.get(row * this.#grid.width + col) ?? -Infinity);
    if (since < WOBBLE_SECONDS && !stage.calm) {
      const squash = Math.cos(since * 28) * (1 - since / WOBBLE_SECONDS) * 0.25;
      stage.floor.put(stamp, x, y, 1 + squash, 1, 0, 1 - squash);
    } else stage.floor.pin(stamp, x, y);

    if (!isGate(terrain)) return;
    const colour = gateColour(terrain);
    stage.light.shine(colour, x, y, 1.6, 0.5);
    stage.glows.put(glow(colour), x, y, 1.7, 0.25 + stage.throb(0.6, terrain * 2) * 0.1);
    if (stage.often(4))
      particles.add(stage, x, y, { stamp: twinkle(colour), life: 1, size: 0.18, fling: 0.7, rise: 0.6 });
  }

  #answer(stage: Stage, { terrain, col, row }: Contact, particles: Particles): void {
    const { width } = this.#grid;
    const { grass, toadstool, lamp } = this.#look;
    const at = { x: col + 0.5, y: row + 0.5 };
    switch (terrain) {
      case Terrain.Water:
        particles.add(stage, at.x, at.y, { stamp: hoop('#cfeeff'), life: 0.7, size: 0.4, end: 1.5 });
        particles.burst(stage, at, 10, {
          stamp: dot('#a8dcff'),
          life: 0.5,
          size: 0.13,
          fling: 0.8,
          rise: 0.5,
        });
        break;
      case Terrain.Grass:
        particles.burst(stage, at, 3, {
          stamp: leaf(grass.blades[0]),
          life: 0.6,
          size: 0.2,
          fling: 0.5,
          rise: 0.5,
          spin: 4,
          solid: true,
        });
        break;
      case Terrain.Ice:
        particles.burst(stage, at, 3, { stamp: twinkle('#e4f8ff'), life: 0.5, size: 0.18, fling: 0.5 });
        break;
      case Terrain.Toadstool:
        this.#bounced.set(row * width + col, stage.time);
        particles.burst(stage, at, 9, {
          stamp: dot(toadstool.cap),
          life: 0.7,
          size: 0.12,
          fling: 1.1,
          rise: 0.3,
        });
        break;
      case Terrain.Lamp:
        particles.burst(stage, { x: at.x, y: at.y - LAMP_HEIGHT }, 4, {
          stamp: twinkle(lamp.light),
          life: 0.7,
          size: 0.18,
          fling: 0.6,
        });
        break;
      default: {
        const other = twin(this.#grid, row * width + col);
        for (const end of [at, { x: (other % width) + 0.5, y: Math.floor(other / width) + 0.5 }])
          particles.ring(stage, end, gateColour(terrain), 1.1);
      }
    }
  }
}
