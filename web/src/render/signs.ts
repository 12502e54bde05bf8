// What house rules put up in the arena: a ring and a label, on a place or on a lantern.

import { CELL } from '../../../shared/motion/motion.ts';
import { Flags, type Sign } from '../../../shared/protocol/protocol.ts';
import { signLabel } from '../i18n/server.ts';
import type { Scene, SceneLantern } from '../play/scene.ts';
import type { Point } from '../play/steps.ts';
import { bubble } from './art/marks.ts';
import { boxed } from './art/stamp.ts';
import { edged } from './art/strokes.ts';
import { Captions } from './captions.ts';
import { drawArrow } from './guides.ts';
import { dashes } from './lines.ts';
import { GOLD, INK } from './palette.ts';
import type { Stage } from './stage.ts';

const FLAG = boxed(20, (brush) => edged(brush, GOLD, INK, 0.15, 'M-.6 .85V-.8H.8L.4-.3L.8 .2H-.3V.85Z'));

export class Signs {
  readonly #captions = new Captions();

  drawRings(stage: Stage, scene: Scene, signs: readonly Sign[]): void {
    for (const sign of signs) {
      const at = placeOf(sign, scene);
      if (!at || !sign.radius) continue;
      const circle = { x: at.x / CELL, y: at.y / CELL, radius: sign.radius / CELL };
      if (!stage.camera.sees(circle.x, circle.y, circle.radius + 2)) continue;
      stage.light.shine(GOLD, circle.x, circle.y, circle.radius + 1.5, 0.4);
      stage.floor.put(bubble(GOLD), circle.x, circle.y, circle.radius * 2.14, 0.3 + stage.throb(1) * 0.08);
      dashes(
        stage.floor,
        { colour: GOLD, width: 0.09, alpha: 0.95 },
        circle,
        stage.calm ? 0 : stage.time * 0.3,
      );
    }
  }

  drawLabels(stage: Stage, scene: Scene, signs: readonly Sign[], followed: SceneLantern | undefined): void {
    this.#captions.begin();
    for (const sign of signs) {
      const at = placeOf(sign, scene);
      if (!at || !sign.label) continue;
      if (followed) drawArrow(stage, at, GOLD, FLAG, 0.9);
      this.#captions.write(stage, at, signLabel(sign), 18, GOLD);
    }
  }
}

function placeOf(sign: Sign, scene: Scene): Point | undefined {
  if (!sign.lantern) return sign;
  return scene.lanterns.find(({ id, flags }) => id === sign.lantern && !(flags & Flags.Snuffed));
}
