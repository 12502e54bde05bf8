// What covers the whole garden: the night's colour, the weather, the pulse and the golden end of a round.

import { CELL, DIRECTIONS } from '../../../shared/motion/motion.ts';
import { Phase, PULSE_STEPS, Weather } from '../../../shared/protocol/protocol.ts';
import { isGoldenHour } from '../play/game.ts';
import type { Scene } from '../play/scene.ts';
import type { Point } from '../play/steps.ts';
import { dot, glow, hoop, leaf, pool, swell, thread } from './art/marks.ts';
import { boxed, TURN, variants } from './art/stamp.ts';
import { edged, faded, radial, scatter } from './art/strokes.ts';
import { BOLT } from './art/treasures.ts';
import { easing } from './camera.ts';
import { segment } from './lines.ts';
import { drawThreat } from './moths.ts';
import { DANGER, GOLD, INK, mix } from './palette.ts';
import type { Stage } from './stage.ts';

/** By `Weather`: the ambient light. */
const NIGHTS = ['#242e5e', '#24345e', '#262c48', '#1f3262', '#20214c'] as const;
const GOLDEN_NIGHT = '#52305e';
/** In a round with the rules of light, the night is this much nearer to black. */
const DARKER = 0.45;
const LIGHTNING = '#fff3a0';
const STRIKE_SECONDS = 0.4;

const WARNING = boxed(0.9, (brush) => edged(brush, LIGHTNING, INK, 0.1, BOLT));
const rim = variants((colour: string) => ({
  ...boxed(1, (brush) => {
    brush.fillStyle = radial(
      brush,
      0,
      0,
      1.42,
      ...[0, 0, 0, 0.12, 0.5, 1].map((alpha) => faded(colour, alpha)),
    );
    brush.fillRect(-1, -1, 2, 2);
  }),
  pixels: 64,
}));

/** Calls `draw` for specks that drift by (dx, dy) and wrap around the view. They need no memory. */
function drift(
  stage: Stage,
  count: number,
  dx: number,
  dy: number,
  draw: (x: number, y: number, luck: number) => void,
): void {
  const { camera } = stage;
  const wrap = (at: number, centre: number, view: number) => {
    const span = view + 6;
    return at - Math.round((at - centre) / span) * span;
  };
  for (let i = 0; i < count * stage.detail; i++) {
    const luck = scatter(i, count);
    const pace = 0.7 + luck * 0.6;
    const x = wrap(scatter(i, count, 1) * 97 + dx * pace, camera.x, camera.width);
    draw(x, wrap(scatter(i, count, 2) * 97 + dy * pace, camera.y, camera.height), luck);
  }
}

export class Sky {
  /** By `Weather`: how far each has set in, from 0 to 1. */
  readonly #shares = NIGHTS.map(() => 0);
  #golden = 0;
  #pain = 0;
  #strikes: (Point & { at: number })[] = [];

  /** The share of its usual distance that a lantern's light carries. */
  get reach(): number {
    return 1 - this.#share(Weather.Fog) * 0.4;
  }

  /** Eases towards the scene's weather, and returns the colour of the night. */
  update(stage: Stage, scene: Scene): string {
    const slow = easing(stage.dt, 0.7);
    let night: string = NIGHTS[Weather.Clear];
    for (const [weather, colour] of NIGHTS.entries()) {
      const goal = weather === scene.garden.weather ? 1 : weather === scene.garden.coming ? 0.15 : 0;
      this.#shares[weather] = this.#share(weather) + (goal - this.#share(weather)) * slow;
      night = mix(night, colour, this.#share(weather));
    }
    this.#golden += (Number(isGoldenHour(scene)) - this.#golden) * slow;
    this.#pain -= this.#pain * easing(stage.dt, 0.3);
    this.#strikes = this.#strikes.filter(({ at }) => stage.time - at < STRIKE_SECONDS);
    const since = stage.time - (this.#strikes.at(-1)?.at ?? -Infinity);
    const flash = stage.calm ? 0 : Math.max(0, 1 - since / STRIKE_SECONDS) * 0.55;
    night = mix(night, GOLDEN_NIGHT, this.#golden * 0.75);
    // A projector in a lit room loses the darkest shades.
    const darker = stage.afar ? 0 : DARKER;
    return mix(scene.arena.light ? mix(night, '#000008', darker) : night, '#d8e0ff', flash);
  }

  strike(stage: Stage, { x, y }: Point): void {
    this.#strikes.push({ x, y, at: stage.time });
  }

  /** Reddens the edges of the screen for a moment. */
  hurt(stage: Stage): void {
    if (!stage.calm) this.#pain = 1;
  }

  draw(stage: Stage, scene: Scene): void {
    const { camera, time } = stage;
    const edges = (colour: string, strength: number) =>
      stage.light.put(
        rim(colour),
        camera.x,
        camera.y,
        camera.width / 2 + 0.3,
        strength,
        camera.height / 2 + 0.3,
      );
    edges('#ffa42e', this.#golden * (0.75 + stage.throb(1) * 0.2));
    edges(DANGER, this.#pain);
    if (scene.phase === Phase.Play) drawPulse(stage, scene);
    drift(stage, 22, Math.sin(time * 0.2) * 2, -time * 0.12, (x, y, luck) => {
      const blink = Math.sin(time * (0.6 + luck) + luck * 40);
      stage.shine.put(glow('#b8ffb0'), x + Math.sin(time + luck * 20) * 0.3, y, 0.2, blink * 0.6);
    });
    if (this.#golden > 0.02) {
      drift(stage, 60, 0, -time * 0.9, (x, y, luck) =>
        stage.shine.put(
          dot(GOLD),
          x + Math.sin(time + luck * 20) * 0.2,
          y,
          0.04 + luck * 0.05,
          this.#golden * 0.7,
        ),
      );
    }
    drawWind(stage, this.#share(Weather.Wind), (scene.garden.wind / DIRECTIONS) * TURN);
    drawFog(stage, this.#share(Weather.Fog));
    drawRain(stage, this.#share(Weather.Rain), 0.12);
    drawRain(stage, this.#share(Weather.Storm) * 0.7, 0.5);
    for (const mark of scene.garden.marks) {
      const [x, y] = [mark.x / CELL, mark.y / CELL];
      drawThreat(stage, scene, { x, y, radius: mark.radius / CELL }, LIGHTNING);
      stage.floor.put(WARNING, x, y, 1 + stage.throb(2) * 0.08);
    }
    for (const strike of this.#strikes) drawBolt(stage, strike, 1 - (time - strike.at) / STRIKE_SECONDS);
  }

  #share(weather: number): number {
    return this.#shares[weather] ?? 0;
  }
}

/** The pulse: a wave of light that runs out from each beacon, and a ring from the player's feet. */
function drawPulse(stage: Stage, { elapsed, garden, own }: Scene): void {
  const spent = (elapsed % PULSE_STEPS) / PULSE_STEPS;
  for (const { x, y } of stage.calm ? [] : garden.beacons) {
    stage.light.put(swell('#6f8cff'), x / CELL, y / CELL, 1.5 + spent * 22, (1 - spent) ** 2 * 0.3);
  }
  if (!own || spent > 0.35) return;
  const share = spent / 0.35;
  const size = 1.2 + (1 - (1 - share) ** 2) * 2;
  stage.floor.put(hoop('#ffffff'), own.x / CELL, own.y / CELL + 0.55, size, (1 - share) * 0.45);
}

function drawWind(stage: Stage, share: number, angle: number): void {
  if (share < 0.02) return;
  const { time } = stage;
  const [dx, dy] = [Math.cos(angle) * time, Math.sin(angle) * time];
  const pace = stage.calm ? 0.3 : 1;
  drift(stage, 34, dx * 13 * pace, dy * 13 * pace, (x, y, luck) =>
    stage.shine.put(thread('#b8d4ff'), x, y, 1.6 + luck * 2, share * 0.4, angle, 1),
  );
  drift(stage, 30, dx * 6 * pace, dy * 6 * pace, (x, y, luck) => {
    const flutter = time * 4 + luck * 30;
    stage.things.put(
      leaf(luck < 0.7 ? '#5fb57c' : '#e8a0c4'),
      x,
      y + Math.sin(flutter) * 0.2,
      0.26,
      share * 0.9,
      flutter,
    );
  });
}

function drawFog(stage: Stage, share: number): void {
  if (share < 0.02) return;
  stage.mist.begin(stage.floor.projection, mix('#000000', '#1c2232', share));
  drift(stage, 40, stage.time * 0.4, 0, (x, y, luck) =>
    stage.mist.put(pool('#8794b8'), x, y, 2.4 + luck * 1.4, share * 0.24, 0.9 + luck * 0.7),
  );
}

function drawRain(stage: Stage, share: number, slant: number): void {
  if (share < 0.02) return;
  const { time, camera } = stage;
  const fall = time * (stage.calm ? 4 : 15);
  drift(stage, 170, -fall * slant, fall, (x, y, luck) =>
    stage.shine.put(thread('#8fb4f0'), x, y, 0.6 + luck * 0.4, share * 0.6, Math.atan2(1, -slant), 0.9),
  );
  for (let i = 0; i < 26 * stage.detail; i++) {
    const clock = time * 1.6 + scatter(i, 0);
    const [drop, spent] = [Math.floor(clock), clock % 1];
    const near = (salt: number, centre: number, view: number) => {
      const at = scatter(i, drop, salt) * 97;
      return at - Math.round((at - centre) / view) * view;
    };
    const size = 0.15 + spent * 0.5;
    stage.floor.put(
      hoop('#8fb4f0'),
      near(1, camera.x, camera.width),
      near(2, camera.y, camera.height),
      size,
      (1 - spent) * share,
    );
  }
}

function drawBolt(stage: Stage, strike: Point & { at: number }, left: number): void {
  const alpha = stage.calm ? left * 0.4 : left * 1.5;
  let from: Point = strike;
  for (let i = 1; i <= 14; i++) {
    const to = {
      x: strike.x + (scatter(i, Math.floor(strike.at * 60)) - 0.5) * 1.3 + i * 0.12,
      y: strike.y - i * 0.9,
    };
    segment(stage.shine, { colour: '#6a78ff', width: 0.34, alpha: alpha * 0.4 }, from, to);
    segment(stage.shine, { colour: '#ffffff', width: 0.1, alpha }, from, to);
    from = to;
  }
}
