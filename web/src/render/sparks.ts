// Sparks and charms: lying, spilling in an arc, and flying to whoever has gathered them. And throws.

import { CELL, SETTLE_STEPS } from '../../../shared/motion/motion.ts';
import { Charm, type Spark, ThrowKind } from '../../../shared/protocol/protocol.ts';
import type { Scene, SceneSpark } from '../play/scene.ts';
import type { Point } from '../play/steps.ts';
import { bubble, disc, dot, glow, streak, twinkle } from './art/marks.ts';
import { boxed, variants } from './art/stamp.ts';
import { paintCharm, paintSpark } from './art/treasures.ts';
import type { LanternAnimation } from './lanterns.ts';
import { charmColour, SPARK } from './palette.ts';
import type { Particles } from './particles.ts';
import type { Stage } from './stage.ts';

/** From this value on a spark is drawn as a golden star. */
const GOLDEN = 5;
const GATHER_SECONDS = 0.18;
const HALO = '#ff9f38';

export const spark = variants((golden: boolean) =>
  boxed(golden ? 0.52 : 0.36, (brush) => paintSpark(brush, golden)),
);
const charm = variants((kind: Charm) => boxed(0.66, (brush) => paintCharm(brush, kind)));

/** A spark with its halo, in one stamp. A shared screen shows every spark of the arena, and each is small there. */
const distantSpark = variants((golden: boolean) =>
  boxed(golden ? 1.3 : 0.8, (brush) => {
    brush.save();
    brush.globalAlpha = 0.8;
    brush.scale(2, 2);
    glow(HALO).paint(brush);
    brush.restore();
    brush.scale(0.56, 0.56);
    paintSpark(brush, golden);
  }),
);

function drawSpark(
  stage: Stage,
  { id, value, charm: kind }: Spark,
  x: number,
  y: number,
  size: number,
): void {
  const shimmer = stage.throb(0.45 + (id % 7) * 0.05, id);
  if (kind !== Charm.None) {
    stage.light.shine(charmColour(kind), x, y, 1.8, 0.6);
    stage.glows.put(glow(charmColour(kind)), x, y, 1.7 * size, 0.7 + shimmer * 0.15);
    stage.things.put(charm(kind), x, y + Math.sin(stage.time * 3 + id) * 0.06, size);
    return;
  }
  const golden = value >= GOLDEN;
  const rich = size * (golden ? Math.min(0.9 + value * 0.02, 1.5) : 0.85 + value * 0.15);
  stage.light.shine(HALO, x, y, golden ? 1.7 : 1, golden ? 0.6 : 0.3);
  stage.glows.put(glow(HALO), x, y, (golden ? 1.2 : 0.8) * rich, 0.66 + shimmer * 0.12);
  stage.things.put(
    spark(golden),
    x,
    y,
    rich * (0.9 + shimmer * 0.1),
    1,
    golden ? Math.sin(stage.time * 2 + id) * 0.25 : 0,
  );
  if (value > 1 && !golden) stage.things.put(spark(false), x, y, rich * 0.65, 1, Math.PI / 4);
}

/** Where a spilled spark is, in cells, `share` of the way through its arc. */
function along({ x, y, fromX, fromY }: SceneSpark, share: number): Point {
  const left = (1 - share) ** 2;
  return { x: (x + fromX * left) / CELL, y: (y + fromY * left) / CELL - Math.sin(share * Math.PI) * 0.7 };
}

export class Sparks {
  #gathered: { spark: Spark; by: LanternAnimation; since: number }[] = [];
  /** Where each throw was first and last seen. */
  readonly #flights = new Map<number, { from: Point; at: Point; colour: string }>();
  readonly #particles: Particles;

  constructor(particles: Particles) {
    this.#particles = particles;
  }

  gather(stage: Stage, spark: Spark, by: LanternAnimation): void {
    this.#gathered.push({ spark, by, since: stage.time });
  }

  draw(stage: Stage, scene: Scene): void {
    for (const lying of scene.sparks) {
      const [x, y] = [lying.x / CELL, lying.y / CELL];
      if (!stage.camera.sees(x, y, 2)) continue;
      const share = Math.min(Math.max(lying.age / SETTLE_STEPS, 0), 1);
      if (share === 1 && stage.afar && lying.charm === Charm.None)
        stage.things.pin(distantSpark(lying.value >= GOLDEN), x, y);
      else if (share === 1) drawSpark(stage, lying, x, y, 1);
      else if (lying.fromX === 0 && lying.fromY === 0)
        drawSpark(stage, lying, x, y, share + Math.sin(share * Math.PI) * 0.6);
      else {
        const [head, tail] = [along(lying, share), along(lying, Math.max(0, share - 0.25))];
        drawTail(stage, SPARK, tail, head, 0.16);
        stage.floor.put(
          disc('#0c0a1c'),
          head.x,
          y + (lying.fromY / CELL) * (1 - share) ** 2 + 0.15,
          0.25,
          0.3,
          0,
          0.1,
        );
        drawSpark(stage, lying, head.x, head.y, 1.15);
      }
    }
    this.#gathered = this.#gathered.filter(({ since }) => stage.time - since < GATHER_SECONDS);
    for (const { spark, by, since } of this.#gathered) {
      const share = (stage.time - since) / GATHER_SECONDS;
      const [x, y] = [spark.x / CELL, spark.y / CELL];
      drawSpark(
        stage,
        spark,
        x + (by.x - x) * share,
        y + (by.y - y) * share - Math.sin(share * Math.PI) * 0.35,
        1.3 - share * 0.7,
      );
    }
  }

  drawThrows(stage: Stage, scene: Scene, animations: ReadonlyMap<number, LanternAnimation>): void {
    for (const [key, { at, colour }] of this.#flights) {
      if (scene.throws.some((flying) => flying.key === key)) continue;
      this.#particles.burst(stage, at, 5, { stamp: twinkle(colour), life: 0.3, size: 0.25, fling: 0.6 });
      this.#flights.delete(key);
    }
    for (const { key, kind, owner, x, y, vx, vy } of scene.throws) {
      const at = { x: x / CELL, y: y / CELL };
      const colour =
        [animations.get(owner)?.colour, '#c9d4f5', charmColour(Charm.Ember), charmColour(Charm.Frost)][
          kind
        ] ?? SPARK;
      const from = this.#flights.get(key)?.from ?? at;
      this.#flights.set(key, { from, at, colour });
      const length = Math.min(Math.hypot(at.x - from.x, at.y - from.y), 1.9) / (Math.hypot(vx, vy) || 1);
      const tail = { x: at.x - vx * length, y: at.y - vy * length };
      if (kind === ThrowKind.Puff) {
        drawTail(stage, '#56608a', tail, at, 0.3);
        stage.things.put(bubble(colour), at.x, at.y, 0.46);
        continue;
      }
      drawTail(stage, colour, tail, at, 0.3);
      stage.light.shine(colour, at.x, at.y, 2.2, 0.6);
      stage.shine.put(glow(colour), at.x, at.y, 1.15);
      stage.shine.put(dot('#ffffff'), at.x, at.y, 0.22);
      stage.shine.put(twinkle('#ffffff'), at.x, at.y, 0.55, 1, stage.time * 12);
      if (stage.often(36))
        this.#particles.add(stage, at.x, at.y, {
          stamp: twinkle(colour),
          life: 0.45,
          size: 0.24,
          fling: 0.35,
        });
    }
  }
}

function drawTail(stage: Stage, colour: string, tail: Point, head: Point, width: number): void {
  const [dx, dy] = [head.x - tail.x, head.y - tail.y];
  stage.shine.put(
    streak(colour),
    tail.x + dx / 2,
    tail.y + dy / 2,
    Math.hypot(dx, dy),
    0.9,
    Math.atan2(dy, dx),
    width,
  );
}
