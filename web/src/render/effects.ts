// The visual effects of each scene event: bursts, rings, numbers, faces and a little shake.

import { CELL } from '../../../shared/motion/motion.ts';
import { Charm, type Event, EventKind } from '../../../shared/protocol/protocol.ts';
import { formatNumber, isolate, t } from '../i18n/index.ts';
import { CHARMS } from '../play/charms.gen.ts';
import { byId } from '../play/interpolation.ts';
import type { Scene, SceneEvent } from '../play/scene.ts';
import type { Point } from '../play/steps.ts';
import { dot, FLAME, glow, leaf, pool, thread, twinkle } from './art/marks.ts';
import { MOTH_COLOURS } from './art/moth.ts';
import { boxed, variants } from './art/stamp.ts';
import { fill } from './art/strokes.ts';
import { easing } from './camera.ts';
import { inCrowd } from './crowding.ts';
import type { Labels } from './labels.ts';
import type { Lanterns } from './lanterns.ts';
import { BEACON, charmColour, colourOf, DANGER, GOLD, SPARK, shapeOf } from './palette.ts';
import type { Particles } from './particles.ts';
import type { Sky } from './sky.ts';
import type { Sparks } from './sparks.ts';
import type { Stage } from './stage.ts';

/** Others' smaller deposits get no number, or a busy beacon would vanish under them. */
const NOTABLE = 5;
const FIRE = '#ff8a3d';
const WHITE = '#ffffff';

/** A player's shape, in the player's colour. */
const footprint = variants((colour: string, shape: string) =>
  boxed(0.6, (brush) => fill(brush, colour, shape)),
);

/** Such as +3 and −3. A hyphen is too short to be seen over the arena. */
function signed(amount: number): string {
  return formatNumber(amount, { signDisplay: 'always' }).replace('-', '−');
}

/** What effects act on. */
export interface Cast {
  lanterns: Lanterns;
  sparks: Sparks;
  particles: Particles;
  labels: Labels;
  sky: Sky;
}

export class Effects {
  readonly #cast: Cast;
  /** How far the world shakes, in cells. */
  #shake = 0;

  constructor(cast: Cast) {
    this.#cast = cast;
  }

  jolt(stage: Stage): Point {
    this.#shake -= this.#shake * easing(stage.dt, 0.1);
    return { x: stage.throb(13) * this.#shake, y: stage.throb(17, 1) * this.#shake };
  }

  answer(stage: Stage, scene: Scene, sceneEvent: SceneEvent): void {
    const { lanterns, sparks, particles, labels } = this.#cast;
    if (sceneEvent.is === 'event') this.#answerEvent(stage, scene, sceneEvent.event);
    if (sceneEvent.is === 'event' || sceneEvent.is === 'pulse') return;
    const animation = lanterns.animations.get(sceneEvent.who);
    if (!animation) return;
    if (sceneEvent.is === 'gathered') {
      const { spark } = sceneEvent;
      sparks.gather(stage, spark, animation);
      animation.pop = Math.max(animation.pop, 0.7);
      const at = { x: spark.x / CELL, y: spark.y / CELL };
      particles.burst(stage, at, spark.value > 1 ? 9 : 3, {
        stamp: twinkle(SPARK),
        life: 0.4,
        size: 0.2,
        fling: 0.7,
      });
      if (spark.value > 1 && sceneEvent.who === scene.own?.id)
        labels.float(stage, animation, signed(spark.value), GOLD, 17);
      return;
    }
    lanterns.react(stage, sceneEvent.who, 'fierce', 0.3);
    if (sceneEvent.is === 'dashed') particles.ring(stage, animation, animation.colour, 0.8, 0.3);
  }

  #answerEvent(stage: Stage, scene: Scene, { kind, who, whom, amount, x, y }: Event): void {
    const { lanterns, particles, labels, sky } = this.#cast;
    const place = { x: x / CELL, y: y / CELL };
    // A lantern is drawn a little before or after where the server had it, and the effect belongs on the drawing.
    const actor = lanterns.animations.get(who) ?? { ...place, colour: WHITE };
    const victim = lanterns.animations.get(whom) ?? { ...place, colour: WHITE };
    const own = scene.own?.id;
    const worthTelling = () => who === own || whom === own || !inCrowd(stage, scene);
    const shards = (at: Point, colour: string, count: number, fling: number) =>
      particles.burst(stage, at, count, {
        stamp: thread(colour),
        life: 0.38,
        size: 0.75,
        fling,
        aligned: true,
      });
    // These particles are round, so that they are not mistaken for sparks.
    const glitter = (at: Point, colour: string, count: number, fling: number) =>
      particles.burst(stage, at, count, {
        stamp: dot(colour),
        life: 0.9,
        size: 0.14,
        fling,
        rise: 0.8,
      });
    const wound = (shake: number, colour: string) => {
      lanterns.react(stage, whom, 'hurt');
      if (amount > 0 && worthTelling()) labels.float(stage, victim, signed(-amount), colour, 24);
      if (whom !== own) return;
      this.#shakeBy(shake);
      sky.hurt(stage);
    };

    switch (kind) {
      case EventKind.Hit:
        wound(0.16, whom === own ? DANGER : WHITE);
        shards(victim, WHITE, 10, 1.6);
        particles.ring(stage, victim, actor.colour, 1.2, 0.3);
        lanterns.react(stage, who, 'happy', 0.7);
        if (who === own) this.#shakeBy(0.05);
        break;
      case EventKind.Pushed:
        lanterns.react(stage, whom, 'worried');
        particles.ring(stage, victim, '#9fb0e0', 0.9, 0.3);
        break;
      case EventKind.Snuffed:
        wound(0.3, DANGER);
        shards(victim, victim.colour, 18, 2.8);
        particles.ring(stage, victim, victim.colour, 2.4, 0.6);
        particles.burst(stage, victim, 9, {
          stamp: pool('#8a86a8'),
          life: 1.5,
          size: 0.5,
          end: 1.3,
          fling: 0.6,
          rise: 1.5,
          alpha: 0.5,
          solid: true,
        });
        particles.burst(stage, victim, 10, {
          stamp: leaf(victim.colour),
          life: 1.1,
          size: 0.4,
          end: 0.2,
          fling: 1.9,
          rise: -0.6,
          spin: 7,
          solid: true,
        });
        if (who === own) this.#shakeBy(0.12);
        break;
      case EventKind.Returned:
        particles.ring(stage, actor, actor.colour, 1.6, 0.6);
        glitter(actor, actor.colour, 10, 1.2);
        break;
      case EventKind.Banked:
        lanterns.react(stage, who, 'happy', 0.9);
        // translators: Floats over the player’s lantern: so many sparks were banked.
        if (who === own) labels.float(stage, actor, t('+{count} banked', { count: amount }), BEACON, 22);
        else if (amount >= NOTABLE && worthTelling()) labels.float(stage, actor, signed(amount), BEACON, 17);
        glitter(actor, GOLD, Math.min(amount, 20), 2);
        break;
      case EventKind.Glimmer:
        // It outlasts the glimpse of the lantern, so that the place can be aimed at.
        particles.ring(stage, actor, SPARK, 1.3, 0.9);
        glitter(actor, SPARK, 10, 0.9);
        break;
      case EventKind.Footprint: {
        const member = byId(scene.unseen, who) ?? byId(scene.lanterns, who)?.member;
        if (!member) break;
        const colour = colourOf(member);
        particles.ring(stage, place, colour, 0.9, 0.6);
        const stamp = footprint(colour, shapeOf(member));
        particles.add(stage, place.x, place.y, { stamp, life: 1, size: 1, end: 0.7, solid: true });
        break;
      }
      case EventKind.Located: {
        const name = byId(scene.lanterns, who)?.member.name;
        lanterns.react(stage, who, 'happy', 0.8);
        particles.ring(stage, actor, actor.colour, 1.5, 0.6);
        if (!stage.afar) break;
        for (const radius of [3, 5, 7])
          particles.ring(stage, actor, radius === 5 ? WHITE : actor.colour, radius, 1.1);
        if (name) labels.float(stage, actor, isolate(name), WHITE, 34);
        break;
      }
      case EventKind.Ambush:
        // translators: Floats over a lantern that was hit from hiding.
        if (worthTelling()) labels.float(stage, victim, t('Ambush!'), who === own ? GOLD : WHITE, 22);
        shards(victim, GOLD, 14, 2.6);
        particles.ring(stage, victim, GOLD, 2.2, 0.5);
        if (who === own || whom === own) this.#shakeBy(0.2);
        break;
      case EventKind.Bonus:
        if (worthTelling()) {
          // translators: Floats over a lantern that has banked a big load: so many sparks were added.
          labels.float(stage, actor, t('+{count} bonus', { count: amount }), GOLD, who === own ? 24 : 17);
        }
        particles.ring(stage, actor, GOLD, 2.4, 0.7);
        glitter(actor, GOLD, 20, 3);
        break;
      case EventKind.BeaconMoved:
        particles.ring(stage, place, BEACON, 3.5, 0.8);
        glitter(place, BEACON, 20, 2.5);
        break;
      case EventKind.Flare:
        lanterns.react(stage, who, 'fierce', 0.6);
        particles.ring(stage, actor, FIRE, amount / CELL, 0.5);
        particles.ring(stage, actor, SPARK, (amount / CELL) * 0.7, 0.4);
        particles.burst(stage, actor, 26, {
          stamp: FLAME,
          solid: true,
          life: 0.6,
          size: 0.6,
          end: 0.15,
          fling: amount / CELL,
          rise: 0.4,
        });
        if (who === own) this.#shakeBy(0.12);
        break;
      case EventKind.Scorch: {
        const moth = scene.moths.find(({ id }) => id === whom);
        const at = moth ? { x: moth.x / CELL, y: moth.y / CELL } : place;
        for (let share = 0.15; share <= 1; share += 0.085) {
          const speck = { stamp: glow(actor.colour), life: 0.2 + share * 0.25, size: 0.7 };
          particles.add(stage, actor.x + (at.x - actor.x) * share, actor.y + (at.y - actor.y) * share, speck);
        }
        particles.burst(stage, at, 7, {
          stamp: FLAME,
          solid: true,
          life: 0.5,
          size: 0.4,
          fling: 0.6,
          rise: 0.7,
        });
        if (who === own) labels.float(stage, at, formatNumber(amount), FIRE, 16);
        break;
      }
      case EventKind.Bite:
        wound(0.14, DANGER);
        shards(victim, DANGER, 9, 1.3);
        break;
      case EventKind.Burn:
        lanterns.react(stage, whom, 'hurt', 0.3);
        particles.burst(stage, victim, 8, {
          stamp: FLAME,
          solid: true,
          life: 0.6,
          size: 0.5,
          fling: 0.7,
          rise: 1,
        });
        break;
      case EventKind.Mend:
        glitter(victim, charmColour(Charm.Mend), 8, 0.9);
        break;
      case EventKind.MothSpawned:
        particles.ring(stage, place, '#b04cc8', 1.4, 0.6);
        break;
      case EventKind.MothDied: {
        const colour = MOTH_COLOURS[amount] ?? WHITE;
        particles.ring(stage, place, colour, 1.3 + amount * 0.5);
        particles.burst(stage, place, 12 + amount * 6, {
          stamp: leaf(colour),
          life: 1.1,
          size: 0.36,
          end: 0.15,
          fling: 1.5 + amount * 0.4,
          rise: -0.7,
          spin: 6,
          solid: true,
        });
        lanterns.react(stage, who, 'happy', 0.8);
        break;
      }
      case EventKind.EncounterEnded:
        if (who === own && amount > 0)
          labels.float(stage, actor, t('+{xp} XP', { xp: amount }), '#c9b8ff', 18);
        break;
      case EventKind.Charm: {
        const { label, colour = WHITE } = CHARMS.get(amount as Charm) ?? {};
        particles.ring(stage, actor, colour, 1.4);
        lanterns.react(stage, who, 'happy', 0.8);
        if (label) labels.float(stage, actor, t(label), colour, 17);
        break;
      }
      case EventKind.Strike:
        sky.strike(stage, place);
        particles.ring(stage, place, '#d8e0ff', amount / CELL);
        shards(place, '#fff3a0', 20, 3);
        if (stage.camera.sees(place.x, place.y, 2)) this.#shakeBy(0.22);
        break;
    }
  }

  #shakeBy(cells: number): void {
    this.#shake = Math.max(this.#shake, cells);
  }
}
