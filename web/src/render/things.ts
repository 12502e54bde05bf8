// A mode's things, on the ground and carried, and the wisps of those whom it has put out.

import { CELL, WALK_SPEED } from '../../../shared/motion/motion.ts';
import type { Emblem, Thing } from '../../../shared/protocol/protocol.ts';
import { isWisp } from '../play/game.ts';
import type { Scene } from '../play/scene.ts';
import { paintEmblem, paintMedal, paintWisp } from './art/emblems.ts';
import { disc, dot, glow, hoop, twinkle } from './art/marks.ts';
import { boxed, variants } from './art/stamp.ts';
import { thingColour } from './emblems.ts';
import { colourOf } from './palette.ts';
import type { Particles } from './particles.ts';
import type { Stage } from './stage.ts';

const WISP_LIGHT = '#9fb4ff';

const picture = variants((emblem: Emblem, team: number) =>
  boxed(1.3, (brush) => paintEmblem(brush, emblem, team)),
);
const wisp = variants((colour: string) => boxed(1.15, (brush) => paintWisp(brush, colour)));
/** For the overlay, above a lantern's name. */
export const medal = variants((emblem: Emblem) => boxed(34, (brush) => paintMedal(brush, emblem)));

export function drawThings(stage: Stage, things: readonly Thing[], particles: Particles): void {
  for (const [index, thing] of things.entries()) {
    const [x, y, colour] = [thing.x / CELL, thing.y / CELL, thingColour(thing)];
    // A carrier's light tells who finds whom, so a thing adds none to it.
    if (!thing.carrier) stage.light.shine(colour, x, y, 3.6, 0.7);
    if (!stage.camera.sees(x, y, 2)) continue;
    const bob = stage.throb(0.5, index) * 0.07;
    const at = thing.carrier ? { x: x + 0.85, y: y - 0.15 + bob } : { x, y: y - 0.3 + bob };
    if (!thing.carrier) stage.floor.put(disc('#0c0a1c'), x, y + 0.42, 0.7, 0.36, 0, 0.22);
    stage.floor.put(hoop(colour), x, y + (thing.carrier ? 0.55 : 0.42), 1.6 + stage.throb(1) * 0.1);
    stage.glows.put(glow(colour), at.x, at.y, 2.4, 0.6 + stage.throb(1.2, index) * 0.08);
    const [size, sway] = [thing.carrier ? 0.8 : 1, stage.throb(0.7, index) * 0.08];
    stage.things.put(picture(thing.emblem, thing.team), at.x, at.y, size, 1, sway);
    if (stage.often(thing.carrier ? 14 : 6))
      particles.add(stage, at.x, at.y, {
        stamp: twinkle(colour),
        life: 0.9,
        size: 0.24,
        fling: 0.5,
        rise: 0.9,
      });
  }
}

export function drawWisps(stage: Stage, scene: Scene, particles: Particles): void {
  for (const lantern of scene.lanterns.filter(isWisp)) {
    const [x, y, colour] = [lantern.x / CELL, lantern.y / CELL, colourOf(lantern.member)];
    const own = lantern === scene.own;
    if (own) stage.light.shine(WISP_LIGHT, x, y, 5, 0.55);
    if (!stage.camera.sees(x, y, 2)) continue;
    const top = y - 0.1 + stage.throb(0.6, lantern.id) * 0.08;
    if (own) stage.floor.put(hoop('#ffffff'), x, y + 0.6, 1, 0.8);
    stage.glows.put(glow(WISP_LIGHT), x, top, 1.8, 0.35);
    stage.things.put(wisp(colour), x, top, 1, own ? 0.95 : 0.7, Math.tanh(lantern.vx / WALK_SPEED) * 0.35);
    if (stage.often(8))
      particles.add(stage, x, y + 0.3, {
        stamp: dot(WISP_LIGHT),
        life: 0.8,
        size: 0.12,
        fling: 0.3,
        alpha: 0.6,
      });
  }
}
