// What the player feels, whose eyes are on the shared screen. A pattern is milliseconds of buzz and pause in turn.

import { type Event, EventKind, Phase } from '../../../shared/protocol/protocol.ts';
import { stored } from '../net/storage.ts';
import type { CoverState, Scene } from '../play/scene.ts';

type Pattern = readonly number[];

export const ROUND_BEGINS: Pattern = [60, 60, 160];
export const FOUND: Pattern = [40, 50, 40, 50, 40];

/** By which side of the event the player is on. Of several in one frame, the first here is felt. */
const EVENTS: readonly [EventKind, keyof Pick<Event, 'who' | 'whom'>, Pattern][] = [
  [EventKind.Snuffed, 'whom', [350]],
  [EventKind.Hit, 'whom', [110]],
  [EventKind.Bite, 'whom', [60]],
  [EventKind.Pushed, 'whom', [35]],
  [EventKind.Banked, 'who', [25, 60, 25]],
  [EventKind.Returned, 'who', [50]],
  [EventKind.Hit, 'who', [20]],
];

export const vibrates = stored('vibration', true, (value) => typeof value === 'boolean');

export class Buzzes {
  #phase: Phase | null = null;
  #cover: CoverState = 'open';

  /** What a scene should feel like, if anything. Call it with each in turn. */
  of({ own, phase, cover, events }: Scene): Pattern | undefined {
    const begins = phase === Phase.Play && (this.#phase === Phase.Countdown || this.#phase === Phase.Paused);
    const found = cover.state === 'found' && this.#cover !== 'found';
    this.#phase = phase;
    this.#cover = cover.state;
    if (!own) return undefined;
    if (begins) return ROUND_BEGINS;
    if (found) return FOUND;
    return EVENTS.find(([kind, side]) =>
      events.some((it) => it.is === 'event' && it.event.kind === kind && it.event[side] === own.id),
    )?.[2];
  }
}

export function vibrate(pattern: Pattern | undefined): void {
  // Before the first touch the browser refuses, and logs an error. Safari cannot vibrate at all.
  if (pattern && vibrates.peek() && navigator.userActivation?.hasBeenActive)
    navigator.vibrate?.([...pattern]);
}
