// Beacons: the ring that counts down to the move, the place announced next, and the stream of a banking lantern.

import { CELL } from '../../../shared/motion/motion.ts';
import { type Beacon, Flags } from '../../../shared/protocol/protocol.ts';
import { isMoving, type Scene } from '../play/scene.ts';
import type { Point } from '../play/steps.ts';
import { bubble, glow, twinkle } from './art/marks.ts';
import { boxed } from './art/stamp.ts';
import { paintCrystal, paintPlinth } from './art/treasures.ts';
import { arc, dashes } from './lines.ts';
import { BEACON, GOLD } from './palette.ts';
import type { Particles } from './particles.ts';
import { spark } from './sparks.ts';
import type { Stage } from './stage.ts';

const CRYSTAL = boxed(1.25, paintCrystal, 0.55);
const PLINTH = boxed(1.05, paintPlinth);
/** How high the crystal floats. */
const HOVER = 0.72;
const STREAM = 7;

export function nearestBeacon(scene: Scene, { x, y }: Point): Beacon | undefined {
  const distance = (beacon: Beacon) => Math.hypot(beacon.x - x, beacon.y - y);
  return [...scene.garden.beacons].sort((a, b) => distance(a) - distance(b))[0];
}

export function drawBeacons(stage: Stage, scene: Scene, particles: Particles): void {
  const radius = scene.arena.beaconRadius / CELL;
  for (const beacon of scene.garden.beacons) {
    const [x, y] = [beacon.x / CELL, beacon.y / CELL];
    if (isMoving(beacon)) drawNextPlace(stage, beacon.nextX / CELL, beacon.nextY / CELL, radius);
    stage.light.shine('#5fd8ff', x, y, radius + 3.6, 0.85);
    if (!stage.camera.sees(x, y, radius + 1)) continue;
    const left = (beacon.until - scene.elapsed) / Math.max(beacon.until - beacon.since, 1);
    const circle = { x, y, radius };
    stage.light.put(bubble(BEACON), x, y, radius * 1.1, 0.8);
    dashes(stage.floor, { colour: BEACON, width: 0.035, alpha: 0.55 }, circle, 0);
    arc(stage.floor, { colour: isMoving(beacon) ? '#ffffff' : BEACON, width: 0.085 }, circle, left);
    stage.floor.put(PLINTH, x, y);
    const top = y - HOVER + Math.sin(stage.time * 2) * 0.07;
    stage.glows.put(glow('#4cc8ff'), x, top, 2.4, 0.7 + stage.throb(0.5) * 0.1);
    stage.things.put(CRYSTAL, x, top, 0.92 + Math.sin(stage.time * 1.3) * 0.08, 1, 0, 1);
    if (stage.often(9)) {
      const [angle, out] = [Math.random() * 7, Math.sqrt(Math.random()) * radius];
      particles.add(stage, x + Math.cos(angle) * out, y + Math.sin(angle) * out, {
        stamp: twinkle(BEACON),
        life: 1.4,
        size: 0.2,
        rise: 1.2,
      });
    }
  }
}

function drawNextPlace(stage: Stage, x: number, y: number, radius: number): void {
  const beat = stage.throb(1);
  stage.light.shine('#5fd8ff', x, y, radius + 1, 0.3 + beat * 0.08);
  dashes(stage.floor, { colour: BEACON, width: 0.06, alpha: 0.7 }, { x, y, radius }, stage.time * 0.4);
  stage.glows.put(CRYSTAL, x, y - 0.2, 0.85, 0.3 + beat * 0.1);
}

export function drawBanking(stage: Stage, scene: Scene): void {
  for (const lantern of scene.lanterns) {
    const beacon = lantern.flags & Flags.Banking ? nearestBeacon(scene, lantern) : undefined;
    if (!beacon) continue;
    const [x, y] = [lantern.x / CELL, lantern.y / CELL];
    const [dx, dy] = [beacon.x / CELL - x, beacon.y / CELL - HOVER - y];
    stage.shine.put(glow(GOLD), x + dx, y + dy, 1.3, 0.3);
    for (let i = 0; i < STREAM; i += stage.afar ? 3 : 1) {
      const share = (stage.time * 1.8 + i / STREAM) % 1;
      const bow = Math.sin(share * Math.PI);
      const [atX, atY] = [
        x + dx * share + bow * Math.sin(i * 2.4) * 0.3,
        y + dy * share - bow * (0.7 + (i % 3) * 0.15),
      ];
      stage.shine.put(glow(GOLD), atX, atY, 0.5, 0.45);
      stage.things.put(spark(false), atX, atY, 0.6 + bow * 0.5, 1, share * 3);
    }
  }
}
