// Moths, the rings in which they are about to bite, and their nests.

import { CELL } from '../../../shared/motion/motion.ts';
import { type MothKind, MothState, PULSE_STEPS } from '../../../shared/protocol/protocol.ts';
import type { Scene, SceneMoth } from '../play/scene.ts';
import { words } from './art/lettering.ts';
import { disc, dot, glow } from './art/marks.ts';
import { MOTH_COLOURS, paintNest, paintThorax, paintWings } from './art/moth.ts';
import { boxed, TURN, variants } from './art/stamp.ts';
import { easing } from './camera.ts';
import { type Circle, dashes } from './lines.ts';
import { drawMeter } from './meter.ts';
import { DANGER } from './palette.ts';
import type { Particles } from './particles.ts';
import type { Stage } from './stage.ts';

/** By `MothKind`: wingspan in cells, and wingbeats a second. */
const SPANS = [1.1, 1.35, 2.1] as const;
const BEATS = [6, 4, 2] as const;

const wings = variants((kind: MothKind) => boxed(SPANS[kind], (brush) => paintWings(brush, kind)));
const thorax = variants((kind: MothKind, angry: boolean) =>
  boxed(SPANS[kind], (brush) => paintThorax(brush, kind, angry), 0.36),
);
const nest = variants((kind: MothKind, awake: boolean) =>
  boxed(1.3, (brush) => paintNest(brush, kind, awake)),
);
const snore = variants(() => words('z', 13, '#aab4dc'));

/** A ring that fills from its centre, and is full when the pulse falls. */
export function drawThreat(stage: Stage, scene: Scene, circle: Circle, colour: string): void {
  const { x, y, radius } = circle;
  if (!stage.camera.sees(x, y, radius)) return;
  const due = (scene.elapsed % PULSE_STEPS) / PULSE_STEPS;
  stage.light.shine(colour, x, y, radius * 1.7, 0.2 + due * 0.3);
  stage.floor.put(disc(colour), x, y, radius * 2 * due, 0.14 + due * 0.16);
  dashes(stage.floor, { colour, width: 0.06, alpha: 0.55 + due * 0.45 }, circle, stage.time * 0.5);
}

export function drawNests(stage: Stage, scene: Scene): void {
  for (const { kind, awake, ...at } of scene.garden.nests) {
    const [x, y] = [at.x / CELL, at.y / CELL];
    const breath = Math.sin(stage.time * (awake ? 5 : 1.4) + x) * 0.03;
    stage.floor.put(nest(kind, awake), x, y - 0.15, 1 - breath, 1, 0, 1 + breath);
    if (awake) {
      stage.light.shine('#b04cc8', x, y, 2.4, 0.5);
      stage.glows.put(glow(DANGER), x, y - 0.1, 1.1, 0.35);
      continue;
    }
    for (const lag of [0, 0.5]) {
      const share = (stage.time * 0.4 + lag) % 1;
      const spot = stage.toOverlay(x + 0.3 + share * 0.3, y - 0.6 - share * 0.5);
      stage.overlay.put(snore(), spot.x, spot.y, 0.6 + share * 0.4, Math.sin(share * Math.PI) * 0.8);
    }
  }
}

export class Moths {
  /** The way each faces, which turns smoothly. */
  readonly #headings = new Map<number, number>();

  draw(stage: Stage, scene: Scene, particles: Particles): void {
    for (const id of this.#headings.keys()) {
      if (!scene.moths.some((moth) => moth.id === id)) this.#headings.delete(id);
    }
    for (const moth of scene.moths) {
      const [x, y] = [moth.x / CELL, moth.y / CELL];
      if (moth.ring > 0) drawThreat(stage, scene, { x, y, radius: moth.ring / CELL }, DANGER);
      const heading = this.#turn(stage, moth) + TURN / 4;
      if (!stage.camera.sees(x, y, 2)) continue;
      const span = SPANS[moth.kind];
      const flying = moth.state !== MothState.Idle;
      const beat = Math.sin(stage.time * (flying && !stage.calm ? BEATS[moth.kind] : 0.5) * TURN + moth.id);
      const spread = flying ? 0.76 + beat * 0.24 : 0.66 + beat * 0.06;
      const up = y - (flying ? 0.12 + Math.sin(stage.time * 4 + moth.id) * 0.06 : 0);
      stage.light.shine(MOTH_COLOURS[moth.kind], x, y, span * 1.3, 0.25);
      stage.floor.put(
        disc('#0c0a1c'),
        x,
        y + span * (flying ? 0.42 : 0.12),
        span * spread * 0.7,
        0.3,
        0,
        span * 0.24,
      );
      // A beaten moth lies faded until the pulse takes it.
      stage.things.put(wings(moth.kind), x, up, spread, moth.health > 0 ? 1 : 0.45, heading, 1);
      stage.things.put(thorax(moth.kind, moth.state === MothState.Chase), x, up, 1, 1, heading);
      if (moth.health > 0 && moth.health < 100)
        drawMeter(stage, stage.toOverlay(x, y - span * 0.55 - 0.15), moth.health / 100, DANGER);
      if (flying && stage.often(5)) {
        particles.add(stage, x, y, {
          stamp: dot(MOTH_COLOURS[moth.kind]),
          life: 0.9,
          size: 0.08,
          fling: span / 2,
          rise: -0.5,
          alpha: 0.7,
        });
      }
    }
  }

  #turn(stage: Stage, { id, vx, vy }: SceneMoth): number {
    let heading = this.#headings.get(id) ?? Math.atan2(vy, vx);
    if (Math.hypot(vx, vy) > 2) {
      const gap = Math.atan2(vy, vx) - heading;
      heading += Math.atan2(Math.sin(gap), Math.cos(gap)) * easing(stage.dt, 0.12);
    }
    this.#headings.set(id, heading);
    return heading;
  }
}
