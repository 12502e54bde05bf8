// Hints for new players. Each is shown once per browser, at the moment when it applies.
// One that is cut short, by a snuffing or by the end of the round, comes again.

import { signal } from '@preact/signals';
import { BIG_LOAD, CELL } from '../../../../shared/motion/motion.gen.ts';
import { Flags, Phase, Powers } from '../../../../shared/protocol/protocol.ts';
import { gameOf, lacksOf, scoresSparks } from '../../play/game.ts';
import { areFoes, type Scene, type SceneLantern } from '../../play/scene.ts';
import { distance, type Point } from '../../play/steps.ts';
import { stored } from '../../storage/stored.ts';

const SHOWN_MS = 7000;
/** Even a hint that has been obeyed stays for long enough to be read. */
const LEAST_MS = 2500;

interface Lesson {
  due: (own: SceneLantern, scene: Scene) => boolean;
  /** Whether the player has just done what it says. */
  obeyed?: (own: SceneLantern, scene: Scene, steered: boolean) => boolean;
  /** How long it is shown if it is not obeyed. */
  shownMs?: number;
}

function within(cells: number, a: Point, b: Point): boolean {
  return distance(a, b) < cells * CELL;
}

/** When several are due, the first is shown. */
const LESSONS = {
  // Wind, a hit and the stand-in move a lantern too, so only the controls can tell that the player has.
  move: { due: () => true, obeyed: (_own, _scene, steered) => steered, shownMs: Number.POSITIVE_INFINITY },
  moth: { due: (own, { moths }) => moths.some((moth) => moth.ring > 0 && within(4, moth, own)) },
  bank: { due: (own) => own.carried >= 8, obeyed: (own) => (own.flags & Flags.Banking) !== 0 },
  throw: {
    due: (own, { lanterns }) =>
      own.carried > 0 &&
      lanterns.some((other) => areFoes(other, own) && other.carried >= 3 && within(6, other, own)),
    obeyed: (_, { cooldowns }) => cooldowns.throw > 0,
  },
  dash: { due: (own) => own.flame < 100, obeyed: (_, { cooldowns }) => cooldowns.dash > 0 },
  flare: {
    due: (own, { cooldowns, moths, lanterns }) =>
      cooldowns.flare === 0 &&
      [...moths, ...lanterns.filter((other) => areFoes(other, own))].some((other) => within(2, other, own)),
    obeyed: (_, { cooldowns }) => cooldowns.flare > 0,
  },
  dim: {
    due: (own, { cover, lanterns }) =>
      cover.mayDim &&
      own.carried >= 3 &&
      lanterns.some((other) => areFoes(other, own) && within(8, other, own)),
    obeyed: (_, { cover }) => cover.closed,
  },
  // A player who has switched dimming on by mistake must learn why nothing is gathered.
  dimmed: { due: (_, { cover }) => cover.closed, obeyed: (_, { cover }) => !cover.closed },
  ambush: {
    due: (own, { cover, arena }) => cover.state === 'hidden' && arena.light && own.carried > 0,
    obeyed: (_, { cooldowns }) => cooldowns.throw > 0,
  },
  grass: { due: (_, { cover }) => cover.state === 'hidden' && !cover.closed },
  greed: { due: (own, { cover }) => cover.mayDim && own.carried >= BIG_LOAD * 0.7 && own.carried < BIG_LOAD },
  charm: { due: (own, { sparks }) => sparks.some((spark) => spark.charm > 0 && within(5, spark, own)) },
} satisfies Record<string, Lesson>;

export type Hint = keyof typeof LESSONS;

/** The power that a hint teaches. */
const POWERS: Partial<Record<Hint, number>> = {
  bank: Powers.Bank,
  throw: Powers.Throw,
  ambush: Powers.Throw,
  dash: Powers.Dash,
  flare: Powers.Flare,
  charm: Powers.Gather,
};
const ABOUT_BANKING: readonly Hint[] = ['bank', 'greed', 'dimmed'];

/** Whether a hint is true in the round's mode. One that is not is kept for another round. */
function applies(hint: Hint, own: SceneLantern, { arena, garden }: Scene): boolean {
  const game = gameOf(arena);
  if (game && ABOUT_BANKING.includes(hint) && !(scoresSparks(game) && garden.beacons.length > 0))
    return false;
  return !(lacksOf(own.role) & (POWERS[hint] ?? 0));
}

export const hintsSeen = stored<readonly string[]>('hints', [], Array.isArray);

export class Hints {
  readonly shown = signal<Hint | null>(null);
  #until = 0;
  #since = 0;

  /** `steered` is whether the player has steered since the previous call. */
  update(scene: Scene, now: number, steered: boolean): void {
    const { own } = scene;
    if (!own || scene.phase !== Phase.Play || own.flags & Flags.Snuffed) {
      this.shown.value = null;
      return;
    }
    if (this.shown.value) {
      const lesson: Lesson = LESSONS[this.shown.value];
      if (lesson.obeyed?.(own, scene, steered)) this.#until = Math.min(this.#until, this.#since + LEAST_MS);
      if (now < this.#until) return;
      hintsSeen.value = [...hintsSeen.value, this.shown.value];
    }
    const hints = Object.keys(LESSONS) as Hint[];
    const next = hints.find(
      (hint) => !hintsSeen.value.includes(hint) && applies(hint, own, scene) && LESSONS[hint].due(own, scene),
    );
    this.shown.value = next ?? null;
    if (!next) return;
    const lesson: Lesson = LESSONS[next];
    this.#since = now;
    this.#until = now + (lesson.shownMs ?? SHOWN_MS);
  }
}
