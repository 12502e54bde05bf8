// A scene changes on every animation frame, and the HUD must not. These signals hold what it shows,
// rounded, so that each part is redrawn only when what it says has changed.

import { batch, computed, signal } from '@preact/signals';
import {
  DASH_COOLDOWN,
  GIVEN_AWAY_STEPS,
  STEPS_PER_SECOND,
  THROW_COOLDOWN,
} from '../../../../shared/motion/motion.gen.ts';
import { Phase, Weather } from '../../../../shared/protocol/protocol.ts';
import { isGoldenHour } from '../../play/game.ts';
import type { CoverState, Scene } from '../../play/scene.ts';
import { GameReadout } from './game-readout.ts';

const CARRIED_EVERY_MS = 250;
/** The number of steps in which a cooldown's ring fills. */
const RING_PARTS = 20;

function seconds(steps: number): number {
  return Math.max(0, Math.ceil(steps / STEPS_PER_SECOND));
}

function readiness(wait: number, whole: number): number {
  return Math.floor(Math.max(0, 1 - wait / whole) * RING_PARTS) / RING_PARTS;
}

export class Readout {
  /** Null until the first frame. */
  readonly phase = signal<Phase | null>(null);
  /** True from a round's countdown until its results. */
  readonly inRound = computed(() => {
    const phase = this.phase.value;
    return phase !== null && phase !== Phase.Lobby && phase !== Phase.Results;
  });
  /** Seconds of play that remain. */
  readonly left = signal(0);
  /** The share of the round that remains. */
  readonly remaining = signal(1);
  /** Seconds of a countdown, or of results that end by themselves. */
  readonly wait = signal(0);
  /** True in the last stretch, when new sparks are golden. */
  readonly golden = signal(false);

  readonly game = new GameReadout();

  readonly weather = signal<Weather>(Weather.Clear);
  readonly coming = signal<Weather>(Weather.Clear);
  readonly comingIn = signal(0);

  /** Of the player's own lantern. */
  readonly flags = signal(0);
  /** From 0 to 1, which is ready. */
  readonly throw = signal(1);
  readonly dash = signal(1);
  readonly dim = signal(1);
  readonly dimmed = signal(false);
  readonly cover = signal<CoverState>('open');
  /** In pulses. */
  readonly flareWait = signal(0);

  /** The sparks in each lantern that the player sees, by its id. */
  readonly carried = signal<ReadonlyMap<number, number>>(new Map());
  #carriedAt = Number.NEGATIVE_INFINITY;

  update(scene: Scene, now: number): void {
    const { garden, cooldowns, cover } = scene;
    batch(() => {
      this.phase.value = scene.phase;
      this.left.value = seconds(scene.left);
      this.remaining.value =
        this.left.value / Math.max(1, Math.round((scene.left + scene.elapsed) / STEPS_PER_SECOND));
      this.wait.value = seconds(scene.wait);
      this.golden.value = isGoldenHour(scene);
      this.game.update(scene);
      this.weather.value = garden.weather;
      this.coming.value = garden.coming;
      this.comingIn.value = seconds(garden.comingAt - scene.elapsed);
      this.flags.value = scene.own?.flags ?? 0;
      this.throw.value = readiness(cooldowns.throw, THROW_COOLDOWN);
      this.dash.value = readiness(cooldowns.dash, DASH_COOLDOWN);
      this.dim.value = cover.mayDim ? readiness(cover.wait, GIVEN_AWAY_STEPS) : 0;
      this.dimmed.value = cover.closed;
      this.cover.value = cover.state;
      this.flareWait.value = cooldowns.flare;
      if (now - this.#carriedAt < CARRIED_EVERY_MS) return;
      this.#carriedAt = now;
      this.carried.value = new Map(scene.lanterns.map(({ id, carried }) => [id, carried]));
    });
  }
}
